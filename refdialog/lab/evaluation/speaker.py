"""The speaker's figures. Most ask whether a separate judge picks out what was meant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

import torch
from tqdm import tqdm

from refdialog.lab import judge
from refdialog.lab.baseline_speakers import OneTerm, Sampling
from refdialog.lab.corpora import cic, scalise
from refdialog.lab.evaluation import attributes, instructions
from refdialog.lab.evaluation.sampling import sample
from refdialog.lab.evaluation.table import Table
from refdialog.lab.generate.kitchen_scenes import kitchen
from refdialog.lab.training.color_speaker import namings_in_context, perplexity
from refdialog.lab.training.loop import scaled
from refdialog.listener.listener import Listener
from refdialog.speaker.describer import Describer
from refdialog.speaker.models import SpeakerModels
from refdialog.speaker.speaker import Speaker
from refdialog.world.scene import Scene

COLORS, BLOCKS, ALL_BLOCKS, KITCHENS = "colours", "blocks", "every block", "kitchens"
OURS, PEOPLE, OWN_LISTENER = "ours", "people", "ours, to the robot's listener"
_STRATEGIES = {"literal": "S0", "rgc": "RGC", "rsa": "RSA+", "conservative": "CB(2)"}
_SAMPLES = (1, 3, 10, 30, 100, 1000)
_LEAST_CASES = 60
_KITCHENS = 50
_SAMPLED_KITCHENS = 15


class Task(NamedTuple):
    """`scene` is as the speaker has it, and `heard_in` as the listener does."""

    scene: Scene
    heard_in: Scene
    target: str


@dataclass(frozen=True)
class Score:
    understood: float
    words: float


@dataclass(frozen=True)
class Figures:
    perplexity: float
    perplexity_with_history: float
    communication: dict[str, dict[str, Score]]  # by setting, then speaker
    sampling: dict[str, Score]
    selection: attributes.Agreement
    selection_with_habits: attributes.Agreement
    plans: dict[str, dict[str, instructions.Followed]]


def evaluate(data: Path, share: float = 1.0) -> Figures:
    """`share` of the things to be described, for a quicker estimate."""
    dev, models = cic.load(data, "dev"), SpeakerModels.load(torch.device("cpu"))
    namings = namings_in_context(dev)
    rounds = sample([r for r in judge.split_games(dev)[1] if r.description], share, _LEAST_CASES)
    rng, blocks = Random(0), scalise.load(data)
    kitchens = [kitchen(rng) for _ in range(scaled(_KITCHENS, share))]
    tables = list(map(judge.from_other_side, dict.fromkeys(block.scene for block in blocks)))
    blocks = sample(blocks, share, _LEAST_CASES)
    colors = [Task(scene := r.scene(), scene, r.target_id) for r in rounds]
    # The robot takes the place of the person who wrote the instruction.
    asked = [Task(judge.from_other_side(b.scene), b.scene, b.target) for b in blocks]
    communication = {
        COLORS: _side_by_side(colors, [r.description for r in rounds]),
        BLOCKS: _side_by_side(asked, [block.text for block in blocks]),
        ALL_BLOCKS: _side_by_side(sample(_every_object(tables), share, _LEAST_CASES)),
        KITCHENS: _side_by_side(_every_object(kitchens)),
    }
    return Figures(
        perplexity(models, [replace(naming, history=()) for naming in namings]),
        perplexity(models, namings),
        communication,
        _sampling(_every_object(kitchens[: scaled(_SAMPLED_KITCHENS, share)]), rng),
        attributes.evaluate(data, with_habits=False),
        attributes.evaluate(data, with_habits=True),
        instructions.evaluate(data, share),
    )


def _every_object(scenes: Sequence[Scene]) -> list[Task]:
    return [Task(s, judge.from_other_side(s), name) for s in scenes for name in s.by_id]


def _side_by_side(tasks: Sequence[Task], peoples: Sequence[str] = ()) -> dict[str, Score]:
    said = {PEOPLE: peoples} if peoples else {}
    for strategy, name in _STRATEGIES.items():
        said[name] = _say(tasks, partial(OneTerm, strategy=strategy))
    said[OURS] = _say(tasks, Speaker(device="cpu").describer)
    listener = judge.load_judge()
    scores = {name: _score(tasks, texts, listener) for name, texts in said.items()}
    return scores | {OWN_LISTENER: _score(tasks, said[OURS], Listener("cpu"))}


def _sampling(tasks: Sequence[Task], rng: Random) -> dict[str, Score]:
    said = {str(n): _say(tasks, partial(Sampling, samples=n, rng=rng)) for n in _SAMPLES}
    said["beam search"] = _say(tasks, Speaker(device="cpu").describer)
    return {name: _score(tasks, texts, judge.load_judge()) for name, texts in said.items()}


def _say(tasks: Sequence[Task], describer: Callable[[Scene], Describer]) -> Sequence[str]:
    describer_for = lru_cache(maxsize=16)(describer)
    return [describer_for(t.scene).describe(t.target).text for t in tqdm(tasks, leave=False)]


def _score(tasks: Sequence[Task], texts: Sequence[str], listener: Listener) -> Score:
    @cache
    def is_understood(task: Task, text: str) -> bool:
        return listener.ground(text, task.heard_in).best == task.target

    return Score(mean(map(is_understood, tasks, texts)), mean(len(text.split()) for text in texts))


def tables(figures: Figures) -> list[Table]:
    def cell(score: Score | None) -> str:
        return f"{score.understood:.1%} ({score.words:.1f})" if score else ""

    def agreement(found: attributes.Agreement) -> list[str]:
        return [f"{found.exact:.1%}", f"{found.dice:.3f}"]

    settings = figures.communication
    return [
        Table(
            "How often the judge picks the target (mean words)",
            ["speaker", *settings],
            [[name, *(cell(s.get(name)) for s in settings.values())] for name in settings[COLORS]],
        ),
        Table(
            "Sampling and reranking, in made-up kitchens",
            ["samples", *figures.sampling],
            [["understood (words)", *map(cell, figures.sampling.values())]],
        ),
        Table(
            "The learned colour speaker on Colors in Context dev",
            ["speaker", "perplexity"],
            [
                ["learned", f"{figures.perplexity:.2f}"],
                ["learned, with the partner's history", f"{figures.perplexity_with_history:.2f}"],
            ],
        ),
        Table(
            "Choosing attributes on TUNA",
            ["speaker", "exact match", "attribute Dice"],
            [
                ["Monroe & Potts (2015)", "25.3%", "0.703"],
                ["learned RSA", *agreement(figures.selection)],
                [
                    "learned RSA, with each person's habits",
                    *agreement(figures.selection_with_habits),
                ],
            ],
        ),
        Table(
            "Plans recovered whole from an instruction",
            ["plans", "speaker", "base listener", "pragmatic listener", "words"],
            [
                [setting, name, f"{found.base:.1%}", f"{found.pragmatic:.1%}", f"{found.words:.1f}"]
                for setting, speakers in figures.plans.items()
                for name, found in speakers.items()
            ],
        ),
    ]
