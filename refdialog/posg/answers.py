"""The partner's policy for answering a question."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from refdialog.semantics.scales import Floats

SLIP = 0.03  # the chance of an answer that is wrong, or wrongly heard
_NEITHER_BY_SLIP = 0.01  # besides that, for a choice

Options = tuple[frozenset[str], ...]


class Answer(NamedTuple):
    options: Options
    chosen: int  # 0 is "yes" to a single option, and one past the last is "no" or "neither"


def as_options(options: Sequence[Collection[str]]) -> Options:
    return tuple(map(frozenset, options))


def answer_likelihoods(options: Options, names: Sequence[str]) -> Floats:
    """Pr(answer | thing meant), [options and then "none", names and then "absent"]."""
    option_of = {name: index for index, option in enumerate(options) for name in option}
    none = len(options)
    return _confusion(none)[:, [*(option_of.get(name, none) for name in names), none]]


@cache
def _confusion(options: int) -> Floats:
    """Pr(answer heard | true answer)."""
    slips = (1 - np.eye(options + 1)) * SLIP / max(options - 1, 1)
    if options > 1:
        slips[-1, :-1], slips[:-1, -1] = _NEITHER_BY_SLIP, SLIP / options
    return slips + np.diag(1 - slips.sum(0))
