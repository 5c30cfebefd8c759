import numpy as np
import pytest

from refdialog.semantics.scales import UNKNOWN_FIT, rank_fit


def ranked(standing, members):
    return rank_fit(np.array([[standing]], dtype=float), np.array(members, dtype=float), 2)[0]


@pytest.mark.parametrize(
    ("standing", "members", "first", "second"),
    [
        ([0, 90, 50], [1, 1, 1], [0, 1, 0], [0, 0, 1]),
        ([0, 90, 50], [1, 0, 1], [0, 0, 1], [1, 0, 0]),
        ([0, 90, 50], [1, 0.5, 1], [0, 0.5, 0.5], [0.5, 0, 0.5]),
        ([0, 50, 50], [1, 1, 1], [0, 0.5, 0.5], [0, 0.5, 0.5]),
        ([0, np.nan, 50], [1, 1, 1], [0, UNKNOWN_FIT, 1], [1, UNKNOWN_FIT, 0]),
        ([0, 90, 50], [0, 0, 0], [0, 0, 0], [0, 0, 0]),
    ],
)
def test_ranks_allow_for_ties_doubtful_members_and_unknowns(standing, members, first, second):
    assert ranked(standing, members) == pytest.approx(np.array([first, second]), abs=1e-6)
