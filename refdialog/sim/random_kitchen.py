"""Kitchens stocked at random, with things of a few kinds in colours that are easy to confuse."""

from dataclasses import replace
from random import Random

import numpy as np

from refdialog.sim.models import box_of
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Camera, Place, Scene, SceneObject, Vec3, vec3

ROOM = Scene(
    places=(
        Place("counter", (0.72, -0.24, 1.05), (0.7, 1.12, 0.3)),
        Place("shelf", (0.98, -0.3, 1.42), (0.18, 0.9, 0.24)),
        Place("cupboard", (0.82, 0.59, 1.15), (0.5, 0.5, 0.5), closed=True),
    ),
    partner=(0.0, -1.15, 1.6),
    camera=Camera((-0.35, 0.0, 1.75), (0.8, 0.0, 1.05)),
)

_SIZES = {
    "bottle": (0.07, 0.07, 0.2),
    "bowl": (0.17, 0.17, 0.08),
    "box": (0.08, 0.13, 0.1),
    "jar": (0.09, 0.09, 0.13),
    "mug": (0.09, 0.118, 0.1),
    "plate": (0.18, 0.18, 0.02),
}
_FLAT_TOPPED = ("box", "plate")
_KINDS, _COLORS = 4, 5  # in one kitchen
_SHADES = 14  # how far a thing strays from its colour, in steps of sRGB
_SHARES = {"counter": 6, "shelf": 3, "cupboard": 1}
_TRIES = 50


def random_kitchen(
    rng: Random, count: int = 10, gap: float = 0.06, touching: float = 0.0, stacked: float = 0.0
) -> Scene:
    """Things stand `gap` metres apart, but for the shares that touch or stand on another."""
    lexicon = load_lexicon()
    palette = rng.choices(lexicon.prototypes, lexicon.counts, k=_COLORS)
    kinds = rng.sample(list(_SIZES), _KINDS)
    things: list[SceneObject] = []
    for _ in range(count * _TRIES):
        kind = rng.choice(kinds)
        size = vec3(np.multiply(_SIZES[kind], rng.uniform(0.85, 1.15)).round(3))
        place = ROOM.place(rng.choices(list(_SHARES), list(_SHARES.values()))[0])
        others = [thing for thing in things if thing.place == place.id]
        chance, clearance = rng.random(), -1e-6
        if chance < stacked and (bases := [t for t in others if t.kind in _FLAT_TOPPED]):
            position = _on(rng.choice(bases), size)
        elif chance < stacked + touching and others:
            position = _beside(rng.choice(others), size, place, rng)
        else:
            position, clearance = _anywhere(place, size, rng), gap
        if position and _fits(position, size, place, others, clearance):
            r, g, b = (min(max(round(rng.gauss(c, _SHADES)), 0), 255) for c in rng.choice(palette))
            name = f"{kind}_{len(things) + 1}"
            things.append(SceneObject(name, kind, (r, g, b), position, size, place.id))
        if len(things) == count:
            break
    return replace(ROOM, objects=tuple(things))


def _anywhere(place: Place, size: Vec3, rng: Random) -> Vec3:
    centre, room = box_of(place)
    shares = rng.uniform(-1, 1), rng.uniform(-1, 1), -1
    return vec3((centre + np.subtract(room, size) / 2 * shares).round(4))


def _beside(other: SceneObject, size: Vec3, place: Place, rng: Random) -> Vec3:
    (x, y, _), other_size = box_of(other)
    y += rng.choice([-1, 1]) * (size[1] + other_size[1]) / 2
    return x, y, _anywhere(place, size, rng)[2]


def _on(base: SceneObject, size: Vec3) -> Vec3 | None:
    (x, y, z), base_size = box_of(base)
    return (x, y, z + (base_size[2] + size[2]) / 2) if size[1] < 0.8 * base_size[1] else None


def _fits(at: Vec3, size: Vec3, place: Place, others: list[SceneObject], gap: float) -> bool:
    centre, room = box_of(place)
    return bool((2 * np.abs(np.subtract(at, centre)) + size <= np.add(room, 1e-3)).all()) and all(
        (np.abs(np.subtract(at, position)) - np.add(size, other_size) / 2).max() >= gap
        for position, other_size in map(box_of, others)
    )
