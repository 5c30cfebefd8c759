"""How often a request that is spoken in a noisy kitchen gets done, beside the same one typed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from refdialog.dialogue import Dialogue
from refdialog.lab.evaluation.table import Table
from refdialog.lab.speech.partner import Hearing, Outcome, converse, takes_another
from refdialog.lab.speech.requests import SNRS, Request, for_missing_things, spoken_requests
from refdialog.lab.speech.takes import Transcripts
from refdialog.semantics.words import color_words


@dataclass(frozen=True)
class Score:
    done: float
    wrong: float
    at_once: float  # done after the partner's first line
    lines: float

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Score":
        rows = ((o.done, o.wrong, o.done and o.lines == 1, o.lines) for o in outcomes)
        return cls(*(float(mean(column)) for column in zip(*rows, strict=True)))


@dataclass(frozen=True)
class Figures:
    requests: int
    overall: dict[str, Score]  # by what the robot is given
    by_snr: dict[str, dict[int, Score]]
    word_errors: dict[int, float]
    for_missing: int  # requests, made again where the thing is not there
    others_taken: dict[str, int]


def evaluate(data: Path, tuning: bool = False) -> Figures:
    """`tuning` measures on the requests that the listener's rules were chosen on."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    requests, heard = spoken_requests(data, tuning), Transcripts(cache / "refdialog")
    parts = {snr: [one for one in requests if one.take.snr == snr] for snr in SNRS}
    in_vain = for_missing_things(requests)
    overall, by_snr, taken = {}, {}, {}
    for name, hearing in hearings(heard).items():
        outcomes = {
            snr: [converse(_dialogue(one), one, hearing) for one in part]
            for snr, part in parts.items()
        }
        overall[name] = Score.of([outcome for part in outcomes.values() for outcome in part])
        by_snr[name] = {snr: Score.of(part) for snr, part in outcomes.items()}
        taken[name] = sum(takes_another(_dialogue(one), one, hearing) for one in in_vain)
    word_errors = {snr: _word_error_rate(part, heard) for snr, part in parts.items()}
    return Figures(len(requests), overall, by_snr, word_errors, len(in_vain), taken)


def hearings(heard: Transcripts) -> dict[str, Hearing]:
    return {
        "clean text": lambda take: take.text,
        "best transcript": lambda take: heard[take][0].text,
        "N-best": lambda take: [(one.text, one.confidence) for one in heard[take]],
    }


def tables(figures: Figures) -> list[Table]:
    return [
        Table(
            f"{figures.requests} spoken requests",
            ["the robot is given", "done", "wrong", "done at once", "lines a request"],
            [
                [name, f"{s.done:.1%}", f"{s.wrong:.1%}", f"{s.at_once:.1%}", f"{s.lines:.2f}"]
                for name, s in figures.overall.items()
            ],
        ),
        Table(
            f"{figures.for_missing} requests for things that are not there",
            ["the robot is given", "takes something else"],
            [[name, str(count)] for name, count in figures.others_taken.items()],
        ),
        Table(
            "Done, by signal-to-noise ratio",
            ["ratio", "word errors", *figures.by_snr],
            [
                [
                    f"{snr} dB",
                    f"{errors:.1%}",
                    *(f"{scores[snr].done:.1%}" for scores in figures.by_snr.values()),
                ]
                for snr, errors in figures.word_errors.items()
            ],
        ),
    ]


def _dialogue(request: Request) -> Dialogue:
    return Dialogue(request.scene, device="cpu")


def _edits(said: Sequence[str], heard: Sequence[str]) -> int:
    costs = list(range(len(heard) + 1))
    for word in said:
        above, costs = costs, [costs[0] + 1]
        for index, other in enumerate(heard):
            costs.append(min(above[index] + (word != other), above[index + 1] + 1, costs[-1] + 1))
    return costs[-1]


def _word_error_rate(requests: Sequence[Request], heard: Transcripts) -> float:
    pairs = [(color_words(r.take.text), color_words(heard[r.take][0].text)) for r in requests]
    return sum(_edits(*pair) for pair in pairs) / sum(len(said) for said, _ in pairs)
