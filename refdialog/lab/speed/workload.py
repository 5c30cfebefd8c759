"""Kitchens of any size, and a partner who asks for things in them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import yaml

from refdialog.lab.generate.kitchen_scenes import kitchen
from refdialog.sim import partner
from refdialog.world import scene_file
from refdialog.world.exchange import Question
from refdialog.world.scene import Scene, SceneObject, vec3

SEED = "timing"  # of inputs that the code was not tuned on

_BAY, _BAY_LENGTH, _BAYS_IN_A_ROW = 20, 3.5, 10  # objects, metres
_FRAMES = (
    "Could you get {}?", "Pass me {}, please", "Pick up {}", "I need {}", "Bring {} over here",
    "Put {} on the counter", "Would you mind handing me {}?", "Where is {}?",
)  # fmt: skip
_MOST_ANSWERS = 4


def crowded_kitchen(rng: Random, count: int) -> Scene:
    """Made-up kitchens of 20 objects, side by side, that share their places' names."""
    bays = [kitchen(rng, _BAY) for _ in range(count // _BAY)]
    things = []
    for number, bay in enumerate(bays):
        offset = _BAY_LENGTH * np.array([*divmod(number, _BAYS_IN_A_ROW), 0])
        things += [
            replace(t, id=f"{t.id}_{number}", position=vec3((offset + t.position).round(3)))
            for t in bay.objects
        ]
    return replace(bays[0], objects=tuple(things))


def save(scene: Scene, path: Path) -> Path:
    text = yaml.safe_dump(scene_file.to_dict(scene), default_flow_style=None)
    path.write_text(text, encoding="utf-8")
    return path


def phrase(target: SceneObject, scene: Scene, rng: Random) -> str:
    """By colour and place, by position, or by the noun alone, which mostly draws a question."""
    if (way := rng.randrange(3)) == 0:
        return partner.describe(target, scene)
    as_if_asked = partner.answer([], target, scene, turn=1).lower()
    return as_if_asked if way == 1 else f"the {target.kind or 'thing'}"


def exchange(
    target: SceneObject, scene: Scene, rng: Random, question: Callable[[], Question | None]
) -> Iterator[str]:
    """A request, and then a true answer to each open `question`."""
    yield rng.choice(_FRAMES).format(phrase(target, scene, rng))
    for turn in range(_MOST_ANSWERS):
        if (asked := question()) is None:
            return
        options = [[scene.by_id[n] for n in ids if n in scene.by_id] for ids in asked.options]
        yield partner.answer(options, target, scene, turn)
