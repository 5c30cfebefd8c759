"""Made-up kitchens, crowded with things of a few kinds, and plans to move some of them."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np

from refdialog.world.actions import Action, Verb
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Place, Scene, SceneObject

_PLACES = (
    Place("counter", (0.8, 0.0, 1.05), (0.6, 1.4, 0.3)),
    Place("table", (1.0, -1.4, 0.9), (0.8, 0.8, 0.3)),
    Place("shelf", (1.0, 0.0, 1.65), (0.2, 1.2, 0.3)),
    Place("cupboard", (0.9, 1.2, 1.35), (0.4, 0.6, 0.3), closed=True),
)
_SIZES = {  # width and height, in metres
    "bottle": (0.07, 0.22),
    "bowl": (0.14, 0.07),
    "box": (0.11, 0.12),
    "jar": (0.09, 0.13),
    "jug": (0.11, 0.18),
    "mug": (0.09, 0.1),
    "pan": (0.15, 0.05),
    "plate": (0.15, 0.02),
}
_SINGLES = {"kettle": (0.16, 0.2), "toaster": (0.17, 0.16), "teapot": (0.15, 0.13)}
_KINDS_IN_A_KITCHEN = 5
_COLORS_IN_A_KITCHEN = 6
_MATCHING = 0.3  # how often a thing is the twin of an earlier one
_CELL = 0.2


def kitchen(rng: Random, count: int = 20) -> Scene:
    """The partner faces the counter, from across it or from beside the robot."""
    lexicon = load_lexicon()
    palette = rng.choices(lexicon.prototypes, lexicon.counts, k=_COLORS_IN_A_KITCHEN)
    kinds = rng.sample(list(_SIZES), _KINDS_IN_A_KITCHEN)
    singles = rng.sample(list(_SINGLES), 2)
    things: list[SceneObject] = []
    for index, (place, x, y, floor) in enumerate(rng.sample(_spots(), count)):
        if index > len(singles) and rng.random() < _MATCHING:
            thing = rng.choice(things[len(singles) :])
        else:
            kind = singles[index] if index < len(singles) else rng.choice(kinds)
            width, height = (_SIZES | _SINGLES)[kind]
            scale = rng.choice([0.75, 1, 1, 1.1])
            r, g, b = (min(max(round(rng.gauss(c, 12)), 0), 255) for c in rng.choice(palette))
            size = (width * scale, width * scale, height * scale)
            thing = SceneObject("", kind, (r, g, b), size=size)
        z = floor + (thing.size[2] / 2 if thing.size else 0)
        position = (x + rng.uniform(-0.02, 0.02), y + rng.uniform(-0.02, 0.02), z)
        things.append(replace(thing, id=f"thing_{index}", position=position, place=place))
    rng.shuffle(things)
    partner = rng.choice([(2.2, 0.0, 1.6), (-0.3, -0.6, 1.6), (1.9, 0.9, 1.6)])
    return Scene(tuple(things), _PLACES, (-0.3, 0.0, 0.0), partner)


def plan(scene: Scene, rng: Random) -> list[Action]:
    """One or two things, each taken to another place, and often to a spot by something there."""
    things = rng.sample(scene.objects, rng.choice([1, 2]))
    closed, steps = set(scene.closed_places), []
    for thing in things:
        goal = rng.choice([place.id for place in scene.places if place.id != thing.place])
        marks = [t for t in scene.objects if t.place == goal and t not in things and t.position]
        spot = None
        if marks and not scene.place(goal).closed and rng.random() < 0.5:
            spot = rng.choice(marks).position
        handling = Action(Verb.PICKUP, thing.id), Action(Verb.PUTDOWN, thing.id, goal, spot)
        for place, step in zip((thing.place, goal), handling, strict=True):
            steps += [
                Action(Verb.GOTO, place),
                *[Action(Verb.OPEN, place)] * (place in closed),
                step,
            ]
            closed.discard(str(place))
    return steps


def _spots() -> list[tuple[str, float, float, float]]:
    """Room for one thing each: the place, x, y, and the height of its floor."""
    spots = []
    for place in _PLACES:
        (x, y, z), (depth, width, height) = np.array([place.position, place.size]).tolist()
        offsets = product(_cells(depth), _cells(width))
        spots += [(place.id, x + dx, y + dy, z - height / 2) for dx, dy in offsets]
    return spots


def _cells(length: float) -> list[float]:
    count = round(length / _CELL)
    return [(k - (count - 1) / 2) * _CELL for k in range(count)]
