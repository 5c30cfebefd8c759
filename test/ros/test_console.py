"""The console in Chromium, on the running nodes."""

import json
from array import array

import cv2
import numpy as np
import pytest
from browser import ask, chromium, console_command, expect, say, visiting
from rclpy.qos import qos_profile_sensor_data
from robot_rig import wait_for
from sensor_msgs.msg import CompressedImage

from refdialog.cli.main import main
from refdialog.ros.tracker_node import TrackerNode
from refdialog_interfaces import msg


def test_the_console_joins_the_nodes_follows_a_dialogue_and_stops_the_robot(robot):
    with (
        chromium() as browser,
        console_command("--namespace", robot.namespace) as address,
        visiting(browser, address) as page,
    ):
        expect(page, "#troubles").to_contain_text("Waiting for color_perception, listener")
        robot.start_in_kitchen()
        expect(page, "#troubles").to_be_hidden()
        expect(page, "#picture").to_be_visible()
        expect(page, ".box:has-text('kettle')").to_have_count(1)

        say(page, "Get the blue mug")
        expect(page, "#why-heading").to_have_text("Why it asked")
        expect(page, ".box.likely").to_have_count(2)
        expect(page, ".robot p").to_have_text(robot.person.speech)

        # The answer comes by voice.
        robot.body.step_duration = 600.0
        recogniser = robot.publisher(msg.NBest, "utterance_nbest", listeners=3)
        heard = msg.Transcript(text="The darker one", confidence=0.9)
        recogniser.publish(msg.NBest(transcripts=[heard]))
        expect(page, ".partner p").to_have_text(["Get the blue mug", "The darker one"])
        expect(page, ".box.sure").to_have_count(1)
        expect(page, ".plan .running").to_have_text("goto counter")

        page.get_by_role("button", name="Stop").click()
        expect(page, ".plan .undone").to_have_count(3)
        expect(page, ".robot p:text('Stopped.')").to_have_count(1)
        assert robot.steps == []


def test_it_shows_a_compressed_camera_and_says_when_nobody_listens(robot):
    camera = robot.person.create_publisher(
        CompressedImage, "camera/compressed", qos_profile_sensor_data
    )
    jpeg = cv2.imencode(".jpg", np.zeros((1000, 2000, 3), np.uint8))[1]

    def picture():
        camera.publish(CompressedImage(format="jpeg", data=array("B", jpeg.tobytes())))
        return json.loads(ask(address, "/state")[1])["picture"]

    with console_command("--namespace", robot.namespace, "--image", "camera/compressed") as address:
        wait_for(picture)
        assert picture()["width"] == 2000  # which the boxes go by
        assert "No node listens" in ask(address, "/say", '{"text": "Get the mug"}')[1]
        wait_for(lambda: not camera.get_subscription_count())  # no page is open


def test_it_follows_the_trackers_remapped_topics(robot):
    remaps = ["--ros-args", "-r", "utterance:=asr/text", "-r", "speech:=tts/text"]
    robot.run("tracker", TrackerNode(namespace=robot.namespace, cli_args=remaps))
    with console_command("--namespace", robot.namespace) as address:

        def has_stopped():
            ask(address, "/say", '{"text": "Stop"}')
            return "Stopped." in ask(address, "/state")[1]

        wait_for(has_stopped)


@pytest.mark.parametrize("option", ["--namespace", "--image"])
def test_a_name_that_ros_forbids_is_refused(option, capsys):
    assert main(["console", option, "my-robot"]) == 1
    assert "my-robot" in capsys.readouterr().err
