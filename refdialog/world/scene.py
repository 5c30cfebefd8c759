"""What is where. Lengths are metres in one fixed frame: x forward, y left, z up (REP-103)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from refdialog.world.errors import RefdialogError, suggest
from refdialog.world.lexicon import Rgb

Vec3 = tuple[float, float, float]
Box = tuple[int, int, int, int]

PARTNER = "partner"
MAX_OBJECTS = 10_000


def vec3(values: ArrayLike) -> Vec3:
    x, y, z = np.asarray(values, dtype=float).tolist()
    return x, y, z


class ColorShare(NamedTuple):
    color: Rgb
    share: float  # of the surface that shows


@dataclass(frozen=True)
class SceneObject:
    """None means unknown, never false: an object with no kind may be the mug."""

    id: str
    kind: str | None = None
    color: Rgb | None = None
    position: Vec3 | None = None
    size: Vec3 | None = None
    place: str | None = None
    box: Box | None = None  # x0, y0, x1, y1 in the image; x1 and y1 are just outside it
    colors: tuple[ColorShare, ...] = ()  # its main colours, where it has several; `color` is first
    color_uncertainty: float = 0.0  # how far off `color` may be: a standard deviation, in ΔE
    visible: bool = True  # false while it is only remembered


@dataclass(frozen=True)
class Place:
    id: str
    position: Vec3 | None = None
    size: Vec3 | None = None
    closed: bool | None = None  # None where there is no door

    @property
    def name(self) -> str:
        return self.id.replace("_", " ")

    def contains(self, point: Vec3) -> bool:
        if self.position is None or self.size is None:
            return False
        extents = zip(point, self.position, self.size, strict=True)
        return all(abs(p - centre) <= size / 2 + 1e-9 for p, centre, size in extents)


@dataclass(frozen=True)
class Camera:
    """An upright camera. With no depth image, objects are taken to stand at `look_at`'s height."""

    position: Vec3 = (0.0, 0.0, 1.5)
    look_at: Vec3 = (0.7, 0.0, 0.9)
    # By a file, so that it is no `Camera()` even with the same figures.
    is_stated: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Scene:
    objects: tuple[SceneObject, ...] = ()
    places: tuple[Place, ...] = ()
    robot: Vec3 = (0.0, 0.0, 0.0)
    partner: Vec3 | None = None
    camera: Camera = Camera()

    def __post_init__(self) -> None:
        """Work is kept for a scene, so a list that it was given must not change under it."""
        object.__setattr__(self, "objects", tuple(self.objects))
        object.__setattr__(self, "places", tuple(self.places))

    @staticmethod
    def load(path: str | Path) -> "Scene":
        from refdialog.world import scene_file  # which imports this module

        return scene_file.load(path)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Scene":
        from refdialog.world import scene_file

        return scene_file.from_dict(data)

    @cached_property
    def by_id(self) -> dict[str, SceneObject]:
        return {thing.id: thing for thing in self.objects}

    @cached_property
    def closed_places(self) -> frozenset[str]:
        return frozenset(place.id for place in self.places if place.closed)

    @cached_property
    def partner_position(self) -> Vec3:
        """Where the partner is: by default, as far beyond the objects as the robot is before."""
        if self.partner is not None:
            return self.partner
        positions = [thing.position for thing in self.objects if thing.position is not None]
        centre = np.mean(positions, axis=0) if positions else np.add(self.robot, (1, 0, 0))
        return vec3(2 * centre - self.robot)

    def object(self, object_id: str) -> SceneObject:
        if not isinstance(object_id, str) or object_id not in self.by_id:
            hint = suggest(object_id, self.by_id)
            raise RefdialogError(f"The scene has no object {object_id!r}. {hint}")
        return self.by_id[object_id]

    def place(self, place_id: str) -> Place:
        for place in self.places:
            if place.id == place_id:
                return place
        hint = suggest(place_id, (place.id for place in self.places))
        raise RefdialogError(f"The scene has no place {place_id!r}. {hint}")

    def place_at(self, point: Vec3) -> str | None:
        """The smallest place around a point, since a tray may lie within a counter's box."""
        around = [(np.prod(p.size or 0), p.id) for p in self.places if p.contains(point)]
        return min(around)[1] if around else None

    def with_objects(self, things: Sequence[SceneObject]) -> "Scene":
        """This scene with each thing added, or put in place of the object that has its id."""
        if not things:
            return self
        objects = tuple((self.by_id | {t.id: t for t in things}).values())
        unlisted = {t.place for t in things if t.place} - {place.id for place in self.places}
        return replace(self, objects=objects, places=(*self.places, *map(Place, sorted(unlisted))))

    def with_door(self, place_id: str, closed: bool) -> "Scene":
        places = (replace(p, closed=closed) if p.id == place_id else p for p in self.places)
        return replace(self, places=tuple(places))


def checked(scene: Scene) -> Scene:
    if not isinstance(scene, Scene):
        raise RefdialogError(
            f"Expected a Scene, not {type(scene).__name__}. Use Scene.load or Scene.from_dict."
        )
    if len(scene.objects) > MAX_OBJECTS:
        raise RefdialogError(
            f"A scene may have {MAX_OBJECTS:,} objects, not {len(scene.objects):,}."
        )
    if len(scene.by_id) < len(scene.objects):
        raise RefdialogError("Two objects of the scene have the same id.")
    return scene
