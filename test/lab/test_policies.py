from itertools import product

import numpy as np
import pytest

from refdialog.lab.policies import games, sarsa
from refdialog.lab.policies.baselines import Conformal
from refdialog.lab.policies.best_response import BestResponse
from refdialog.posg.policy import Situation, Tactic
from refdialog.posg.referents import ReferentBelief


def test_a_policy_that_only_a_mixture_beats_is_pruned():
    assert games.undominated(np.array([[1, 0], [0.4, 0.4], [0, 1], [0.6, 0.6], [1, 0]])) == [
        0,
        2,
        3,
    ]


def signalling_game():
    """Two things and two words. The second word costs a little. Rows are the hearer's policies."""
    codes = list(product(range(2), repeat=2))
    return np.array(
        [
            [
                [(guess[word[thing]] == thing) - 0.1 * word[thing] for thing in (0, 1)]
                for word in codes
            ]
            for guess in codes
        ]
    )


@pytest.mark.parametrize("seed", range(5))
def test_pruning_keeps_the_best_joint_policy_for_every_belief(seed):
    rng = np.random.default_rng(seed)
    values = rng.random((12, 3, 2)) if seed else signalling_game()
    ours, theirs = games.eliminate(values)
    assert seed == 0 or len(ours) < len(values)
    for p in np.linspace(0, 1, 21):
        kept = values[np.ix_(ours, theirs)] @ [p, 1 - p]
        assert kept.max() == pytest.approx((values @ [p, 1 - p]).max())


def test_best_responses_end_where_neither_would_change():
    values, belief = signalling_game(), np.array([0.7, 0.3])
    for first in range(4):
        game = np.roll(values, -first, axis=1)
        ours, theirs = games.iterated_best_response(game, belief)
        expected = game @ belief
        assert expected[ours, theirs] == expected[ours].max() == expected[:, theirs].max()


def two_way(p):
    return ReferentBelief({"a": p, "b": 1 - p}, 0.0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: sarsa.train([two_way(p) for p in np.linspace(0.5, 1, 50)], 0.065),
        lambda: BestResponse.solve(0.065),
    ],
)
def test_the_learned_and_the_solved_policy_ask_only_when_in_doubt(make):
    policy = make()
    first = [next(iter(policy(Situation(two_way(p), 0.065)))).tactic for p in (0.55, 0.8, 0.995)]
    assert first == [Tactic.ASK, Tactic.ASK, Tactic.SETTLE]


def test_conformal_sets_cover_as_promised():
    calibration, fresh = np.random.default_rng(0).random((2, 5000))
    assert np.mean(fresh >= Conformal.calibrated(calibration, 0.1).least) == pytest.approx(
        0.9, abs=0.02
    )
