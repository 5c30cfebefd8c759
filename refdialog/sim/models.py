"""What the kitchen's objects and furniture look like, from their kinds and boxes alone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from refdialog.semantics.words import nouns
from refdialog.sim.solids import Cuboid, Solid, Vessel
from refdialog.world.errors import RefdialogError
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Place, Scene, SceneObject, Vec3, vec3

_TUMBLER = ((0, 0.05), (0.85, 0.05), (1, 1))
_CANISTER = ((1, 0), (1, 0.8), (0.8, 0.88), (0.8, 1), (0, 1))
_PROFILES = {
    "bowl": ((0, 0.05), (0.45, 0.05), (0.75, 0.3), (0.92, 0.62), (1, 1)),
    "plate": ((0, 0.2), (0.65, 0.2), (1, 1)),
    "bottle": ((1, 0), (1, 0.6), (0.35, 0.8), (0.35, 1), (0, 1)),
    "kettle": ((1, 0), (0.95, 0.45), (0.6, 0.9), (0.15, 0.92), (0.15, 1), (0, 1)),
    "jar": _CANISTER,
    "tin": _CANISTER,
    "mug": _TUMBLER,
    "cup": _TUMBLER,
    "glass": _TUMBLER,
    "pot": _TUMBLER,
    "pan": _TUMBLER,
}
_WORKTOP, _CABINET, _WALL, _FLOOR = (
    (196, 168, 130),
    (168, 132, 96),
    (222, 218, 208),
    (112, 108, 104),
)
_BOARD = 0.02  # metres thick
_HIGHEST_WORKTOP = 1.0  # anything higher hangs on the wall
_ROOM = 20.0


@dataclass(frozen=True)
class Part:
    solid: Solid
    color: Rgb
    owner: SceneObject | None = None


def box_of(thing: SceneObject | Place) -> tuple[Vec3, Vec3]:
    if thing.position is None or thing.size is None:
        raise RefdialogError(f"To be simulated, {thing.id!r} needs a position and a size.")
    return thing.position, thing.size


def parts_of(scene: Scene) -> list[Part]:
    boxes = [box_of(place) for place in scene.places] + [box_of(t) for t in scene.objects]
    back = max((centre[0] + size[0] / 2 for centre, size in boxes), default=1.0) + _BOARD
    return [
        Part(Cuboid((0, 0, -0.5), (_ROOM, _ROOM, 1)), _FLOOR),
        Part(Cuboid((back + 0.5, 0, 0), (1, _ROOM, _ROOM)), _WALL),
        *(part for place in scene.places for part in _furniture(place)),
        *(_object(thing) for thing in scene.objects),
    ]


def _object(thing: SceneObject) -> Part:
    if thing.color is None:
        raise RefdialogError(f"To be simulated, {thing.id!r} needs a colour.")
    profile = _PROFILES.get("".join(nouns(thing.kind or "")[-1:]))
    solid = Vessel(*box_of(thing), profile) if profile else Cuboid(*box_of(thing))
    return Part(solid, thing.color, thing)


def _furniture(place: Place) -> Iterator[Part]:
    """A surface under the place's box. One with a door has walls too, and opens towards -x."""
    centre, size = box_of(place)

    def board(axis: int, side: int, thickness: float = _BOARD, overhang: float = 0.0) -> Cuboid:
        board_centre, board_size = np.array(centre), np.array(size) + overhang
        board_centre[axis] += side * (size[axis] + thickness) / 2
        board_size[axis] = thickness
        return Cuboid(vec3(board_centre), vec3(board_size))

    floor = centre[2] - size[2] / 2
    yield Part(board(2, -1, floor if 0 < floor <= _HIGHEST_WORKTOP else _BOARD), _WORKTOP)
    if place.closed is not None:
        walls = [(0, 1), (1, -1), (1, 1), (2, 1), *([(0, -1)] if place.closed else [])]
        yield from (Part(board(axis, side, overhang=2 * _BOARD), _CABINET) for axis, side in walls)
