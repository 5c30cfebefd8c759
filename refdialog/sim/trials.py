"""Random scenarios: a kitchen of look-alikes, and a partner who wants some of them moved."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import yaml

from refdialog.sim.partner import where
from refdialog.sim.random_kitchen import random_kitchen
from refdialog.sim.scenario import ITS_NAME
from refdialog.sim.skills import GRIPPER
from refdialog.world.scene import Scene, SceneObject
from refdialog.world.scene_file import to_dict

_REQUESTS_A_KITCHEN = 5
_FETCHES = ("Get {}", "Could you bring me {}?", "I need {}", "Pass me {}, please")
_MOVES = ("Put {} {}", "Could you put {} {}?")
_FETCHING, _VAGUE = 0.6, 0.3  # shares of requests; a vague one names only the kind


def write_trials(folder: Path, requests: int, seed: int) -> list[Path]:
    """Scenario files with this many requests in all, each for a different object."""
    paths = []
    for number, done in enumerate(range(0, requests, _REQUESTS_A_KITCHEN), start=1):
        rng, name = Random(f"{seed} {number}"), f"trial_{number}"
        kitchen = random_kitchen(rng)
        targets = rng.sample(kitchen.objects, min(_REQUESTS_A_KITCHEN, requests - done))
        scenario = {
            "kitchen": f"{name}_kitchen.yaml",
            "map": f"{name}_map.yaml",
            "partner": [_request(t, targets[:n], kitchen, rng) for n, t in enumerate(targets)],
        }
        for file, content in (
            (scenario["kitchen"], to_dict(kitchen)),
            (scenario["map"], to_dict(replace(kitchen, objects=()))),
            (f"{name}.yaml", scenario),
        ):
            text = yaml.safe_dump(content, sort_keys=False, default_flow_style=None, width=200)
            (folder / str(file)).write_text(text, encoding="utf-8")
        paths.append(folder / f"{name}.yaml")
    return paths


def _request(
    target: SceneObject, earlier: Sequence[SceneObject], kitchen: Scene, rng: Random
) -> dict[str, Any]:
    # A bare "the mug" would mean one in view, and after another mug, that one.
    misleads = kitchen.place(str(target.place)).closed or target.kind in {t.kind for t in earlier}
    phrase = f"the {target.kind}" if rng.random() < _VAGUE and not misleads else ITS_NAME
    if rng.random() < _FETCHING:
        place, words = GRIPPER, rng.choice(_FETCHES).format(phrase)
    else:
        place = "cupboard" if target.place == "counter" else "counter"
        words = rng.choice(_MOVES).format(phrase, where(place, kitchen))
    return {"say": words, "goal": {"object": target.id, "place": place}}
