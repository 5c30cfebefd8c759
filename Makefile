export PYTHON ?= python3
RUN := scripts/ros-env
SCENARIO ?= config/scenarios/cake_batter.yaml

.PHONY: demo test lint setup

demo: setup
	@$(RUN) refdialog demo "$(SCENARIO)"

test: lint
	$(RUN) python -m pytest

lint: setup
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

setup:
	@scripts/setup
