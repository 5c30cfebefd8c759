"""The steps that the robot's skills carry out."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from refdialog.world.errors import RefdialogError, suggest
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


def skills(names: Iterable[str] | None) -> frozenset[Verb]:
    """The verbs that a robot can do: by default, all. Any robot can stop."""
    if isinstance(names, str):
        raise RefdialogError(f"verbs must be a list, such as ['pickup', 'putdown'], not {names!r}.")
    cleaned = [str(name).strip().lower() for name in (Verb if names is None else names)]
    for name in cleaned:
        if name not in list(Verb):
            raise RefdialogError(f"Unknown verb {name!r}. {suggest(name, map(str, Verb))}")
    return frozenset(map(Verb, cleaned)) | {Verb.STOP}


@dataclass(frozen=True)
class Action:
    """`target` is a place or `partner` for goto, a place for open and close, else an object."""

    verb: Verb
    target: str | None = None
    place: str | None = None  # where to put it down
    position: Vec3 | None = None  # where in that place, if it matters

    def __str__(self) -> str:
        return " ".join(part for part in (self.verb, self.target, self.place) if part)
