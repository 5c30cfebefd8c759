"""The demo and the nodes together, over real DDS."""

import subprocess
import sys

import numpy as np
import pytest
import yaml
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image
from support import CAKE_BATTER, CONFIG

from refdialog.ros.graph import PATIENT
from refdialog.ros.processes import NodeProcesses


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


@pytest.mark.parametrize("profile", [10, qos_profile_sensor_data], ids=["reliable", "best effort"])
def test_perception_drops_a_bad_frame_and_reads_a_padded_bgr_one(rig, profile):
    rows = np.full((120, 170, 3), 220, np.uint8)
    rows[40:80, 60:100] = (200, 60, 20)
    good = Image(height=120, width=160, step=510, encoding="bgr8", data=rows.tobytes())
    bad = Image(height=120, width=160, step=510, encoding="bgr8", data=bytes(7))
    camera = rig.partner.create_publisher(Image, "image", profile)
    rig.processes.start(["color_perception"])

    def film(image, until):
        timer = rig.partner.create_timer(0.05, lambda: camera.publish(image))
        rig.wait_for(until)
        timer.cancel()

    film(bad, camera.get_subscription_count)
    camera.publish(bad)
    film(good, lambda: len(rig.partner.scene.objects) == 2)  # the map has one of its own
    assert rig.partner.scene.objects[1].color.tolist() == [20, 60, 200]


def test_it_looks_in_the_cupboard_and_keeps_a_profile(rig, tmp_path):
    kitchen = yaml.safe_load((CONFIG / "kitchen_map.yaml").read_text())
    (tmp_path / "map.yaml").write_text(yaml.safe_dump(kitchen | {"objects": []}))
    files = {"map_file": str(tmp_path / "map.yaml"), "profile_file": str(tmp_path / "me.yaml")}
    rig.processes = NodeProcesses(rig.namespace, PATIENT | files)
    rig.start_everything()
    rig.partner.say("get the green bowl")
    rig.wait_for(lambda: "goto partner" in rig.steps)
    assert rig.steps[:2] == ["goto cupboard", "open cupboard"]
    assert rig.kitchen.whereabouts()["mixing_bowl"] == "gripper"
    assert not any("Sorry" in line for line in rig.speech)
    rig.partner.tell("that's my lucky bowl")
    rig.wait_for(lambda: "my lucky bowl" in (tmp_path / "me.yaml").read_text())
