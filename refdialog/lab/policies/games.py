"""Solving a small game of common reward. `values` is [our policies, their policies, states]."""

import numpy as np
from scipy.optimize import linprog

from refdialog.semantics.scales import Floats

_TOLERANCE = 1e-9


def is_dominated(values: Floats, others: Floats) -> bool:
    """Whether some mixture of the other rows is worth at least as much in every column."""
    if not len(others) or (values > others.max(0) + _TOLERANCE).any():
        return False
    if (others >= values - _TOLERANCE).all(1).any():  # which saves most of the linear programs
        return True
    ones = np.ones((1, len(others)))
    return bool(linprog(0 * ones[0], -others.T, _TOLERANCE - values, ones, [1]).success)


def undominated(values: Floats) -> list[int]:
    """Of two equal rows, the earlier is kept."""
    kept = list(range(len(values)))
    for row in reversed(range(len(values))):
        if is_dominated(values[row], values[[other for other in kept if other != row]]):
            kept.remove(row)
    return kept


def eliminate(values: Floats) -> tuple[list[int], list[int]]:
    """The policies of each agent that outlast iterated elimination of the dominated."""
    ours, theirs = (list(range(count)) for count in values.shape[:2])
    while True:
        before = len(ours), len(theirs)
        ours = [ours[i] for i in undominated(values[np.ix_(ours, theirs)].reshape(len(ours), -1))]
        by_theirs = values[np.ix_(ours, theirs)].swapaxes(0, 1).reshape(len(theirs), -1)
        theirs = [theirs[i] for i in undominated(by_theirs)]
        if (len(ours), len(theirs)) == before:
            return ours, theirs


def iterated_best_response(values: Floats, belief: Floats) -> tuple[int, int]:
    """An equilibrium, reached from their first policy. Each change gains, so it must end."""
    expected, theirs = values @ belief, 0
    while True:
        ours = int(expected[:, theirs].argmax())
        if expected[ours].max() <= expected[ours, theirs] + _TOLERANCE:
            return ours, theirs
        theirs = int(expected[ours].argmax())
