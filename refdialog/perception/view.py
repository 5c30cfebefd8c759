"""A pinhole camera in the fixed frame. Its optical frame is x right, y down, z forward."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from refdialog.world.scene import Camera

Floats = NDArray[np.float64]

_TYPICAL_FIELD_OF_VIEW = math.radians(70)


def typical_intrinsics(height: int, width: int) -> Floats:
    focal = max(width, height) / 2 / math.tan(_TYPICAL_FIELD_OF_VIEW / 2)
    return np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])


def rescaled(intrinsics: Floats, x_scale: float, y_scale: float) -> Floats:
    """The camera matrix of a resized image. Whole coordinates are the centres of pixels."""
    resizing = [[x_scale, 0, (x_scale - 1) / 2], [0, y_scale, (y_scale - 1) / 2], [0, 0, 1]]
    return np.array(resizing) @ intrinsics


@dataclass(frozen=True, eq=False)
class Pose:
    position: Floats
    rotation: Floats  # from the optical frame to the fixed frame

    @classmethod
    def of(cls, camera: Camera) -> "Pose":
        forward = np.subtract(camera.look_at, camera.position, dtype=float)
        forward /= np.linalg.norm(forward)
        # Looking straight down gives a heading of 0, so the top of the image is then +x.
        heading = math.atan2(forward[1], forward[0])
        right = np.array([math.sin(heading), -math.cos(heading), 0])
        rotation = np.column_stack([right, np.cross(forward, right), forward])
        return cls(np.array(camera.position, float), rotation)

    @classmethod
    def at_origin(cls) -> "Pose":
        return cls(np.zeros(3), np.eye(3))

    @classmethod
    def of_quaternion(cls, position: Floats, xyzw: tuple[float, float, float, float]) -> "Pose":
        *axis, w = np.divide(xyzw, np.linalg.norm(xyzw))
        cross = np.cross(np.eye(3), axis)
        return cls(position, np.eye(3) + 2 * w * cross + 2 * cross @ cross)

    def levelled(self, up: Floats) -> "Pose":
        """Tipped so that this direction of the optical frame is straight up."""
        right = np.array([1.0, 0, 0]) - up[0] * up
        right /= np.linalg.norm(right)
        heading = self.rotation[:, 0]
        fixed = np.column_stack([heading, np.cross((0, 0, 1), heading), (0, 0, 1)])
        return Pose(self.position, fixed @ np.array([right, np.cross(up, right), up]))


@dataclass(frozen=True, eq=False)
class View:
    pose: Pose
    intrinsics: Floats

    @classmethod
    def of(cls, camera: Camera, intrinsics: Floats) -> "View":
        return cls(Pose.of(camera), intrinsics)

    @property
    def focal_length(self) -> float:
        return float(self.intrinsics[0, 0])

    @cached_property
    def _unprojection(self) -> Floats:
        return (self.pose.rotation @ np.linalg.inv(self.intrinsics)).T.copy()

    def rays(self, columns: ArrayLike, rows: ArrayLike) -> Floats:
        """Directions [..., 3] through these pixels, scaled to a depth of 1."""
        pixels = np.stack(np.broadcast_arrays(columns, rows, 1.0), axis=-1)
        return np.asarray(pixels @ self._unprojection)

    def points(self, columns: ArrayLike, rows: ArrayLike, depth: ArrayLike) -> Floats:
        return self.rays(columns, rows) * np.asarray(depth)[..., None] + self.pose.position

    def project(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """Pixels [..., 2] as (column, row), and depths. Only a positive depth is in view."""
        scaled = np.subtract(points, self.pose.position) @ self.pose.rotation @ self.intrinsics.T
        return scaled[..., :2] / np.maximum(scaled[..., 2:], 1e-6), scaled[..., 2]
