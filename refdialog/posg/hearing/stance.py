"""What the words so far in an utterance are responding to."""

from dataclasses import dataclass

from refdialog.world.exchange import Question


@dataclass(frozen=True)
class Stance:
    asked: Question | None = None  # open when the partner began, even if they have since said "no"
    objecting: bool = False  # to what the robot has settled on
    has_requested: bool = False  # so that a "no" takes back their own words

    @property
    def options(self) -> list[list[str]]:
        return self.asked.options if self.asked else []

    @property
    def guess(self) -> list[str]:
        """The objects of a yes/no question."""
        return self.options[0] if len(self.options) == 1 else []
