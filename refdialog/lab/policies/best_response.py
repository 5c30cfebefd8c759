"""Each turn as a small game between the robot's plans and the partner's ways of answering."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np

from refdialog.lab.policies import games
from refdialog.lab.policies.baselines import confirm
from refdialog.posg import reward
from refdialog.posg.answers import Options, answer_likelihoods, as_options
from refdialog.posg.policy import MOST_QUESTIONS, Decision, Situation, Tactic
from refdialog.semantics.scales import Floats

_RANKS = ("0", "1", "2")  # the three likeliest objects; all others are one more state
_ASKING_ON = 1.6  # the cost of a plan that ends unsettled, to be taken up in the next game


@dataclass(frozen=True, eq=False)
class BestResponse:
    first_moves: list[Options]  # of each plan, over ranks. None are asked by the plan that acts
    values: Floats

    @classmethod
    @cache
    def solve(cls, most_doubt: float) -> "BestResponse":
        """A plan acts at once, or asks one question and then acts or asks on."""
        endings = np.full((len(_RANKS) + 1, len(_RANKS) + 1), -reward.mistake_cost(most_doubt))
        np.fill_diagonal(endings, 0)
        endings[-1] = -_ASKING_ON
        plans: list[tuple[Options, Floats]] = [((), np.stack([endings[0]] * 3))]
        for count in range(1, len(_RANKS) + 1):
            for options in map(as_options, combinations([[rank] for rank in _RANKS], count)):
                truthful = answer_likelihoods(options, _RANKS)
                # The partner may also answer with the next option, or agree to the first always.
                ways = np.stack(
                    [truthful, np.roll(truthful, 1, 0), truthful[:, [int(*options[0])] * 4]]
                )
                costs = reward.question_costs(count)[:, None]
                for chosen in product(endings, repeat=count + 1):
                    plans.append((options, (ways * (np.array(chosen) - costs)).sum(1)))
        values = np.stack([value for _, value in plans])
        ours, theirs = games.eliminate(values)
        return cls([plans[i][0] for i in ours], values[np.ix_(ours, theirs)])

    def __call__(self, situation: Situation) -> Iterator[Decision]:
        top = situation.ranked[: len(_RANKS)]
        p = [*map(situation.belief.probabilities.__getitem__, top), 0, 0][: len(_RANKS)]
        plan, _ = games.iterated_best_response(self.values, np.array([*p, 1 - sum(p)]))
        ranks = [int(rank) for option in self.first_moves[plan] for rank in option]
        if ranks and len(situation.asked) < MOST_QUESTIONS:
            names = sorted(top[rank] for rank in ranks if rank < len(top))
            yield Decision(Tactic.ASK, as_options([[name] for name in names]))
            yield from confirm(situation)
        yield situation.settle
