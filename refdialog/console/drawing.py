"""A picture of a scene file, as far as the file says where things are."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from refdialog.perception.radiometry import to_srgb
from refdialog.sim.models import parts_of
from refdialog.sim.renderer import shoot
from refdialog.world.scene import Camera, Scene, vec3

_SOME_SIZE, _SOME_COLOR = (0.1, 0.1, 0.1), (150, 150, 150)
_TO_CAMERA = np.array([-0.82, 0.0, 0.57])  # the renderer's room is open towards -x
_DISTANCE = 2.2  # in radii of the objects' spread, at which all of them are in view


def draw(scene: Scene) -> tuple[NDArray[Any] | None, Scene]:
    """The picture, if any object has a position, and the scene with its objects' boxes in that."""
    shown = drawable(scene)
    if not (shown.objects or shown.places):
        return None, scene
    shot = shoot(shown, parts_of(shown))
    boxes = {thing.id: box for thing, box in shot.boxes.items()}
    boxed = tuple(replace(thing, box=boxes.get(thing.id)) for thing in scene.objects)
    return to_srgb(shot.radiance), replace(scene, objects=boxed)


def drawable(scene: Scene) -> Scene:
    """Less what has no position, and with stand-ins for sizes and colours that are unknown."""
    objects = tuple(
        replace(thing, size=thing.size or _SOME_SIZE, color=thing.color or _SOME_COLOR)
        for thing in scene.objects
        if thing.position
    )
    places = tuple(place for place in scene.places if place.position and place.size)
    return replace(scene, objects=objects, places=places)


def with_all_in_view(scene: Scene) -> Scene:
    """Aims the camera, unless the file has."""
    things = drawable(scene).objects
    if scene.camera != Camera() or not things:
        return scene
    centres, sizes = np.array([(thing.position, thing.size) for thing in things]).swapaxes(0, 1)
    low, high = (centres - sizes / 2).min(axis=0), (centres + sizes / 2).max(axis=0)
    middle, radius = (low + high) / 2, np.linalg.norm(high - low) / 2
    position = middle + _DISTANCE * max(float(radius), 0.2) * _TO_CAMERA
    return replace(scene, camera=Camera(vec3(position), vec3(middle)))
