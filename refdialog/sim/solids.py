"""Shapes, and where rays meet them. A ray is `origin + t * direction`, and a miss has t = inf."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from refdialog.perception.view import Floats
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Place, SceneObject, Vec3, vec3

Hits = tuple[Floats, Floats]  # t [...] and unit normals [..., 3]


@dataclass(frozen=True)
class Cuboid:
    centre: Vec3
    size: Vec3

    @classmethod
    def between(cls, corner: ArrayLike, opposite: ArrayLike) -> "Cuboid":
        return cls(vec3(np.add(corner, opposite) / 2), vec3(np.abs(np.subtract(corner, opposite))))

    @classmethod
    def around(cls, thing: SceneObject | Place) -> "Cuboid":
        if thing.position is None or thing.size is None:
            raise RefdialogError(f"To be simulated, {thing.id!r} needs a position and a size.")
        return cls(thing.position, thing.size)

    @property
    def low(self) -> Floats:
        return np.subtract(self.centre, np.divide(self.size, 2))

    @property
    def high(self) -> Floats:
        return np.add(self.centre, np.divide(self.size, 2))

    def moved(self, offset: ArrayLike) -> "Cuboid":
        return Cuboid(vec3(np.add(self.centre, offset)), self.size)

    def hit(self, origin: Vec3, directions: Floats) -> Hits:
        offset = np.subtract(self.centre, origin)
        half = np.copysign(np.divide(self.size, 2), directions)
        with np.errstate(divide="ignore", invalid="ignore"):
            entries, exits = (offset - half) / directions, (offset + half) / directions
        t = entries.max(axis=-1)
        t = np.where((t > 0) & (t <= exits.min(axis=-1)), t, np.inf)
        return t, np.eye(3)[entries.argmax(axis=-1)]


@dataclass(frozen=True)
class Vessel:
    """A surface turned about the vertical, filling the same box as a cuboid would.

    `profile` runs through (radius, height) points, each as a share of the full size.
    """

    centre: Vec3
    size: Vec3
    profile: Sequence[tuple[float, float]]

    def hit(self, origin: Vec3, directions: Floats) -> Hits:
        # In these units the vessel has radius 1 and stands from height 0 to 1.
        scale = np.multiply(self.size, (0.5, 0.5, 1))
        start = np.subtract(origin, self.centre) / scale + (0, 0, 0.5)
        steps = directions / scale
        nearest, normals = np.full(steps.shape[:-1], np.inf), np.ones(steps.shape)
        with np.errstate(divide="ignore", invalid="ignore"):
            for low, high in pairwise(self.profile):
                for t, normal in (_ring if low[1] == high[1] else _cone)(start, steps, low, high):
                    closer = (t > 0) & (t < nearest)
                    nearest[closer], normals[closer] = t[closer], normal[closer] / scale
        return nearest, normals / np.linalg.norm(normals, axis=-1, keepdims=True)


Solid = Cuboid | Vessel
_Point = tuple[float, float]


def _ring(start: Floats, steps: Floats, first: _Point, second: _Point) -> list[Hits]:
    t = (first[1] - start[2]) / steps[..., 2]
    radius = np.linalg.norm(start[:2] + t[..., None] * steps[..., :2], axis=-1)
    inner, outer = sorted((first[0], second[0]))
    upward = np.broadcast_to(np.array([0.0, 0.0, 1.0]), steps.shape)
    return [(np.where((radius >= inner) & (radius <= outer), t, np.inf), upward)]


def _cone(start: Floats, steps: Floats, low: _Point, high: _Point) -> list[Hits]:
    flare = (high[0] - low[0]) / (high[1] - low[1])
    radius, widening = low[0] + flare * (start[2] - low[1]), flare * steps[..., 2]
    a = (steps[..., :2] ** 2).sum(axis=-1) - widening**2
    b = steps[..., :2] @ start[:2] - radius * widening
    root = np.sqrt(b**2 - a * (start[:2] @ start[:2] - radius**2))
    hits = []
    for t in ((-b - root) / a, (-b + root) / a):
        normal = start + t[..., None] * steps
        within = (normal[..., 2] >= low[1]) & (normal[..., 2] <= high[1])
        normal[..., 2] = -flare * (radius + t * widening)
        hits.append((np.where(within, t, np.inf), normal))
    return hits
