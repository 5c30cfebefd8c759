"""Scoring found objects against true ones, one to one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from refdialog.perception.boxes import pair_boxes
from refdialog.world.scene import Box, Scene, SceneObject

_WHOLE = math.nextafter(0.5, 0)  # intersection over union; a half is enough


@dataclass(frozen=True)
class Tally:
    matched: int = 0
    found: int = 0
    true: int = 0

    @classmethod
    def of(cls, true: Sequence[Box], found: Sequence[Box]) -> "Tally":
        return cls(len(match(true, found)), len(found), len(true))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.matched + other.matched, self.found + other.found, self.true + other.true)

    @property
    def precision(self) -> float:
        return self.matched / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.matched / max(self.true, 1)

    @property
    def f1(self) -> float:
        return 2 * self.matched / max(self.found + self.true, 1)


def match(true: Sequence[Box], found: Sequence[Box]) -> list[tuple[int, int]]:
    return pair_boxes(true, found, _WHOLE)


def boxes_of(scene: Scene) -> list[Box]:
    return [thing.box for thing in scene.objects if thing.box]


def found_as(true: dict[SceneObject, Box], scene: Scene) -> dict[SceneObject, SceneObject]:
    """What each true object was seen as, if it was."""
    things, seen = list(true), [thing for thing in scene.objects if thing.box]
    return {things[k]: seen[j] for k, j in match(list(true.values()), boxes_of(scene))}
