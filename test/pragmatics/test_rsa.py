import pytest
import torch
from torch.testing import assert_close

from refdialog import RefdialogError
from refdialog.pragmatics import rsa

# One man wears glasses, and the other both glasses and a hat.
LEXICON = torch.tensor([[1.0, 0.0], [1.0, 1.0]]).log()


def assert_table(log_table, expected):
    assert_close(log_table.exp(), torch.tensor(expected))


def test_the_glasses_and_hat_table():
    assert_table(rsa.recursive_listener(LEXICON, 0), [[0.5, 0], [0.5, 1]])
    assert_table(rsa.recursive_speaker(LEXICON, 1), [[1, 0], [1 / 3, 2 / 3]])
    assert_table(rsa.recursive_listener(LEXICON, 1), [[0.75, 0], [0.25, 1]])


@pytest.mark.parametrize("depth", [2, 5, 40])
def test_each_level_strengthens_the_implicature(depth):
    glasses = rsa.recursive_listener(LEXICON, depth).exp()[0, 0]
    assert glasses == pytest.approx((2 * depth + 1) / (2 * depth + 2))


def test_prior_cost_and_rationality():
    prior, cost = torch.tensor([0.2, 0.8]).log(), torch.tensor([1.0, 2.0]).log()
    glasses = 0.8**2 / (0.8**2 + 0.5**2)
    assert_table(
        rsa.recursive_speaker(LEXICON, 1, prior, cost, 2), [[1, 0], [glasses, 1 - glasses]]
    )
    first = 0.2 / (0.2 + 0.8 * glasses)
    assert_table(rsa.recursive_listener(LEXICON, 1, prior, cost, 2), [[first, 0], [1 - first, 1]])


def test_a_message_true_of_nothing_and_an_object_with_no_message_give_no_nan():
    lexicon = torch.tensor([[1.0, 0.0], [0.0, 0.0]]).log()
    assert_table(rsa.recursive_listener(lexicon, 3), [[1.0, 0], [0, 0]])


@pytest.mark.parametrize("arguments", [{"depth": 0}, {"depth": 1, "rationality": 0}])
def test_meaningless_settings_are_refused(arguments):
    with pytest.raises(RefdialogError):
        rsa.recursive_speaker(LEXICON, **arguments)
