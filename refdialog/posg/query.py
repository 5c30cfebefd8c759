"""Words that another program wants resolved to an object, with the partner's help if need be."""

from dataclasses import dataclass

from refdialog.world.actions import Name


class Outcome(Name):
    RESOLVED = "resolved"
    NOT_FOUND = "not_found"
    UNCLEAR = "unclear"  # the questions did not settle it
    NO_ANSWER = "no_answer"
    CALLED_OFF = "called_off"  # by the partner, the caller, or a fault


@dataclass(eq=False)
class Query:
    words: str
    is_read: bool = False  # by the listener, so that it is now a request
    outcome: Outcome | None = None
    referents: tuple[str, ...] = ()
    probability: float = 0.0  # of the first
