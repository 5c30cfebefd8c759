"""Whether the listener notices that the thing described has been taken away."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from numpy.typing import ArrayLike
from tqdm import tqdm

from refdialog.lab.corpora import alfred, cic
from refdialog.lab.corpora.xkcd import Namings
from refdialog.listener.listener import Listener
from refdialog.semantics.xkcd_model import basic_terms, hsv_from_rgb, load_xkcd_model
from refdialog.world.scene import Scene, SceneObject

_KITCHEN_KINDS = ("bowl", "box", "fork", "jar", "kettle", "knife", "mug", "pan", "plate", "spoon")
_KITCHENS = 2000
_OBJECTS = 8

Case = tuple[str, Scene, Scene]  # the words, the scene without their target, and the scene with it


@dataclass(frozen=True)
class Absence:
    """How often `absent` is above a half, with the target taken away and with it there."""

    cases: int
    flagged: float
    false_alarms: float


def measure(listener: Listener, cases: Sequence[Case]) -> Absence:
    verdicts = [
        [listener.ground(text, scene).absent > 0.5 for scene in scenes]
        for text, *scenes in tqdm(cases, "absence", leave=False)
    ]
    flagged, false_alarms = np.mean(verdicts, axis=0).tolist()
    return Absence(len(cases), flagged, false_alarms)


def color_cases(rounds: Sequence[cic.Round]) -> list[Case]:
    """The rounds whose target has a basic colour that neither distractor has."""
    names = _basic_colors([game_round.rgb for game_round in rounds]).tolist()
    return [
        (game_round.description, game_round.scene(with_target=False), game_round.scene())
        for game_round, (target, *others) in zip(rounds, names, strict=True)
        if game_round.description and target not in others
    ]


def kind_cases(pickups: Sequence[alfred.Step]) -> list[Case]:
    """The target goes, and with it any kind that shares a word with it: both sorts of knife."""
    return [
        (
            step.text,
            alfred.kind_scene(
                k for k in step.present if set(k.split()).isdisjoint(step.kind.split())
            ),
            alfred.kind_scene(step.present),
        )
        for step in pickups
    ]


def kitchen_cases(namings: Namings) -> list[Case]:
    """Random things in the survey's colours. The words for a colour are its namer's own."""
    rng, basic, cases = Random(0), _basic_colors(namings.rgb), []
    for _ in range(_KITCHENS):
        rows = rng.sample(range(len(namings.labels)), _OBJECTS)
        kinds = rng.choices(_KITCHEN_KINDS, k=_OBJECTS)
        target, *others = (
            SceneObject(str(row), kind, tuple(namings.rgb[row].tolist()))
            for row, kind in zip(rows, kinds, strict=True)
        )
        others = [t for t in others if t.kind != target.kind or basic[int(t.id)] != basic[rows[0]]]
        text = f"get the {namings.terms[namings.labels[rows[0]]]} {target.kind}"
        cases.append((text, Scene(tuple(others)), Scene((*others, target))))
    return cases


def _basic_colors(rgb: ArrayLike) -> torch.Tensor:
    xkcd = load_xkcd_model(torch.device("cpu"))
    return basic_terms(xkcd.log_applicability(hsv_from_rgb(rgb)), xkcd.log_availability())
