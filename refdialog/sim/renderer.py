"""Ray-casting a scene into what an RGB-D camera and an object detector would report."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.frame import Detection, Frame
from refdialog.perception.radiometry import to_linear, to_srgb
from refdialog.perception.view import Floats, View, typical_intrinsics
from refdialog.sim.light import Light
from refdialog.sim.models import Part, parts_of
from refdialog.sim.solids import Solid
from refdialog.world.scene import Box, Scene, SceneObject, vec3

HEIGHT, WIDTH = 480, 640

_LAMP = np.array([-0.6, 0.9, 1.3])  # from the camera: behind it, to its left and above
_AMBIENT = 0.55
_GLOSS, _SHARPNESS = 0.5, 120  # of the objects' highlights; the furniture is matt
_FEWEST_DETECTED_PIXELS = 60
_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))
_DAYLIGHT = Light()


@dataclass(frozen=True, eq=False)
class Shot:
    """What reaches the camera under white light."""

    radiance: NDArray[np.float32]
    depth: Floats
    intrinsics: Floats
    boxes: dict[SceneObject, Box]  # around what shows of each object

    @property
    def detections(self) -> list[Detection]:
        return [Detection(thing.kind, box) for thing, box in self.boxes.items() if thing.kind]


def render(scene: Scene, light: Light = _DAYLIGHT) -> Frame:
    shot = shoot(scene, parts_of(scene))
    rgb = to_srgb(shot.radiance * np.array(light.rgb, np.float32))
    return Frame.of(rgb, shot.depth, shot.intrinsics, shot.detections)


def shoot(scene: Scene, parts: Sequence[Part]) -> Shot:
    view = View.of(scene.camera, typical_intrinsics(HEIGHT, WIDTH))
    rays = view.rays(np.arange(WIDTH), np.arange(HEIGHT)[:, None])
    depth = np.full((HEIGHT, WIDTH), np.inf)
    normals = np.zeros((HEIGHT, WIDTH, 3))
    nearest = np.full((HEIGHT, WIDTH), len(parts))
    for index, part in enumerate(parts):
        window = _window(part.solid, view)
        t, normal = part.solid.hit(scene.camera.position, rays[window])
        closer = t < depth[window]
        depth[window][closer], normals[window][closer] = t[closer], normal[closer]
        nearest[window][closer] = index
    normals *= -np.sign(_dot(normals, rays))[..., None]  # a bowl is lit inside as well as out

    lamp = _LAMP + scene.camera.position
    to_lamp = _LAMP - rays * np.where(np.isfinite(depth), depth, 0)[..., None]
    lit = _lit(lamp, -to_lamp, parts)
    to_lamp = _unit(to_lamp)
    light = _AMBIENT + (1 - _AMBIENT) * lit * np.clip(_dot(normals, to_lamp) / 0.7, 0, 1)
    radiance = to_linear([*(part.color for part in parts), (0, 0, 0)])[nearest] * light[..., None]

    things = list(dict.fromkeys(part.owner for part in parts if part.owner))
    owners = np.array([*(things.index(p.owner) if p.owner else -1 for p in parts), -1])[nearest]
    glossy = owners >= 0
    mirroring = _dot(normals[glossy], _unit(to_lamp[glossy] - _unit(rays[glossy])))
    radiance[glossy] += (_GLOSS * lit[glossy] * mirroring.clip(0) ** _SHARPNESS)[:, None]
    boxes = {thing: box for n, thing in enumerate(things) if (box := detected_box(owners == n))}
    return Shot(radiance.astype(np.float32), depth, view.intrinsics, boxes)


def detected_box(mask: NDArray[np.bool_]) -> Box | None:
    """Around an object's pixels, unless they are too few for a detector to notice."""
    if np.count_nonzero(mask) < _FEWEST_DETECTED_PIXELS:
        return None
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return x, y, x + width, y + height


def _lit(lamp: Floats, from_lamp: Floats, parts: Sequence[Part]) -> NDArray[np.float32]:
    """How much of the lamp each pixel's surface sees. Shadows are soft, so few rays will do."""
    rays = from_lamp[1::3, 1::3]
    directions, lit = _unit(rays), np.ones(rays.shape[:2], np.float32)
    for solid in (part.solid for part in parts):
        towards = solid.centre - lamp
        reach = towards @ towards - np.dot(solid.size, solid.size) / 4
        if reach > 0:  # the room's own walls and floor cast none
            near = directions @ towards > np.sqrt(reach)
            lit[near] *= solid.hit(vec3(lamp), rays[near])[0] > 0.995
    return np.asarray(cv2.resize(cv2.blur(lit, (3, 3)), (WIDTH, HEIGHT)), np.float32)


def _window(solid: Solid, view: View) -> tuple[slice, slice]:
    """The pixels that the solid could cover."""
    pixels, distances = view.project(_CORNERS * solid.size + solid.centre)
    if distances.min() <= 0:
        return slice(None), slice(None)
    x0, y0 = np.clip(pixels.min(axis=0), 0, (WIDTH, HEIGHT)).astype(int)
    x1, y1 = np.clip(pixels.max(axis=0) + 2, 0, (WIDTH, HEIGHT)).astype(int)
    return slice(y0, y1), slice(x0, x1)


def _dot(first: Floats, second: Floats) -> Floats:
    return np.einsum("...i,...i", first, second)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.sqrt(_dot(vectors, vectors))[..., None]
