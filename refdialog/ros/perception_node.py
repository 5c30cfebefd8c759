"""The `color_perception` node.

Subscribes to `image`, and optionally `depth`, `camera_info`, `depth_camera_info`, `detections`
(vision_msgs) or `labeled_boxes`, `partner_pose` and tf. Publishes `scene`, `scene_heartbeat`,
`markers` and `debug_image`.
"""

import math
import time
from dataclasses import replace
from typing import Any

import cv2
from builtin_interfaces.msg import Time
from geometry_msgs.msg import PoseStamped
from sensor_msgs.msg import Image
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from refdialog.perception.detector import Namer, load_detector
from refdialog.perception.perceiver import Perceiver
from refdialog.perception.picture import annotate
from refdialog.ros import qos
from refdialog.ros.camera import Camera
from refdialog.ros.diagnostics import Health, Level, steady_clock
from refdialog.ros.encodings import image_to_ros
from refdialog.ros.managed_node import ManagedNode
from refdialog.ros.markers import markers
from refdialog.ros.parameters import Setting
from refdialog.ros.scene_messages import point_from_ros, scene_to_ros
from refdialog.ros.transforms import Transforms
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Scene, Vec3, vec3
from refdialog_interfaces import msg

_WATCH_PERIOD = 0.5  # seconds
_SILENCE = 5.0
_OTHER_CLOCK = 60.0
_JITTER = 0.1  # of a period, by which a frame may come early
_NOTICEABLE_STEP = 0.1  # metres that the partner or the robot moves


class PerceptionNode(ManagedNode):
    def __init__(self, **options: Any) -> None:
        qos.allow_large_images()
        cv2.setNumThreads(1)  # its images are too small to gain from more
        super().__init__("color_perception", **options)
        self._map_file = Setting(
            self, "map_file", "", "A scene file: the camera's pose, places, and unseen things."
        )
        self._frame_id = Setting(self, "frame_id", "map", "The fixed frame that the map is in.")
        self._robot_frame = Setting(
            self, "robot_frame", "base_link", "Where tf2 has the robot, for its left and right."
        )
        self._detector = Setting(
            self, "detector", "", "A pretrained model to name objects: default, a name or a folder."
        )
        self._max_rate = Setting(
            self, "max_rate", 10.0, "The most frames a second that are looked at.", live=True
        )
        self._swap_red_blue = Setting(
            self, "swap_red_blue", False, "For a driver that mislabels its channels.", live=True
        )

    def configure(self) -> None:
        self._map = Scene.load(self._map_file.value) if self._map_file.value else Scene()
        self._detect = load_detector(self._detector.value) if self._detector.value else None

    def activate(self) -> None:
        self._scenes = self.create_publisher(msg.Scene, "scene", qos.STATE)
        self._heartbeats = self.create_publisher(msg.SceneHeartbeat, "scene_heartbeat", qos.EVENTS)
        self._markers = self.create_publisher(MarkerArray, "markers", qos.STATE)
        self._pictures = self.create_publisher(Image, "debug_image", 1)
        self._transforms = Transforms(self)
        self._camera = Camera(
            self, self._transforms, self._frame_id.value, self._see_latest, self._start_afresh
        )
        self._partner = qos.SensorSubscription(self, PoseStamped, "partner_pose", self._on_partner)
        self.create_timer(_WATCH_PERIOD, self._watch_inputs, clock=steady_clock())
        self._rested = self.create_timer(_WATCH_PERIOD, self._see_latest, clock=steady_clock())
        self._looked_at = self._saw_at = time.monotonic() - 1 / self._max_rate.value
        self._start_afresh()

    def health(self) -> Health:
        camera, now = self._camera, time.monotonic()
        values = {"objects": len(self._perceiver.scene.objects)}
        if now - camera.heard_at > _SILENCE:
            cause = (
                "sends none with a new stamp" if camera.images.has_publisher else "has no publisher"
            )
            return Health(Level.ERROR, f"No images: {camera.images.topic} {cause}.", values)
        if now - self._saw_at > _SILENCE:
            return Health(Level.ERROR, "Images come, but none can be used. See the log.", values)
        if camera.latest_stamp and abs(self.now() - camera.latest_stamp) > _OTHER_CLOCK:
            trouble = "The images' stamps are far from this node's clock. Check use_sim_time."
        elif camera.missing:
            trouble = f"Nothing on {' or '.join(camera.missing)} has the images' stamps."
        elif not self._perceiver.knows_pose:
            trouble = (
                "The camera's pose is unknown, so steps are sent with no position. Put it in "
                f"map_file, or publish tf from {self._frame_id.value!r} to the image's frame."
            )
        else:
            return Health(values=values)
        return Health(Level.WARN, trouble, values)

    def _start_afresh(self) -> None:
        self._perceiver = Perceiver(self._map, self._detect and Namer(self._detect))
        # Revisions count up from the epoch, so they go on rising when this node restarts.
        self._epoch = self._revision = time.time_ns()
        self._publish(Time())
        self._published: Scene | None = None  # so that the first image is always answered

    def _on_partner(self, pose: PoseStamped) -> None:
        position, frame = point_from_ros(pose.pose.position), pose.header.frame_id
        if position and frame not in ("", self._frame_id.value):
            if not (origin := self._transforms.pose(frame, self._frame_id.value)):
                raise RefdialogError(
                    f"partner_pose is in the frame {frame!r}, not {self._frame_id.value!r}, and "
                    "tf2 does not join them."
                )
            position = vec3(origin.rotation @ position + origin.position)
        scene = self._perceiver.scene
        if position and _has_moved(scene.partner, position):
            self._perceiver.scene = replace(scene, partner=position)

    def _watch_inputs(self) -> None:
        self._camera.match_publishers()
        self._partner.match_publishers()
        robot = self._transforms.pose(self._robot_frame.value, self._frame_id.value)
        if robot and _has_moved(self._perceiver.scene.robot, vec3(robot.position)):
            self._perceiver.scene = replace(self._perceiver.scene, robot=vec3(robot.position))
        self._see_latest()

    def _see_latest(self) -> None:
        period = 1 / self._max_rate.value
        if (wait := self._looked_at + period - time.monotonic()) > _JITTER * period:
            # Left for the next message, a frame would put off its successor in turn, for ever.
            self._rested.timer_period_ns = int(wait * 1e9)
            self._rested.reset()
            return
        self._rested.cancel()
        if (moment := self._camera.take(self._swap_red_blue.value)) is None:
            return
        header, frame = moment
        self._looked_at = time.monotonic()
        if self._perceiver.see(frame) != self._published:
            self._publish(header.stamp)
        self._saw_at = time.monotonic()
        beat = msg.SceneHeartbeat(header=self._header(header.stamp), revision=self._revision)
        self._heartbeats.publish(beat)
        if self._pictures.get_subscription_count():
            self._pictures.publish(
                image_to_ros(annotate(frame.rgb, self._perceiver), "rgb8", header)
            )

    def _header(self, stamp: Time) -> Header:
        """Positions from a camera whose pose was guessed are in no frame."""
        return Header(stamp=stamp, frame_id=self._frame_id.value * self._perceiver.knows_pose)

    def _publish(self, stamp: Time) -> None:
        scene = self._perceiver.scene
        self._published = scene
        self._revision += 1
        self._scenes.publish(scene_to_ros(scene, self._header(stamp), self._epoch, self._revision))
        self._markers.publish(markers(scene, self._frame_id.value))


def _has_moved(before: Vec3 | None, now: Vec3) -> bool:
    return before is None or math.dist(before, now) > _NOTICEABLE_STEP
