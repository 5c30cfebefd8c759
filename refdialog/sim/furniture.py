"""The room and its furniture, drawn from the places' boxes. Everything faces -x."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from refdialog.perception.view import Floats
from refdialog.semantics.words import nouns
from refdialog.sim.solids import Cuboid
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Place, Scene, vec3

Board = tuple[Cuboid, Rgb]

WORKTOP, CABINET, STEEL = (196, 168, 130), (168, 132, 96), (150, 152, 156)
_UNIT, _UNIT_FRONT = (150, 152, 146), (206, 208, 202)
_WALL, _FLOOR = (222, 218, 208), (112, 108, 104)

_BOARD = 0.02  # metres thick
_SLAB = 0.04
_GAP = 0.005
_LEG = 0.05
_PLINTH = 0.1
_UNIT_WIDTH = 0.5
_HIGHEST_WORKTOP = 1.0  # anything higher hangs on the wall
_ROOM = 20.0
_LOOP = 0.03  # half the width of the hole in a door's handle


@dataclass(frozen=True)
class Door:
    """Hinged on the side away from the camera, so that it hides nothing when it is open.

    Its own frame is at the hinge, and is the fixed frame's way round when the door is shut.
    """

    room: Cuboid
    side: float  # 1 if the hinge is on the left, else -1

    OPEN = math.pi / 2

    @classmethod
    def of(cls, place: Place, scene: Scene) -> "Door":
        room = Cuboid.around(place)
        return cls(room, math.copysign(1, room.centre[1] - scene.camera.position[1]))

    @property
    def hinge(self) -> Floats:
        y = self.room.centre[1] + self.side * (self.room.size[1] / 2 + _BOARD)
        return np.array([self.room.low[0] - _BOARD - _GAP, y, self.room.centre[2]])

    @property
    def panel(self) -> Cuboid:
        _, width, height = self.room.size
        edge = -self.side * (width + 2 * _BOARD)
        return Cuboid.between((0, 0, _GAP - height / 2), (_BOARD, edge, height / 2 + _BOARD))

    @property
    def eye(self) -> Floats:
        """The middle of the handle, which is a level loop that a finger can drop into."""
        return np.array([-_BOARD - _LOOP, -self.side * (self.room.size[1] - _LOOP), 0])

    @property
    def handle(self) -> list[Cuboid]:
        outer, middle = 2 * (_LOOP + _BOARD), _LOOP + _BOARD / 2
        bars = [Cuboid((0, y, 0), (outer, _BOARD, _BOARD)) for y in (-middle, middle)]
        bars += [Cuboid((x, 0, 0), (_BOARD, outer, _BOARD)) for x in (-middle, middle)]
        return [bar.moved(self.eye) for bar in bars]

    def boards(self) -> list[Board]:
        return [(self.panel, CABINET), *((bar, STEEL) for bar in self.handle)]

    def point(self, local: ArrayLike, angle: float) -> Floats:
        """Where points [..., 3] of the door are when it stands this far open."""
        cos, sin = math.cos(angle), -self.side * math.sin(angle)
        return np.asarray(local) @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) + self.hinge

    def box(self, local: Cuboid, angle: float) -> Cuboid:
        """The box around a part of the door when it stands this far open."""
        flip = np.multiply(local.size, (1, 0, 0))
        corners = self.point([local.low, local.high, local.low + flip, local.high - flip], angle)
        return Cuboid.between(corners.min(axis=0), corners.max(axis=0))


def doors(scene: Scene) -> dict[str, Door]:
    return {place.id: Door.of(place, scene) for place in scene.places if place.closed is not None}


def bounds(scene: Scene) -> Cuboid:
    """The box around all places and objects."""
    boxes = [*map(Cuboid.around, scene.places), *map(Cuboid.around, scene.objects)]
    corners = np.array([c for box in boxes for c in (box.low, box.high)] or [np.ones(3)])
    return Cuboid.between(corners.min(axis=0), corners.max(axis=0))


def fixtures(scene: Scene) -> Iterator[Board]:
    """All that never moves: the floor, the wall, and the furniture less its doors."""
    yield Cuboid((0, 0, -0.5), (_ROOM, _ROOM, 1)), _FLOOR
    yield Cuboid((bounds(scene).high[0] + _BOARD + 0.5, 0, 0), (1, _ROOM, _ROOM)), _WALL
    for place in scene.places:
        room = Cuboid.around(place)
        stands = _PLINTH + _SLAB < room.low[2] <= _HIGHEST_WORKTOP
        yield _beside(room, 2, -1, _SLAB if stands else _BOARD), WORKTOP
        if stands:
            yield from _legs(room) if "table" in nouns(place.name) else _base_units(room)
        if place.closed is not None:
            shell = Cuboid(room.centre, vec3(np.add(room.size, (0, 2 * _BOARD, 0))))
            walls = [_beside(room, 1, -1), _beside(room, 1, 1)]
            yield from ((w, CABINET) for w in (*walls, _beside(shell, 0, 1), _beside(shell, 2, 1)))


def _beside(room: Cuboid, axis: int, side: int, thickness: float = _BOARD) -> Cuboid:
    low, high = room.low, room.high
    face = (low if side < 0 else high)[axis]
    low[axis], high[axis] = face, face + side * thickness
    return Cuboid.between(low, high)


def _legs(room: Cuboid) -> Iterator[Board]:
    height = room.low[2] - _SLAB
    for x in (room.low[0] + _LEG, room.high[0] - _LEG):
        for y in (room.low[1] + _LEG, room.high[1] - _LEG):
            yield Cuboid((x, y, height / 2), (_LEG, _LEG, height)), WORKTOP


def _base_units(room: Cuboid) -> Iterator[Board]:
    (front, right, floor), (back, left, _) = room.low, room.high
    face, top = front + 2 * _BOARD, floor - _SLAB
    yield Cuboid.between((face, right, 0), (back, left, top)), _UNIT
    edges = np.linspace(right, left, max(round((left - right) / _UNIT_WIDTH), 1) + 1)
    for start, end in zip(edges[:-1] + _GAP, edges[1:] - _GAP, strict=True):
        yield Cuboid.between((face - _BOARD, start, _PLINTH), (face, end, top - _GAP)), _UNIT_FRONT
        pull = (face - 1.5 * _BOARD, (start + end) / 2, top - _PLINTH / 2 - _BOARD)
        yield Cuboid(pull, (_BOARD, (end - start) / 3, _BOARD / 2)), STEEL
