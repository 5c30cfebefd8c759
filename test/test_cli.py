import io
import json
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest
from support import CAKE_BATTER, CONFIG

from refdialog import Scene
from refdialog.cli.main import main
from refdialog.world.color import color_difference

KITCHEN = CONFIG / "kitchen.yaml"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed="", code=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(list(map(str, arguments))) == code
        captured = capsys.readouterr()
        return captured.err if code else captured.out

    return run


@pytest.fixture
def photo(tmp_path):
    image = np.full((120, 200, 3), 230, np.uint8)
    image[40:80, 30:70], image[40:80, 120:160] = (30, 30, 200), (40, 160, 40)
    cv2.imwrite(str(tmp_path / "photo.png"), image)
    return tmp_path / "photo.png"


def test_chat(run):
    transcript = run("chat", KITCHEN, typed="get the blue mug\n\nthe darker one\n")
    assert "Robot:   [pickup royal_mug]" in transcript
    turn = json.loads(run("chat", KITCHEN, "--json", typed="pick up the tea\n"))
    assert (turn["referent"], turn["actions"][1]["verb"]) == ("tea", "pickup")


def test_ground(run):
    assert run("ground", KITCHEN, "the red mug").splitlines()[0].endswith("%  red_mug")
    assert json.loads(run("ground", KITCHEN, "the", "kettle", "--json"))["best"] == "kettle"


def test_describe(run):
    assert run("describe", KITCHEN, "red_mug") == "the red mug\n"


def test_perceive_writes_a_scene_file_and_draws_a_picture(run, photo, tmp_path):
    printed = run("perceive", photo, "--out", tmp_path)
    file = tmp_path / "photo.scene.yaml"
    assert file.read_text() in printed
    first, second = (thing.color for thing in Scene.load(file).objects)
    assert color_difference(first, (200, 30, 30)) + color_difference(second, (40, 160, 40)) < 4
    assert (cv2.imread(str(tmp_path / "photo.found.png")) != cv2.imread(str(photo))).any()


def test_perceive_keeps_a_scene_file_that_was_edited(run, photo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "photo.scene.yaml").write_text("edited")
    run("perceive", photo)
    assert (tmp_path / "photo.scene.yaml").read_text() == "edited"
    assert Scene.load(tmp_path / "photo-2.scene.yaml").objects


def test_a_pictures_name_need_not_be_utf_8(photo, tmp_path):
    renamed = photo.rename(tmp_path / os.fsdecode(b"caf\xe9.png"))
    command = [sys.executable, "-m", "refdialog.cli", "perceive", renamed, "--out", tmp_path]
    subprocess.run(command, capture_output=True, check=True)
    assert renamed.with_suffix(".found.png").exists()


@pytest.mark.parametrize("damage", ["empty", "cut short", "absurdly large"])
def test_a_damaged_picture_is_refused(run, photo, damage):
    jpeg = cv2.imencode(".jpg", cv2.imread(str(photo)))[1].tobytes()
    huge = b"P6 60000 60000 255 " + bytes(99)
    photo.write_bytes({"empty": b"", "cut short": jpeg[:-500], "absurdly large": huge}[damage])
    cause = "more than 64,000,000 pixels" if damage == "absurdly large" else "is not a picture"
    assert cause in run("perceive", photo, "--json", code=1)


def test_a_picture_serves_as_a_scene(run, photo):
    assert run("describe", photo) == "object_1: the red thing\nobject_2: the green thing\n"


def test_the_demo_fails_when_the_task_is_not_done(run, edited_scenario):
    assert "Done." in run("demo", "--no-ros", CAKE_BATTER)
    run("demo", "--no-ros", edited_scenario(("kitchen.yaml", "#1436b8", "green")), code=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["describe", KITCHEN, "ketle"], "Did you mean 'kettle'?"),
        (["ground", CONFIG / "tasks.yaml", "mug"], "unknown key 'tasks'"),
        (["chat", "nowhere.yaml"], "No such file"),
        (["perceive", KITCHEN], "is not a picture"),
        (["eval", "--data", "nowhere"], "Run `refdialog data xkcd`"),
        (["data", "xkdc"], "Did you mean 'xkcd'?"),
    ],
)
def test_bad_input_gets_a_clear_error(run, arguments, cause):
    assert cause in run(*arguments, code=1)


@pytest.mark.parametrize(
    ("blocked", "arguments"),
    [
        ("torch", ["--help"]),
        ("torch", ["perceive", "photo.png"]),
        ("rclpy", ["demo", CAKE_BATTER]),
    ],
)
def test_commands_run_without_what_they_do_not_need(photo, blocked, arguments):
    script = f"import sys; sys.modules['{blocked}'] = None; import refdialog.cli.__main__"
    command = [sys.executable, "-c", script, *arguments]
    result = subprocess.run(command, cwd=photo.parent, capture_output=True, check=False)
    assert result.returncode == 0, result.stderr
