"""Requests made of the corpora. Each has a part to tune on, and one to measure on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from refdialog.lab.corpora import alfred, cic, scalise
from refdialog.world.scene import Scene

_OTHER_DESCRIPTIONS = 3


@dataclass(frozen=True)
class Round:
    scene: Scene
    target: str
    messages: tuple[str, ...]  # the opening, and then what the partner says when asked openly
    preamble: tuple[str, ...] = ()  # said first, and wanting no answer: "let's make tea"


@dataclass(frozen=True)
class Episode:
    """One partner's requests, in one dialogue."""

    rounds: tuple[Round, ...]
    tasks: Mapping[str, Any] | Path | None = None
    can_be_lifted: bool = True


def one_at_a_time(episodes: Sequence[Episode]) -> list[Episode]:
    """With a new dialogue for each request, which knows nothing of the partner."""
    return [replace(episode, rounds=(one,)) for episode in episodes for one in episode.rounds]


def color_games(data: Path, tuning: bool) -> list[Episode]:
    """Every other dev game. The listener has trained on the training games."""
    games = defaultdict(list)
    for said in cic.load(data, "dev"):
        if said.messages:
            games[said.game].append(said)
    return [
        Episode(tuple(map(_color_round, games[name])), can_be_lifted=False)
        for name in sorted(games)[not tuning :: 2]
    ]


def _color_round(said: cic.Round) -> Round:
    patches = (replace(t, id=f"{said.number}.{t.id}") for t in said.scene().objects)
    return Round(Scene(tuple(patches)), f"{said.number}.{said.target_id}", said.messages)


def blocks(data: Path, tuning: bool) -> list[Episode]:
    """Every other scene. Asked openly, the partner borrows other people's words for the block."""
    instructions, rng = scalise.load(data), Random(0)
    scenes = sorted({said.scene_number for said in instructions})[not tuning :: 2]
    texts = defaultdict(list)
    for said in instructions:
        texts[said.scene_number, said.target].append(said.text)
    episodes = []
    for said in (s for scene in scenes for s in instructions if s.scene_number == scene):
        others = [text for text in texts[said.scene_number, said.target] if text != said.text]
        messages = (said.text, *rng.sample(others, _OTHER_DESCRIPTIONS))
        episodes.append(Episode((Round(said.scene, said.target, messages),)))
    return episodes


def household_plans(data: Path, tuning: bool) -> list[Episode]:
    """One person's pick-up sentences for one ALFRED plan, over one object of each kind present."""
    episodes = []
    for steps in alfred.load_accounts(data, "train" if tuning else "dev"):
        if pickups := alfred.pickups(steps):
            scene = alfred.kind_scene(pickups[0].present)
            episodes.append(Episode(tuple(Round(scene, s.kind, (s.text,)) for s in pickups)))
    return episodes
