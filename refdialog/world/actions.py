"""The steps that the robot's skills carry out."""

from dataclasses import dataclass
from enum import Enum

from refdialog.world.scene import Vec3


class Name(str, Enum):
    """An enumeration whose members compare and print as their plain strings."""

    __str__ = str.__str__
    __repr__ = str.__repr__


class Verb(Name):
    GOTO = "goto"
    OPEN = "open"
    CLOSE = "close"
    PICKUP = "pickup"
    PUTDOWN = "putdown"
    STOP = "stop"


@dataclass(frozen=True)
class Action:
    """`target` is a place or `partner` for goto, a place for open and close, else an object."""

    verb: Verb
    target: str | None = None
    place: str | None = None  # where to put it down
    position: Vec3 | None = None  # where in that place, if it matters

    def __str__(self) -> str:
        return " ".join(part for part in (self.verb, self.target, self.place) if part)
