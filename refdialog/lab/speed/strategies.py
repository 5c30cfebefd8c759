"""Colours to the paper's strategies, as arrays."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from refdialog.lab.corpora import cic
from refdialog.lab.evaluation.table import Table
from refdialog.lab.speed.timing import Timing, side_by_side
from refdialog.lab.training.strategies import LabelledRounds
from refdialog.pragmatics.color_speakers import STRATEGIES
from refdialog.semantics.device import CPU
from refdialog.speaker.models import SpeakerModels
from refdialog.speaker.speaker import Speaker
from refdialog.world.lexicon import load_lexicon

_COLORS = (3, 200)
_TURN = 50


@dataclass(frozen=True)
class Figures:
    one_context: dict[int, dict[str, Timing]]  # by the number of colours, then strategy
    rounds: int
    all_rounds: Timing


def measure(data: Path, calls: int = 1000, passes: int = 20) -> Figures:
    """Each call has new random colours. Each pass over the rounds starts from their sRGB."""
    rng = np.random.default_rng(0)
    speakers = {strategy: Speaker(strategy, "cpu").term_probabilities for strategy in STRATEGIES}
    one_context = {
        n: side_by_side(speakers, list(rng.uniform(0, 255, (_TURN + calls, n, 3))), _TURN)
        for n in _COLORS
    }
    models = SpeakerModels.load(CPU)
    dev = LabelledRounds.of(cic.load(data, "dev"), load_lexicon())
    (all_rounds,) = side_by_side(
        {"all": lambda rounds: rounds.perplexities(models.xkcd, models.speakers)},
        [dev] * (1 + passes),
    ).values()
    return Figures(one_context, len(dev.rounds), all_rounds)


def tables(figures: Figures) -> list[Table]:
    return [
        Table(
            "New colours to a distribution over all terms: median ms (99th percentile)",
            ["strategy", *(f"{n} colours" for n in figures.one_context)],
            [
                [s, *(str(timings[s]) for timings in figures.one_context.values())]
                for s in STRATEGIES
            ],
        ),
        Table(
            "All the paper's strategies and their mixture, on the labelled dev rounds",
            ["rounds", "median ms (99th percentile)"],
            [[f"{figures.rounds:,}", str(figures.all_rounds)]],
        ),
    ]
