"""The demo and the nodes together, over real DDS."""

import subprocess
import sys

import yaml
from robot_rig import wait_for
from support import CAKE_BATTER, CONFIG


def run_python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=180, check=False
    )


def test_the_demo_goes_the_same_way_with_and_without_ros():
    transcripts = []
    for wiring in (["--composed"], ["--no-ros"]):
        result = run_python("-m", "refdialog.cli", "demo", CAKE_BATTER, *wiring)
        assert result.returncode == 0, result.stdout + result.stderr
        assert "Traceback" not in result.stderr
        # Speech and steps come by different topics, so each has its own order.
        lines = result.stdout.splitlines()[1:-1]
        transcripts.append(sorted(lines, key=lambda line: line.endswith("]")))
    assert transcripts[0] == transcripts[1]
    assert "Robot:   The mixing bowl?" in transcripts[0]


def test_it_looks_in_the_cupboard_and_keeps_a_profile(robot, tmp_path):
    kitchen = yaml.safe_load((CONFIG / "kitchen_map.yaml").read_text())
    (tmp_path / "map.yaml").write_text(yaml.safe_dump(kitchen | {"objects": []}))
    profile = tmp_path / "me.yaml"
    robot.start_in_kitchen(map_file=str(tmp_path / "map.yaml"), profile_file=str(profile))
    robot.say("get the green bowl")
    wait_for(lambda: "goto partner" in robot.steps)
    assert robot.steps[:2] == ["goto cupboard", "open cupboard"]
    assert robot.kitchen.whereabouts()["mixing_bowl"] == "gripper"
    assert not any("Sorry" in line for line in robot.person.speech)
    robot.tell("that's my lucky bowl")
    wait_for(lambda: "my lucky bowl" in profile.read_text())
