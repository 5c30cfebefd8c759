"""What the partner says, and what the listener makes of it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real

from refdialog.world.actions import Name
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Vec3

MAX_UTTERANCE_LENGTH = 1000
MAX_TRANSCRIPTS = 50
ALL = 0

NBest = Sequence[tuple[str, float]]

_STOP_WORD = re.compile(
    r"(?<!n't )(?<!dont )(?<!do not )\b(?:st+o+p+|halt|abort)\b(?! (?:sign|light|watch))",
    re.IGNORECASE,
)
# What recognisers write for sounds: "[BLANK_AUDIO]" anywhere, or "(door opens)" by itself.
_SOUND = re.compile(r"\[[^\[\]]*\]|<unk>|^\s*(?:\([^()]*\)|\*[^*]*\*)\W*$")


class ActKind(Name):
    ACKNOWLEDGE = "acknowledge"
    DENY = "deny"
    PUSH = "push"  # starts a task
    POP = "pop"  # ends one
    IDENTIFY = "identify"  # a bare description: an answer, a correction, or a thing to pick out
    CORRECT = "correct"  # "I meant": what follows replaces what went before
    ASSERT = "assert"
    YES_NO_QUESTION = "yes_no_question"
    WHERE = "where"
    WHICH = "which"
    WHAT_NEXT = "what_next"
    PARDON = "pardon"  # "say that again"
    FETCH = "fetch"
    PICKUP = "pickup"
    PUTDOWN = "putdown"
    PUT_BACK = "put_back"
    GOTO = "goto"
    OPEN = "open"
    CLOSE = "close"
    LOOK = "look"  # in a place, for what was missing
    AGAIN = "again"  # "try again"
    DONE = "done"  # what the robot asked the partner to do
    STOP = "stop"
    WAIT = "wait"
    CANCEL = "cancel"  # "never mind", or a prohibition
    NOT_FOR_ME = "not_for_me"  # small talk, noise, or words for someone else
    UNKNOWN = "unknown"  # not understood, or nothing that the robot can do


LETTING_GO = frozenset({ActKind.PUTDOWN, ActKind.PUT_BACK})
HANDLING = LETTING_GO | {ActKind.FETCH, ActKind.PICKUP}
AT_PLACES = frozenset({ActKind.GOTO, ActKind.OPEN, ActKind.CLOSE, ActKind.LOOK})
QUESTIONS = frozenset({ActKind.WHERE, ActKind.WHICH, ActKind.YES_NO_QUESTION})
PHYSICAL_REQUESTS = HANDLING | AT_PLACES
_NEED_A_PLACE = AT_PLACES | {ActKind.PUTDOWN}


@dataclass(frozen=True)
class Mention:
    """How well some words fit each object, from 0 to 1, to be multiplied by a prior.

    `absent` is the weight of a thing that is not in the scene, against a prior of 1 an object.
    """

    words: str
    likelihoods: Mapping[str, float]
    absent: float
    anaphoric: bool = False  # "it": whatever was settled last
    contrasts: bool = False  # "the other one", "another": not what was settled last
    count: int = 1  # how many are wanted, or ALL
    any_will_do: bool = False  # "a spoon"
    option: int | None = None  # "the second one", of the choice on offer
    noun: str = ""
    looks: str = ""  # its other words about the thing itself: "dark blue"
    place: str | None = None  # where it is said to be
    relative: bool = False  # true of a thing only beside others: "darker", "on the left"

    @property
    def is_of_one(self) -> bool:
        return self.count == 1 and not self.any_will_do

    def doubted(self, odds: float) -> "Mention":
        """With these odds that the words were not asking for any object at all."""
        return replace(self, absent=self.absent + odds * sum(self.likelihoods.values()))


@dataclass(frozen=True)
class Act:
    kind: ActKind
    mention: Mention | None = None
    place: str | None = None  # where to go or put it, or what to open: a place, or `partner`
    words: str = ""  # the name of the task to push or pop, or one that is bestowed: "call it Bob"
    position: Vec3 | None = None  # what to put it beside
    beside: str | None = None  # the object that gave `place` and `position`, which may yet move
    joined: bool = False  # one more object for the act before: "the mug and the plate"
    additional: bool = False  # "and the plate too": what was asked for before still stands
    predicate: Mention | None = None  # what is said, or asked, of the thing mentioned

    @property
    def lacks_place(self) -> bool:
        return self.place is None and self.kind in _NEED_A_PLACE


@dataclass(frozen=True)
class Reading:
    """One way to understand an utterance."""

    weight: float
    acts: tuple[Act, ...]


def has_stop_word(text: str) -> bool:
    return bool(_STOP_WORD.search(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")))


def transcripts(utterance: str | NBest) -> list[tuple[str, float]]:
    """Text or an N-best list as (text, weight) pairs, best first, whose weights sum to 1."""
    pairs = [(utterance, 1.0)] if isinstance(utterance, str) else utterance
    if not isinstance(pairs, Sequence) or not all(map(_is_transcript, pairs)):
        raise RefdialogError(
            "An utterance is text, or a list of (text, confidence) pairs whose confidences "
            "are finite and not negative."
        )
    total = sum(confidence for _, confidence in pairs)
    # Some recognisers give no confidences, and leave them all at 0.
    weighted = [(_words(text), c / total if total else 1 / len(pairs)) for text, c in pairs]
    return sorted(weighted, key=lambda pair: -pair[1])


def check_limits(heard: NBest) -> None:
    if len(heard) > MAX_TRANSCRIPTS:
        raise RefdialogError(f"An N-best list may hold {MAX_TRANSCRIPTS} texts, not {len(heard)}.")
    for text, _ in heard:
        if len(text) > MAX_UTTERANCE_LENGTH:
            raise RefdialogError(
                f"An utterance may have {MAX_UTTERANCE_LENGTH} characters, not {len(text)}."
            )


def _words(transcript: str) -> str:
    """One that is too long is left for `check_limits` to refuse."""
    return _SOUND.sub(" ", transcript) if len(transcript) <= MAX_UTTERANCE_LENGTH else transcript


def _is_transcript(pair: object) -> bool:
    match pair:
        case (str(), Real() as confidence):
            return 0 <= float(confidence) < math.inf
    return False


def mix_mentions(weighted: Sequence[tuple[Mention, float]]) -> Mention:
    """What several transcripts of one phrase say together. The first gives the words."""
    total = sum(weight for _, weight in weighted)
    leader = weighted[0][0]
    likelihoods = {
        name: sum(weight * mention.likelihoods[name] for mention, weight in weighted) / total
        for name in leader.likelihoods
    }
    absent = sum(weight * mention.absent for mention, weight in weighted) / total
    option = leader.option if all(m.option == leader.option for m, _ in weighted) else None
    return replace(leader, likelihoods=likelihoods, absent=absent, option=option)
