"""The manual's examples run, and what it names exists."""

import io
import re
import shlex
import shutil
import sys
from pkgutil import resolve_name

import cv2
import numpy as np
import pytest
import yaml
from support import CONFIG, ROOT

from refdialog import Listener, Scene
from refdialog.cli.main import main, make_parser
from refdialog.sim.scenario import Scenario
from refdialog.world.acts import ActKind
from refdialog.world.profile import ProfileFile
from refdialog.world.tasks import load_tasks

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "refdialog/weights/README.md", *sorted(DOCS.glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
SELF_CONTAINED = ("chat", "ground", "describe", "perceive")


def blocks(page, language):
    return [code for name, code in BLOCK.findall(page.read_text()) if name == language]


def prose(page):
    return BLOCK.sub("", page.read_text())


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    words = (shlex.split(line.removeprefix("scripts/ros-env "), comments=True) for line in lines)
    return list(filter(None, words))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def each_page(having=prose):
    return pytest.mark.parametrize(
        "page", list(filter(having, PAGES)), ids=lambda page: str(page.relative_to(ROOT))
    )


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """What the examples take a reader to have: the shipped files, and pictures of their own."""
    shutil.copytree(CONFIG, tmp_path / "config")
    monkeypatch.chdir(tmp_path)
    photo = cv2.circle(np.full((120, 160, 3), 220, np.uint8), (80, 60), 20, (30, 30, 200), -1)
    for name in ("photo.jpg", "photo.png"):
        cv2.imwrite(name, photo)
    cv2.imwrite("depth.png", np.full((120, 160), 900, np.uint16))
    return tmp_path


@each_page(having=lambda page: blocks(page, "python"))
def test_the_python_examples_run(page, checkout):
    exec("\n".join(blocks(page, "python")), {})


@each_page(having=lambda page: blocks(page, "yaml"))
def test_the_example_files_load(page, checkout):
    path = checkout / "config/scenarios/example.yaml"
    parameters = yaml.safe_load((CONFIG / "dialogue.yaml").read_text())
    for text in blocks(page, "yaml"):
        path.write_text(text)
        keys = yaml.safe_load(text)
        if "ros__parameters" in text:
            for node, section in keys.items():
                assert set(section["ros__parameters"]) <= set(parameters[node]["ros__parameters"])
        else:
            loaders = {"kitchen": Scenario.load, "tasks": load_tasks, "version": ProfileFile}
            next((load for key, load in loaders.items() if key in keys), Scene.load)(path)


@each_page(having=commands)
def test_the_commands_run_or_at_least_parse(page, checkout, monkeypatch):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    for program, *arguments in commands(page):
        if program == "make":
            assert arguments[0] in targets
        elif program == "refdialog":
            options = make_parser().parse_args(arguments)
            if arguments[0] in SELF_CONTAINED and not getattr(options, "detector", None):
                monkeypatch.setattr(sys, "stdin", io.StringIO("Get the kettle\n"))
                assert main(arguments) == 0


@each_page()
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_files_and_extras_that_are_named_exist():
    folders = ("refdialog", "refdialog_interfaces", "launch", "test", "examples", "config")
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*")]
    files += [path.as_posix() for path in ROOT.iterdir()]
    for page in PAGES:
        for name in re.findall(r"`([\w/.]+\.(?:py|xml|rviz)|\w+/[\w/]+\.yaml)`", prose(page)):
            assert any(file.endswith(f"/{name}") for file in files), f"{page.name}: {name}"
        for extra in re.findall(r"\.\[(\w+)\]", page.read_text()):
            assert f'"{extra}": [' in (ROOT / "setup.py").read_text(), f"{page.name}: {extra}"


def test_each_equation_has_its_function():
    names = re.findall(r"`(\w+\.[\w.]+)`", prose(DOCS / "design.md").partition("## Equations")[2])
    assert len(names) > 20
    assert all(callable(resolve_name(f"refdialog.{name}")) for name in names)


def test_every_act_is_listed_with_examples_that_are_read_so(kitchen):
    table = prose(DOCS / "language.md").partition("## Acts")[2]
    listed = set()
    for names, examples in re.findall(r"^\| (`.*?) \| (.*?) \|", table, re.MULTILINE):
        listed |= (kinds := set(map(ActKind, re.findall(r"`(\w+)`", names))))
        for text in re.findall(r'"(.*?)"', examples):
            assert kinds & {act.kind for act in Listener().interpret(text, kitchen)[0].acts}, text
    assert listed == set(ActKind)
