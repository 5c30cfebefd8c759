"""Our figures beside those of McMahan & Stone (2020)."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean

from torch import Tensor

from refdialog.lab.corpora import cic, xkcd
from refdialog.lab.evaluation.table import Table
from refdialog.lab.training import xkcd_model as train_xkcd
from refdialog.lab.training.strategies import LabelledRounds
from refdialog.pragmatics.color_speakers import MIXED_SPEAKERS, load_strategy_fit
from refdialog.semantics.device import CPU
from refdialog.semantics.xkcd_model import load_xkcd_model
from refdialog.speaker.models import SpeakerModels
from refdialog.world.lexicon import load_lexicon

PAPER_XKCD_PERPLEXITY = 12.16  # of the authors' released model
PAPER_PERPLEXITY = {
    "literal": {"train": 15.50, "dev": 14.88},
    "rgc": {"train": 16.15, "dev": 15.03},
    "rsa": {"train": 14.62, "dev": 14.05},
    "conservative": {"train": 14.14, "dev": 13.50},
    "very_conservative": {"train": 20.76, "dev": 18.83},
    "mixture": {"train": 13.47, "dev": 12.75},
}
PAPER_MIXTURE = {
    "rgc": 0.33,
    "rsa": 0.46,
    "very_conservative": 0.19,
    "frequency": 0.006,
    "uniform": 0.004,
}
_RGC_ZERO = "rgc_zero"
_PAPER_NAMES = {
    "literal": "S0",
    "rgc": "RGC",
    "rsa": "RSA+",
    "conservative": "CB(2)",
    "very_conservative": "CB(15)",
    _RGC_ZERO: "RGC = 0",
}


@dataclass(frozen=True)
class Outcome:
    rounds: int
    matcher_success: float


@dataclass(frozen=True)
class Figures:
    xkcd_dev_perplexity: float
    perplexity: dict[str, dict[str, float]]  # by strategy, then split
    mixture_weights: dict[str, float]
    outcomes: dict[str, dict[str, Outcome]]  # by the best-explaining strategy, then condition


def evaluate(data: Path) -> Figures:
    model, lexicon, fit = load_xkcd_model(CPU), load_lexicon(), load_strategy_fit()
    speakers = SpeakerModels.load(CPU).speakers
    namings = train_xkcd.Examples.of(xkcd.load(data, "dev", lexicon.terms), CPU)
    splits = {s: LabelledRounds.of(cic.load(data, s), lexicon) for s in ("train", "dev")}
    scores = {split: rounds.perplexities(model, speakers) for split, rounds in splits.items()}
    reasoned = splits["dev"].said(model, partial(speakers.unsmoothed, MIXED_SPEAKERS))
    return Figures(
        train_xkcd.perplexity(model, namings),
        {name: {split: scores[split][name] for split in splits} for name in PAPER_PERPLEXITY},
        fit.mixture,
        _outcomes(splits["dev"], reasoned),
    )


def _outcomes(labelled: LabelledRounds, reasoned: Tensor) -> dict[str, dict[str, Outcome]]:
    likeliest = reasoned.argmax(0).tolist()
    ruled_out = (reasoned[MIXED_SPEAKERS.index("rgc")] == 0).tolist()
    results = defaultdict(list)
    for game_round, best, zero in zip(labelled.rounds, likeliest, ruled_out, strict=True):
        winner = _RGC_ZERO if zero else MIXED_SPEAKERS[best]
        results[winner, game_round.condition].append(float(game_round.correct))
    return {
        winner: {
            condition: Outcome(len(clicks), mean(clicks))
            for condition in cic.CONDITIONS
            if (clicks := results[winner, condition])
        }
        for winner in (*MIXED_SPEAKERS, _RGC_ZERO)
    }


def tables(figures: Figures) -> list[Table]:
    def name(strategy: str) -> str:
        return _PAPER_NAMES.get(strategy, strategy)

    def cell(outcome: Outcome | None) -> str:
        return f"{outcome.matcher_success:.2%} ({outcome.rounds})" if outcome else "none"

    return [
        Table(
            "XKCD colour naming",
            ["measure", "ours", "authors' model"],
            [["dev perplexity", f"{figures.xkcd_dev_perplexity:.2f}", f"{PAPER_XKCD_PERPLEXITY}"]],
        ),
        Table(
            "Table 1: perplexity on Colors in Context",
            ["speaker", "train", "paper", "dev", "paper"],
            [
                [name(strategy)]
                + [f"{p:.2f}" for s in ours for p in (ours[s], PAPER_PERPLEXITY[strategy][s])]
                for strategy, ours in figures.perplexity.items()
            ],
        ),
        Table(
            "Table 2: mixture weights",
            ["component", "ours", "paper"],
            [
                [name(component), f"{weight:.3f}", f"{PAPER_MIXTURE[component]}"]
                for component, weight in figures.mixture_weights.items()
            ],
        ),
        Table(
            "Table 3: matcher success (rounds) on dev, by the speaker that best explains the words",
            ["speaker", *cic.CONDITIONS],
            [
                [name(winner), *(cell(row.get(condition)) for condition in cic.CONDITIONS)]
                for winner, row in figures.outcomes.items()
            ],
        ),
    ]
