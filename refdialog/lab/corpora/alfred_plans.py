"""ALFRED's kitchen plans as our own scenes and actions, with people's words for their steps."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from refdialog.lab.corpora import alfred
from refdialog.world.actions import Action, Verb
from refdialog.world.scene import Place, Scene, SceneObject, vec3

_PLACES = {
    "cabinet": "cabinet",
    "coffeemachine": "coffee machine",
    "countertop": "counter",
    "diningtable": "dining table",
    "drawer": "drawer",
    "fridge": "fridge",
    "garbagecan": "garbage can",
    "microwave": "microwave",
    "shelf": "shelf",
    "sidetable": "side table",
    "sinkbasin": "sink",
    "stoveburner": "stove",
}
_STANDING_BACK = np.array([1.0, 0, 0])  # metres


@dataclass(frozen=True)
class Plan:
    scene: Scene
    actions: list[Action]
    instructions: list[str]  # one from each person


def load(data: Path) -> list[Plan]:
    """From valid_seen, the plans that only take things and put them in places.

    Other steps, such as going and heating, are left out. The tidy form does not say which of
    several apples is meant, so one is drawn.
    """

    rng = Random(0)
    return alfred.read(data, "dev", lambda row: filter(None, [_plan(row, rng)]))


def _plan(row: dict[str, Any], rng: Random) -> Plan | None:
    scene = _scene(row["objects"])
    steps = [k for k, s in enumerate(row["plan"]) if s["action"] in ("PickupObject", "PutObject")]
    actions: list[Action] = []
    for name, *where in (row["plan"][k]["args"] for k in steps):
        taken = {action.target for action in actions}
        free = [t.id for t in scene.objects if t.id.split("_")[0] == name and t.id not in taken]
        if where and where[0] in _PLACES and actions:
            actions.append(Action(Verb.PUTDOWN, actions[-1].target, _PLACES[where[0]]))
        elif not where and free:
            actions.append(Action(Verb.PICKUP, rng.choice(free)))
        else:
            return None
    whole = (a["steps"] for a in row["annotations"] if len(a["steps"]) == len(row["plan"]))
    said = [" ".join(f"{words[k].strip(' .')}." for k in steps) for words in whole]
    return Plan(scene, actions, said)


def _scene(objects: list[list[Any]]) -> Scene:
    """ALFRED's y is up. The two stand on opposite sides of the room."""
    things = tuple(
        SceneObject(f"{name.lower()}_{k}", alfred.spaced(name), position=(z, -x, y))
        for k, (name, x, y, z) in enumerate(objects)
    )
    positions = np.array([thing.position for thing in things])
    reach = np.ptp(positions, axis=0) * (0.5, 0, 0) + _STANDING_BACK
    centre = (positions.min(axis=0) + positions.max(axis=0)) / 2
    places = tuple(map(Place, _PLACES.values()))
    return Scene(things, places, vec3(centre - reach), vec3(centre + reach))
