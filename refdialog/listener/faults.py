"""Whether readings make sense in the scene, and doubting those that rest on a guess."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from refdialog.listener.grounder import PARTLY_UNDERSTOOD
from refdialog.world.acts import HANDLING, PHYSICAL_REQUESTS, Act, ActKind, Mention, Reading

_SEEKING = HANDLING | {ActKind.IDENTIFY, ActKind.WHERE}
_NEED_A_MENTION = frozenset({ActKind.ASSERT, ActKind.YES_NO_QUESTION})


def likeliest(readings: Sequence[Reading]) -> tuple[Act, ...]:
    return max(readings, key=lambda reading: reading.weight).acts


def faults(readings: Sequence[Reading]) -> int:
    """How many acts of the likeliest reading the robot could do nothing with."""
    return sum(map(_is_faulty, likeliest(readings)))


def missing(act: Act) -> Mention | None:
    """The words for what the act seeks, if they fit nothing."""
    mention = act.mention if act.kind in _SEEKING else None
    return mention if mention and sum(mention.likelihoods.values()) < mention.absent else None


def can_be_confirmed(acts: Sequence[Act]) -> bool:
    """A question confirms an object, so each step must name one."""
    steps = (act.mention for act in acts if act.kind in PHYSICAL_REQUESTS)
    return all(mention and not mention.anaphoric for mention in steps)


def may_replace(guess: Sequence[Act], heard: Sequence[Act]) -> bool:
    """Where no question will follow, a guess may supply a place, but not change what is done."""
    return can_be_confirmed(guess) or [a.kind for a in guess] == [a.kind for a in heard]


def doubted(readings: Sequence[Reading]) -> list[Reading]:
    """So that the robot confirms the object before it acts."""
    return with_mentions(readings, lambda mention: mention.doubted(PARTLY_UNDERSTOOD))


def with_mentions(
    readings: Sequence[Reading], change: Callable[[Mention], Mention]
) -> list[Reading]:
    return [
        replace(r, acts=tuple(replace(a, mention=a.mention and change(a.mention)) for a in r.acts))
        for r in readings
    ]


def _is_faulty(act: Act) -> bool:
    says_nothing = act.kind in _NEED_A_MENTION and act.mention is None
    return act.kind is ActKind.UNKNOWN or act.lacks_place or says_nothing or bool(missing(act))
