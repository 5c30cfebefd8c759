"""What to do about a belief: the best move by expected reward, two questions ahead."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from refdialog.posg import reward
from refdialog.posg.answers import Options, answer_likelihoods, as_options
from refdialog.posg.equations import after_own_act
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.scales import Floats
from refdialog.world.actions import Name

MOST_QUESTIONS = 7
MOST_OPTIONS = 3

_DEPTH = 2
_NAMED = 6  # the likeliest objects, which may be asked about one by one
_WORTH_NAMING = 0.03  # of the favourite's probability
_QUESTIONS_A_BIT = 0.6  # beyond the horizon
# An open question's answer leaves about this much still to ask, when it says anything new.
# One who has already tried to say where a thing is seldom does better the second time.
_AFTER_HELP, _HELPS, _HELPS_AGAIN = 0.7, 0.8, 0.25


class Tactic(Name):
    SETTLE = "settle"
    ASK = "ask"  # one option is a yes/no question, several are a choice, and none an open question
    REPORT_MISSING = "report_missing"


@dataclass(frozen=True)
class Decision:
    """To settle, the one option holds the referent."""

    tactic: Tactic
    options: Options = ()


@dataclass(frozen=True)
class Situation:
    belief: ReferentBelief
    most_doubt: float
    asked: Sequence[Options] = ()
    well_described: bool = False
    # The ways in which words divide the objects into groups. They are found only if needed.
    splits: Callable[[], Iterable[Options]] = tuple

    @cached_property
    def ranked(self) -> list[str]:
        return self.belief.ranked()

    @property
    def settle(self) -> Decision:
        return Decision(Tactic.SETTLE, as_options([self.ranked[:1]]))

    def questions(self) -> list[Options]:
        """Those worth weighing. None is asked more than twice."""
        p = self.belief.probabilities
        top = [
            name for name in self.ranked[:_NAMED] if p[name] >= _WORTH_NAMING * p[self.ranked[0]]
        ]
        subsets = [*combinations(top, 1), *combinations(top[:3], 2), top[:3], top[1:4], top[3:]]
        named = [as_options([[name] for name in sorted(subset)]) for subset in subsets if subset]
        found = dict.fromkeys([*named, *self.splits()])
        return [options for options in found if self.asked.count(options) < 2]


# The best move comes first. The speaker makes the first that it has words for, or gives up.
Policy = Callable[[Situation], Iterable[Decision]]


def lookahead(situation: Situation) -> list[Decision]:
    belief, most_doubt = situation.belief, situation.most_doubt
    if not situation.ranked:
        return [Decision(Tactic.REPORT_MISSING)]
    doubt, costs = belief.doubt(belief.best), {}
    if doubt <= most_doubt:
        costs[situation.settle] = reward.mistake_cost(most_doubt) * doubt
    if belief.absent > 0.5:
        costs[Decision(Tactic.REPORT_MISSING)] = reward.FALSELY_MISSING * (1 - belief.absent)
    if min(costs.values(), default=np.inf) > 1 and len(situation.asked) < MOST_QUESTIONS:
        costs |= _question_costs(situation)
    return sorted(costs, key=lambda decision: round(costs[decision], 6))


class _Lumps(NamedTuple):
    """Objects that no question parts rise and fall together. The last lump is "absent"."""

    examples: list[str]  # one object of each
    p: Floats
    best_share: Floats  # that of its likeliest object
    entropy: Floats  # within it

    @classmethod
    def of(cls, belief: ReferentBelief, questions: Sequence[Options]) -> "_Lumps":
        options_of: dict[str, int] = defaultdict(int)  # a bit for each option that names it
        for bit, option in enumerate({option for options in questions for option in options}):
            for name in option:
                options_of[name] |= 1 << bit
        members = defaultdict(list)
        for name in belief.probabilities:
            members[options_of[name]].append(name)
        figures = []
        for names in members.values():
            p = np.array([belief.probabilities[name] for name in names])
            shares = p / max(total := p.sum(), 1e-300)
            figures.append((total, shares.max(), _entropy(shares)))
        columns = np.transpose([*figures, (belief.absent, 0, 0)])
        return cls([names[0] for names in members.values()], *columns)


def _question_costs(situation: Situation) -> dict[Decision, float]:
    questions = situation.questions()
    lumps = _Lumps.of(situation.belief, questions)
    likelihoods = np.zeros((len(questions), MOST_OPTIONS + 1, len(lumps.p)))
    prices = np.zeros(likelihoods.shape[:2])
    for index, options in enumerate(questions):
        likelihoods[index, : len(options) + 1] = answer_likelihoods(options, lumps.examples)
        prices[index, : len(options) + 1] = reward.question_costs(len(options))
    mistake = reward.mistake_cost(situation.most_doubt)

    def of_stopping(beliefs: Floats) -> Floats:
        doubt, present = 1 - (beliefs * lumps.best_share).max(-1), 1 - beliefs[..., -1]
        acting = np.where(doubt <= situation.most_doubt, mistake * doubt, np.inf)
        return np.minimum(acting, reward.FALSELY_MISSING * present)

    def beyond_horizon(beliefs: Floats) -> Floats:
        return 1.1 + _QUESTIONS_A_BIT * (_entropy(beliefs) + beliefs @ lumps.entropy)

    def of_asking(beliefs: Floats, depth: int) -> Floats:
        """[..., questions]"""
        after, chance = after_own_act(beliefs[..., None, None, :], likelihoods)
        going_on = of_asking(after, depth - 1).min(-1) if depth > 1 else beyond_horizon(after)
        return (chance * (prices + np.minimum(of_stopping(after), going_on))).sum(-1)

    expected = of_asking(lumps.p, _DEPTH).tolist() if questions else []
    costs = {
        Decision(Tactic.ASK, options): cost
        + reward.REPETITION * [*situation.asked, *situation.asked[-1:]].count(options)
        for options, cost in zip(questions, expected, strict=True)
    }
    if () not in situation.asked:
        otherwise = min(expected, default=0.0)
        helps = _HELPS_AGAIN if situation.well_described or situation.asked else _HELPS
        costs[Decision(Tactic.ASK)] = (
            reward.OPEN_QUESTION + helps * _AFTER_HELP + (1 - helps) * otherwise
        )
    return costs


def _entropy(beliefs: Floats) -> Floats:
    return -(beliefs * np.log2(beliefs + 1e-300)).sum(-1)
