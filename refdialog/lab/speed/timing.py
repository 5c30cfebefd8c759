"""Timing calls, each on an input that it has not met before."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

_Input = TypeVar("_Input")


@dataclass(frozen=True)
class Timing:
    median_ms: float
    slowest_ms: float  # the 99th percentile

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Timing":
        return cls(*(1000 * np.percentile(seconds, [50, 99])).tolist())

    def __str__(self) -> str:
        return f"{_three_figures(self.median_ms)} ({_three_figures(self.slowest_ms)})"


def seconds_for(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def side_by_side(
    systems: Mapping[str, Callable[[_Input], object]], inputs: Sequence[_Input], turn: int = 1
) -> dict[str, Timing]:
    """The systems take turns of `turn` inputs each. Their first turn is only a warm-up."""
    seconds: dict[str, list[float]] = {name: [] for name in systems}
    for start in range(0, len(inputs), turn):
        for name, work in systems.items():
            seconds[name] += [seconds_for(work, given) for given in inputs[start : start + turn]]
    return {name: Timing.of(times[turn:]) for name, times in seconds.items()}


def _three_figures(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
