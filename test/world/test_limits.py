"""Files that are too much, and slips that YAML would pass over, in every kind of file."""

import re
import subprocess
import sys

import cv2
import numpy as np
import pytest
from support import CONFIG

from refdialog import Dialogue, RefdialogError, Scene
from refdialog.sim.scenario import Scenario
from refdialog.world import yaml_text
from refdialog.world.profile import ProfileFile
from refdialog.world.tasks import load_tasks

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 8)}]\n" for n in range(1, 30)
)


@pytest.mark.parametrize("load", [Scene.load, load_tasks, Scenario.load, ProfileFile])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("#" * (yaml_text.MOST_BYTES + 1), "1,000,000 bytes", id="size"),
        pytest.param("a: " + "[" * 40 + "]" * 40, "nested 32 deep", id="nesting"),
        pytest.param(BOMB, "200,000 values", id="aliases"),
        ("a: &a [*a]", "recursive"),
        ("a:\n  - {color: #3a6ea5, id: x}\n", "unquoted #"),
        ("a:\n  - {id: é😀, color: #3a6ea5}\n  - {id: y}\n", "line 2, column 19: YAML drops"),
        ("a:\r\n  - {id: x, color: #3a6ea5}\r\nb: c", "unquoted #"),
        ("a:\n  kind: #2 pencil\n", "line 2, column 8: YAML drops"),
        ("a:\n  id: mug #2\n", "line 2, column 10: YAML drops"),
        ("a:\n\t- b\n", "line 2, column 1"),
    ],
)
def test_a_file_is_refused_with_its_name_and_the_cause(tmp_path, load, content, cause):
    (path := tmp_path / "mine.yaml").write_bytes(content.encode())
    with pytest.raises(RefdialogError, match=re.escape(cause)) as refusal:
        load(path)
    assert "mine.yaml" in str(refusal.value)


def test_comments_and_aliases_are_welcome(tmp_path):
    (path := tmp_path / "scene.yaml").write_text(
        "objects: #all of them\n"
        "  - {id: 'mug #2', size: &cup [0.1, 0.1, 0.1]}  # 2\n"
        "  - id: no #the other\n    size: *cup\n    kind:  # unknown\n    color: blue #0000ff\n"
    )
    scene = Scene.load(path)
    assert [(t.id, t.size[0]) for t in scene.objects] == [("mug #2", 0.1), ("no", 0.1)]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: re.sub(r"\w+:", lambda key: key[0].upper(), text).encode(),
    ],
)
def test_tasks_and_scenarios_as_people_save_them_read_the_same(edited_scenario, save):
    path = edited_scenario()
    tasks = path.parent.parent / "tasks.yaml"
    expected = Scenario.load(path), repr(load_tasks(tasks))
    for file in (path, tasks):
        file.write_bytes(save(file.read_text()))
    assert (Scenario.load(path), repr(load_tasks(tasks))) == expected


def test_task_names_stay_as_typed(tmp_path):
    (path := tmp_path / "tasks.yaml").write_text("tasks: [{name: no, needs: [1]}, {name: 1}]")
    assert [(task.name, task.needs) for task in load_tasks(path)] == [("no", ("1",)), ("1", ())]


def test_an_utterance_may_reach_its_limit_and_not_pass_it():
    dialogue = Dialogue(Scene.load(CONFIG / "kitchen.yaml"))
    assert dialogue.hear("get the kettle".ljust(1000)).referent == "kettle"
    for heard, cause in [("x" * 10**7, "1000 characters"), ([("yes", 1)] * 51, "50 texts")]:
        with pytest.raises(RefdialogError, match=cause):
            dialogue.hear(heard)


def test_a_small_file_of_too_many_pixels_is_refused_before_it_is_unpacked(tmp_path):
    cv2.imwrite(str(path := tmp_path / "vast.png"), np.zeros((8001, 8000), np.uint8))
    command = [sys.executable, "-m", "refdialog.cli", "perceive", path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.stderr == f"refdialog: {path} has more than 64,000,000 pixels.\n"
