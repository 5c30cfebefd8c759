"""Measuring on a share of the cases, for a quick estimate."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

_Case = TypeVar("_Case")


def sample(cases: Sequence[_Case], share: float, least: int) -> list[_Case]:
    """Always the same ones, in their own order. A share of 1 is all of them."""
    count = min(max(round(share * len(cases)), least), len(cases))
    return [cases[index] for index in sorted(Random(0).sample(range(len(cases)), count))]
