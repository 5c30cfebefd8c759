"""Gazebo's messages to ROS's and back, for the types that the kitchen bridges."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point, Quaternion
from gz.msgs import (
    camera_info_pb2,
    clock_pb2,
    double_pb2,
    empty_pb2,
    image_pb2,
    model_pb2,
    odometry_pb2,
    stringmsg_pb2,
)
from nav_msgs.msg import Odometry
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image, JointState
from std_msgs.msg import Empty, Float64, Header, String

_ENCODINGS = {image_pb2.RGB_INT8: ("rgb8", 3), image_pb2.R_FLOAT32: ("32FC1", 4)}


@dataclass(frozen=True)
class Conversion:
    gz_type: Any
    ros_type: Any
    convert: Callable[[Any], Any]
    most_per_second: int | None = None  # for what Gazebo sends at every step of its physics


def _time(time: Any) -> Time:
    return Time(sec=time.sec, nanosec=time.nsec)


def _frame(message: Any, key: str) -> str:
    names = (pair.value[0] for pair in message.header.data if pair.key == key and pair.value)
    return str(next(names, "")).replace("::", "/")


def _header(message: Any) -> Header:
    return Header(stamp=_time(message.header.stamp), frame_id=_frame(message, "frame_id"))


def _image(image: Any) -> Image:
    encoding, pixel = _ENCODINGS[image.pixel_format_type]
    converted = Image(header=_header(image), height=image.height, width=image.width)
    converted.encoding, converted.step = encoding, image.width * pixel
    converted.data = array("B", image.data)
    return converted


def _camera_info(info: Any) -> CameraInfo:
    return CameraInfo(
        header=_header(info),
        height=info.height,
        width=info.width,
        distortion_model="plumb_bob",
        d=list(info.distortion.k),
        k=list(info.intrinsics.k),
        r=list(info.rectification_matrix),
        p=list(info.projection.p),
    )


def _joint_state(model: Any) -> JointState:
    return JointState(
        header=_header(model),
        name=[joint.name for joint in model.joint],
        position=[joint.axis1.position for joint in model.joint],
        velocity=[joint.axis1.velocity for joint in model.joint],
    )


def _odometry(report: Any) -> Odometry:
    converted = Odometry(header=_header(report), child_frame_id=_frame(report, "child_frame_id"))
    at, turn = report.pose.position, report.pose.orientation
    converted.pose.pose.position = Point(x=at.x, y=at.y, z=at.z)
    converted.pose.pose.orientation = Quaternion(x=turn.x, y=turn.y, z=turn.z, w=turn.w)
    return converted


_Double, _String = double_pb2.Double, stringmsg_pb2.StringMsg

CONVERSIONS = {
    "GZ_TO_ROS": [
        Conversion(image_pb2.Image, Image, _image),
        Conversion(camera_info_pb2.CameraInfo, CameraInfo, _camera_info),
        Conversion(clock_pb2.Clock, Clock, lambda clock: Clock(clock=_time(clock.sim)), 10),
        Conversion(model_pb2.Model, JointState, _joint_state, 40),
        Conversion(odometry_pb2.Odometry, Odometry, _odometry),
        Conversion(_String, String, lambda text: String(data=text.data)),
    ],
    "ROS_TO_GZ": [
        Conversion(_Double, Float64, lambda number: _Double(data=number.data)),
        Conversion(_String, String, lambda text: _String(data=text.data)),
        Conversion(empty_pb2.Empty, Empty, lambda _: empty_pb2.Empty()),
    ],
}
