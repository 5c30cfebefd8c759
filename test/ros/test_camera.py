"""The perception node, with cameras as their drivers really publish."""

from contextlib import contextmanager

import cv2
import numpy as np
import pytest
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point, Pose, PoseStamped
from rclpy.qos import qos_profile_sensor_data
from robot_rig import MAP, wait_for
from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from refdialog.ros import qos
from refdialog.ros.encodings import image_to_ros, rgb_from_ros
from refdialog.sim.renderer import render
from refdialog.world.color import color_name
from refdialog_interfaces import msg


def red_square(height=480, width=640):
    rgb = np.full((height, width, 3), 220, np.uint8)
    rgb[200:280, 300:380] = (200, 30, 30)
    return rgb


@contextmanager
def camera(robot, make, profile=2, stamp=None):
    """Publishes `make(header)`, a message for each topic, ten times a second."""
    node = robot.person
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


def dropped(robot):
    figures = robot.health("color_perception", "").values
    return next(int(figure.value) for figure in figures if figure.key == "dropped messages")


def start(robot, **parameters):
    return robot.start("perception", **parameters).collect(msg.Scene, "scene", qos.STATE)


def test_a_best_effort_camera_gets_full_size_frames_through_and_they_are_shown(robot):
    robot.start_processes("color_perception")  # in which it sets DDS up for large images
    scenes = robot.collect(msg.Scene, "scene", qos.STATE)
    pictures, markers = robot.collect(Image, "debug_image"), robot.collect(MarkerArray, "markers")
    rgb = red_square(720, 1280)
    with camera(robot, lambda h: {"image": image_to_ros(rgb, "rgb8", h)}, qos_profile_sensor_data):
        wait_for(lambda: seen(scenes) == ["red"] and len(pictures) > 2 and markers)
    assert (rgb_from_ros(pictures[-1]) != rgb).any()
    assert "object_1\nred" in [marker.text for marker in markers[-1].markers]
    assert scenes[-1].header.frame_id == ""  # nothing says where the camera is


def test_compressed_colour_joins_depth_of_another_size_and_time(robot, kitchen):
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

    with camera(robot, make):
        # In one process, DDS would refuse its first, raw subscription beside our publisher.
        robot.start_processes("color_perception", map_file=MAP)
        scenes = robot.collect(msg.Scene, "scene", qos.STATE)
        wait_for(lambda: "red" in seen(scenes))
    mug = next(t for t in scenes[-1].objects if color_name(t.color.tolist()) == "red")
    at = mug.position
    assert (at.x, at.y, at.z) == pytest.approx(kitchen.object("red_mug").position, abs=0.02)
    assert scenes[-1].header.frame_id == "map"


def test_a_looping_bag_on_another_clock_with_mislabelled_channels(robot):
    scenes = start(robot, swap_red_blue=True)
    stamps = (Time(sec=100 + tick % 15) for tick in range(10**6))
    with camera(
        robot, lambda h: {"image": image_to_ros(red_square(), "bgr8", h)}, stamp=stamps.__next__
    ):
        wait_for(lambda: seen(scenes) == ["red"] and len({scene.epoch for scene in scenes}) > 1)
        robot.health("color_perception", "use_sim_time")


def test_a_bad_frame_is_dropped_and_a_padded_bgr_one_is_read(robot):
    rows = np.full((120, 170, 3), 220, np.uint8)
    rows[40:80, 60:100] = (200, 60, 20)
    image = Image(height=120, width=160, step=510, encoding="bgr8", data=bytes(7))
    scenes = start(robot)
    with camera(robot, lambda _: {"image": image}):
        wait_for(lambda: dropped(robot))
        image = Image(height=120, width=160, step=510, encoding="bgr8", data=rows.tobytes())
        wait_for(lambda: seen(scenes))
    assert scenes[-1].objects[0].color.tolist() == pytest.approx([20, 60, 200], abs=2)


def test_nan_in_a_calibration_or_a_pose_reaches_no_scene(robot):
    scenes, focal = start(robot), np.nan
    partner = PoseStamped(pose=Pose(position=Point(x=np.nan)))

    def make(header):
        info = CameraInfo(header=header, k=[focal, 0, 320, 0, focal, 240, 0, 0, 1])
        image = image_to_ros(red_square(), "rgb8", header)
        return {"camera_info": info, "partner_pose": partner, "image": image}

    with camera(robot, make):
        wait_for(lambda: dropped(robot))
        focal = 500.0
        wait_for(lambda: seen(scenes) == ["red"])
    assert not scenes[-1].has_partner
    assert np.isfinite(scenes[-1].objects[0].position.x)


def test_a_frame_that_comes_too_soon_does_not_wait_for_the_next(robot, monkeypatch):
    monkeypatch.setattr("refdialog.ros.perception_node._WATCH_PERIOD", 1000.0)
    start(robot, max_rate=2.0)
    beats, images = (
        robot.collect(msg.SceneHeartbeat, "scene_heartbeat"),
        robot.publisher(Image, "image"),
    )
    wait_for(robot.perception._heartbeats.get_subscription_count)
    for count in (1, 2):
        images.publish(image_to_ros(red_square(), "rgb8", Header(stamp=Time(sec=count))))
        wait_for(lambda count=count: len(beats) == count)


def test_it_says_why_no_images_come(robot):
    robot.start("perception").perception._camera.heard_at -= 60
    robot.health("color_perception", f"No images: {robot.namespace}/image has no publisher.")
