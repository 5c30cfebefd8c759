"""Simple rules for when to ask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from refdialog.posg.answers import as_options
from refdialog.posg.policy import MOST_OPTIONS, MOST_QUESTIONS, Decision, Situation, Tactic


def never_ask(situation: Situation) -> Iterator[Decision]:
    yield situation.settle


def always_confirm(situation: Situation) -> Iterator[Decision]:
    if situation.settle.options not in situation.asked:
        yield from confirm(situation)
    yield situation.settle


@dataclass(frozen=True)
class Threshold:
    """Yes/no questions about the favourite, until it is this likely."""

    sure: float

    def __call__(self, situation: Situation) -> Iterator[Decision]:
        if situation.belief.doubt(situation.belief.best) > 1 - self.sure:
            yield from confirm(situation)
        yield situation.settle


@dataclass(frozen=True)
class Conformal:
    """KnowNo (Ren et al. 2023): act on a prediction set of one, or else offer the set."""

    least: float  # the probability that puts an object in the set

    @classmethod
    def calibrated(cls, of_targets: Sequence[float], miss_rate: float) -> "Conformal":
        """From the probabilities that the true targets got, on other requests."""
        level = min(np.ceil((len(of_targets) + 1) * (1 - miss_rate)) / len(of_targets), 1)
        return cls(1 - float(np.quantile(1 - np.array(of_targets), level, method="higher")))

    def __call__(self, situation: Situation) -> Iterator[Decision]:
        p, best = situation.belief.probabilities, situation.settle.options[0]
        in_set = [name for name in situation.ranked if p[name] >= self.least]
        was_chosen = bool(situation.asked) and best in situation.asked[-1]
        if not was_chosen and len(situation.asked) < MOST_QUESTIONS:
            for count in range(min(len(in_set), MOST_OPTIONS), 1, -1):
                yield Decision(Tactic.ASK, as_options([[name] for name in sorted(in_set[:count])]))
            if len(in_set) != 1:
                yield from confirm(situation)
        yield situation.settle


def confirm(situation: Situation) -> Iterator[Decision]:
    """The favourite, or where no words pick it out, the next ones."""
    if len(situation.asked) < MOST_QUESTIONS:
        for name in situation.ranked[:MOST_OPTIONS]:
            yield Decision(Tactic.ASK, as_options([[name]]))
