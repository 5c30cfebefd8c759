"""Timing calls, each on an input that it has not met before."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from refdialog.lab.evaluation.table import Table

_Input = TypeVar("_Input")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Timing:
    median_ms: float
    slowest_ms: float  # the 99th percentile

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Timing":
        return cls(*(1000 * np.percentile(seconds, [50, 99])).tolist())

    def __str__(self) -> str:
        return f"{_three_figures(self.median_ms)} ({_three_figures(self.slowest_ms)})"


class Stopwatch:
    """Gathers times under names."""

    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def __call__(self, name: str, work: Callable[..., _Result], *arguments: object) -> _Result:
        started = time.perf_counter()
        result = work(*arguments)
        self.seconds[name].append(time.perf_counter() - started)
        return result

    def timings(self) -> dict[str, Timing]:
        return {name: Timing.of(seconds) for name, seconds in self.seconds.items()}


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


def table(title: str, columns: Mapping[str, Mapping[str, object]]) -> Table:
    """Each column has its cells by the name of their row."""
    names = dict.fromkeys(name for column in columns.values() for name in column)
    rows = [[name, *(str(column.get(name, "")) for column in columns.values())] for name in names]
    return Table(f"{title}: median ms (99th percentile)", ["", *columns], rows)


def _three_figures(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
