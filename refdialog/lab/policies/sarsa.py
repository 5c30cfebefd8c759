"""The paper's linear Q over beliefs, learned by SARSA with reward shaping."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from refdialog.posg import reward
from refdialog.posg.answers import answer_likelihoods
from refdialog.posg.policy import MOST_OPTIONS, MOST_QUESTIONS, Decision, Situation, Tactic
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.scales import Floats

_EPISODES = 6000
_MOST_PASSES = 60
_LEARNING_RATE = 0.05
_EXPLORATION = 0.1
_SHAPING = 2.0
# What a state is to a move: the favourite or another object, inside its options or outside.
_ROLES = 4


@dataclass(frozen=True, eq=False)
class LinearQ:
    theta: Floats

    def __call__(self, situation: Situation) -> list[Decision]:
        return sorted(_moves(situation), key=lambda move: -self.value(situation, move))

    def value(self, situation: Situation, move: Decision) -> float:
        """Q(b, a) = Σ b(s) θᵀφ(s, a)."""
        return float(self.theta @ expected_features(situation, move))


def expected_features(situation: Situation, move: Decision) -> Floats:
    """Σ b(s) φ(s, a), where φ marks the sort of move and the state's role in it."""
    belief, best = situation.belief, situation.ranked[0]
    inside = sum(belief.probabilities[name] for option in move.options for name in option)
    favourite = belief.probabilities[best]
    favourite_in = favourite * any(best in option for option in move.options)
    favourite_out = favourite - favourite_in
    features = np.zeros((MOST_OPTIONS + 1, _ROLES))
    row = len(move.options) if move.tactic is Tactic.ASK else 0
    features[row] = favourite_in, inside - favourite_in, favourite_out, 1 - inside - favourite_out
    return features.ravel()


def train(openings: Sequence[ReferentBelief], most_doubt: float, seed: int = 0) -> LinearQ:
    """On dialogues that start from these beliefs, with a partner who follows the answer model."""
    rng, policy = Random(seed), LinearQ(np.zeros((MOST_OPTIONS + 1) * _ROLES))
    episodes = min(_EPISODES, _MOST_PASSES * len(openings))
    for episode in range(episodes):
        rate = _LEARNING_RATE * (1 - episode / episodes)
        for features, target in _experience(
            policy, Situation(rng.choice(openings), most_doubt), rng
        ):
            policy.theta[:] += rate * features * (target - policy.theta @ features)
    return policy


def _experience(policy: LinearQ, now: Situation, rng: Random) -> Iterator[tuple[Floats, float]]:
    """Each step's features, and its shaped reward plus Q(b', a')."""

    def choose(situation: Situation) -> Decision:
        moves = policy(situation)
        return rng.choice(moves) if rng.random() < _EXPLORATION else moves[0]

    def potential(situation: Situation) -> float:
        return -_SHAPING * situation.belief.doubt(situation.ranked[0])

    move = choose(now)
    while move.tactic is Tactic.ASK:
        p = now.belief.probabilities
        likelihoods = answer_likelihoods(move.options, list(p))
        chances = likelihoods @ [*p.values(), now.belief.absent]
        (heard,) = rng.choices(range(len(chances)), chances.tolist())
        belief = now.belief.observing(likelihoods[heard])
        after = Situation(belief, now.most_doubt, [*now.asked, move.options])
        following, cost = choose(after), reward.question_costs(len(move.options))[heard]
        shaped = potential(after) - potential(now) - cost
        yield expected_features(now, move), shaped + policy.value(after, following)
        now, move = after, following
    loss = reward.mistake_cost(now.most_doubt) * now.belief.doubt(now.ranked[0])
    yield expected_features(now, move), -loss - potential(now)


def _moves(situation: Situation) -> list[Decision]:
    questions = situation.questions() if len(situation.asked) < MOST_QUESTIONS else []
    return [situation.settle, *(Decision(Tactic.ASK, options) for options in questions)]
