"""The perception node, in its own process, with cameras as their drivers really publish."""

from contextlib import contextmanager

import cv2
import numpy as np
import pytest
from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from refdialog.ros import qos
from refdialog.ros.encodings import image_to_ros, rgb_from_ros
from refdialog.ros.processes import NodeProcesses
from refdialog.sim.renderer import render
from refdialog.world.color import color_name
from refdialog_interfaces import msg


def red_square(height=480, width=640):
    rgb = np.full((height, width, 3), 220, np.uint8)
    rgb[200:280, 300:380] = (200, 30, 30)
    return rgb


@contextmanager
def camera(rig, make, profile=2, stamp=None):
    """Publishes `make(header)`, a message for each topic, ten times a second."""
    node = rig.partner
    publishers = {t: node.create_publisher(type(m), t, profile) for t, m in make(Header()).items()}

    def publish():
        header = Header(stamp=stamp() if stamp else node.get_clock().now().to_msg())
        for topic, message in make(header).items():
            publishers[topic].publish(message)

    timer = node.create_timer(0.1, publish)
    node.executor.wake()
    yield
    timer.cancel()


def seen(scenes):
    things = scenes[-1].objects if scenes else []
    return [color_name(thing.color.tolist()) for thing in things if thing.visible]


def start(rig, **parameters):
    processes = NodeProcesses(rig.namespace, parameters)
    processes.start(["color_perception"])
    rig.processes.running |= processes.running
    return rig.collect(msg.Scene, "scene", qos.STATE)


def test_a_best_effort_camera_gets_full_size_frames_through_and_they_are_shown(rig):
    scenes = start(rig)
    pictures, markers = rig.collect(Image, "debug_image"), rig.collect(MarkerArray, "markers")
    rgb = red_square(720, 1280)
    with camera(rig, lambda h: {"image": image_to_ros(rgb, "rgb8", h)}, qos_profile_sensor_data):
        rig.wait_for(lambda: seen(scenes) == ["red"] and len(pictures) > 2 and markers)
    assert (rgb_from_ros(pictures[-1]) != rgb).any()
    assert "object_1\nred" in [marker.text for marker in markers[-1].markers]
    assert scenes[-1].header.frame_id == ""  # nothing says where the camera is


def test_compressed_colour_joins_depth_of_another_size_and_time(rig, kitchen):
    frame = render(kitchen)
    jpeg = cv2.imencode(".jpg", frame.rgb[..., ::-1])[1].tobytes()
    millimetres = (np.nan_to_num(frame.depth[::2, ::2]) * 1000).astype(np.uint16)

    def make(header):
        later = header.stamp.nanosec + 45_000_000
        stamp = Time(sec=header.stamp.sec + later // 10**9, nanosec=later % 10**9)
        return {
            "image": CompressedImage(header=header, format="jpeg", data=jpeg),
            "depth": image_to_ros(millimetres, "16UC1", Header(stamp=stamp)),
        }

    with camera(rig, make):
        rig.processes.start(["color_perception"])
        scenes = rig.collect(msg.Scene, "scene", qos.STATE)
        rig.wait_for(lambda: "red" in seen(scenes))
    mug = next(t for t in scenes[-1].objects if color_name(t.color.tolist()) == "red")
    at = mug.position
    assert (at.x, at.y, at.z) == pytest.approx(kitchen.object("red_mug").position, abs=0.02)
    assert scenes[-1].header.frame_id == "map"


def test_a_looping_bag_on_another_clock_with_mislabelled_channels(rig):
    scenes = start(rig, swap_red_blue=True)
    reports = rig.collect(DiagnosticArray, "/diagnostics")
    stamps = (Time(sec=100 + tick % 15) for tick in range(10**6))
    with camera(
        rig, lambda h: {"image": image_to_ros(red_square(), "bgr8", h)}, stamp=stamps.__next__
    ):
        rig.wait_for(lambda: seen(scenes) == ["red"] and len({scene.epoch for scene in scenes}) > 1)
        rig.wait_for(lambda: any("use_sim_time" in r.status[0].message for r in reports))
