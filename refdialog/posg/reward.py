"""What each move costs, in yes/no questions, and how `max_error` sets the cost of a mistake."""

import numpy as np

from refdialog.semantics.scales import Floats
from refdialog.world.errors import RefdialogError

_FURTHER_OPTION = 0.08  # for each option after the first
_REFUSAL = 0.25  # a guess that gets "no" or "neither" grates
REPETITION = 0.7
OPEN_QUESTION = 1.2
FALSELY_MISSING = 12.0

# Most requests leave far less doubt than the limit, so the limit can be above the rate to be kept.
_LIMIT_ODDS = 3.5
_RESERVE = 10  # requests' worth of errors that easy requests may save up for hard ones
_MISTAKE = 1.2  # at the limit, a little more than a question


class ErrorBudget:
    """Over any n requests, the doubts acted on add up to at most `max_error` times (n + 10)."""

    def __init__(self, max_error: float) -> None:
        self.max_error = self._saved = 0.0
        self.set_rate(max_error)

    def set_rate(self, max_error: float) -> None:
        """A new rate starts a new account."""
        if not isinstance(max_error, int | float) or not 0 < max_error < 1:
            raise RefdialogError(f"max_error must be above 0 and below 1, not {max_error!r}.")
        if max_error != self.max_error:
            self.max_error, self._saved = max_error, _RESERVE * max_error

    @property
    def most_doubt(self) -> float:
        odds = _LIMIT_ODDS * self.max_error
        return max(min(odds / (1 + odds), self._saved + self.max_error), self.max_error)

    def spend(self, doubt: float) -> None:
        self._saved = min(self._saved + self.max_error - doubt, _RESERVE * self.max_error)


def question_costs(options: int) -> Floats:
    """For each answer: the options, and then "no" or "neither"."""
    return 1 + _FURTHER_OPTION * (options - 1) + _REFUSAL * (np.arange(options + 1) == options)


def mistake_cost(most_doubt: float) -> float:
    return _MISTAKE / most_doubt
