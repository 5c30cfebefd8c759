export PYTHON ?= python3
RUN := scripts/ros-env
SCENARIO ?= config/scenarios/cake_batter.yaml

.PHONY: demo gazebo test lint setup setup-gazebo

demo: setup
	@$(RUN) refdialog demo "$(SCENARIO)"

gazebo: setup-gazebo setup
	@$(RUN) refdialog demo --gazebo "$(SCENARIO)"

test: lint
	@scripts/setup-gazebo --if-possible
	OMP_NUM_THREADS=1 $(RUN) python -m pytest -n 2 --dist loadfile

lint: setup
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

setup:
	@scripts/setup

setup-gazebo:
	@scripts/setup-gazebo
