from itertools import product
from random import Random
from string import ascii_lowercase

import pytest
from support import scene_of, thing

from refdialog import Dialogue
from refdialog.lab.benchmark.play import answer
from refdialog.posg.answers import as_options
from refdialog.posg.policy import Situation, Tactic, lookahead
from refdialog.posg.referents import ReferentBelief
from refdialog.posg.reward import ErrorBudget

LIMIT = ErrorBudget(0.02).most_doubt


def best_move(*probabilities, splits=(), well_described=False):
    belief = ReferentBelief(
        dict(zip(ascii_lowercase, probabilities, strict=False)), 1 - sum(probabilities)
    )
    move = lookahead(Situation(belief, LIMIT, (), well_described, lambda: map(as_options, splits)))[
        0
    ]
    return move.tactic, ["".join(sorted(option)) for option in move.options]


@pytest.mark.parametrize(
    ("probabilities", "move"),
    [
        ((0.98, 0.02), (Tactic.SETTLE, ["a"])),
        ((0.85, 0.15), (Tactic.ASK, ["a"])),
        ((0.5, 0.5), (Tactic.ASK, ["a", "b"])),
        ((0.34, 0.33, 0.33), (Tactic.ASK, ["a", "b", "c"])),
        ((0.01, 0.01), (Tactic.REPORT_MISSING, [])),
    ],
)
def test_the_move_suits_the_doubt(probabilities, move):
    assert best_move(*probabilities) == move


def test_among_many_it_asks_about_the_best_split():
    splits = [[ascii_lowercase[:count]] for count in (3, 12, 21)]
    assert best_move(*[1 / 24] * 24, splits=splits, well_described=True) == (Tactic.ASK, splits[1])


def test_among_many_that_were_hardly_described_it_asks_openly():
    assert best_move(*[1 / 12] * 12) == (Tactic.ASK, [])


def test_groups_find_one_of_thirty_six_in_a_few_questions():
    combinations = product(
        ["mug", "bowl", "plate", "jar"], ["red", "blue", "green"], ["sink", "shelf", "tray"]
    )
    scene = scene_of(*(thing(f"{c} {k} {p}", k, c, place=p) for k, c, p in combinations))
    counts = []
    for seed, target in enumerate(list(scene.by_id)[::5]):
        dialogue, rng, asked = Dialogue(scene), Random(seed), 0
        turn = dialogue.hear("get it")
        while turn.question:
            asked += 1
            turn = dialogue.hear(
                answer(turn.question, target, rng) if turn.question.options else "it"
            )
        counts.append(asked)
        assert turn.referent == target
    assert sum(counts) / len(counts) <= 5


def test_the_doubt_acted_on_averages_max_error_even_if_every_request_is_hard():
    budget, doubts = ErrorBudget(0.02), []
    for _ in range(1000):
        doubts.append(budget.most_doubt)
        budget.spend(doubts[-1])
    assert doubts[0] > 0.05
    assert sum(doubts) <= 0.02 * 1010 + 1e-9
