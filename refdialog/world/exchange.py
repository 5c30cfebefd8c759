"""What the listener, the tracker and the speaker hand one another, with or without ROS."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from refdialog.world.actions import Action, Name, Verb
from refdialog.world.acts import ActKind, Mention, Reading
from refdialog.world.scene import SceneObject


@dataclass(frozen=True)
class Stamp:
    """The state that a message describes or answers."""

    epoch: int = 0  # differs each time the tracker starts
    turn: int = 0  # rises whenever the dialogue moves on
    scene_revision: int = 0


@dataclass(frozen=True)
class Question:
    """One option is a yes/no question, several are a choice, and none is an open question."""

    text: str
    options: list[list[str]]


@dataclass(frozen=True)
class Utterance:
    transcripts: tuple[tuple[str, float], ...]
    said_at: int  # tells it from any other; a rising count will do

    @property
    def text(self) -> str:
        """The likeliest transcript."""
        return max(self.transcripts, key=lambda pair: pair[1], default=("", 0))[0]


@dataclass(frozen=True)
class Context:
    """What the listener needs to know of the dialogue so far."""

    stamp: Stamp = Stamp()
    question: Question | None = None
    candidates: tuple[str, ...] = ()  # the objects in doubt, which "the darker one" compares
    focus: str | None = None  # the last object settled on
    handled: tuple[SceneObject, ...] = ()  # moved or renamed; these override the scene
    names: tuple[str, ...] = ()  # agreed for objects
    unheeded: tuple[str, ...] = ()  # the latest utterances, if they came to nothing
    unread: tuple[str, ...] = ()  # to ground: a query, or old phrases now that objects appeared
    unanswered: tuple[Utterance, ...] = ()  # that the listener seems to have missed


@dataclass(frozen=True)
class Interpretation:
    stamp: Stamp
    readings: tuple[Reading, ...]
    said_at: int  # the utterance's
    regrounded: tuple[Mention, ...] = ()  # the context's unread phrases; nothing new was said
    words: str = ""  # the utterance's likeliest transcript


class Cue(Name):
    """What the robot owes the partner a response to."""

    NONE = "none"
    REQUEST = "request"
    ACKNOWLEDGE = "acknowledge"
    NOTED = "noted"
    SEEN_ELSEWHERE = "seen_elsewhere"
    NEXT_STEPS = "next_steps"
    NOT_UNDERSTOOD = "not_understood"
    CANNOT_ANSWER = "cannot_answer"
    UNKNOWN_PLACE = "unknown_place"
    CANCELLED = "cancelled"
    TOO_MANY_REQUESTS = "too_many_requests"
    LOST_TRACK = "lost_track"
    FAILURE = "failure"
    HALTING = "halting"
    MOVED = "moved"
    NEEDS_HELP = "needs_help"


@dataclass(frozen=True)
class Audience:
    """What the partner knows and how they talk, which the speaker's words should suit."""

    names: Mapping[str, str] = field(default_factory=dict)  # agreed, by id: "the sugar jar"
    unseen: tuple[str, ...] = ()  # objects that they probably cannot see
    mentioned: tuple[str, ...] = ()  # objects already talked about, the latest last
    color_terms: tuple[str, ...] = ()  # the XKCD terms that they have used, the latest last


@dataclass(frozen=True)
class Belief:
    """What the tracker believes: all that the speaker needs besides the scene."""

    stamp: Stamp = Stamp()
    cue: Cue = Cue.NONE
    request: ActKind | None = None
    noun: str = ""  # what the partner called the thing
    referents: Mapping[str, float] = field(default_factory=dict)
    absent: float = 0.0
    most_doubt: float = 0.0  # that the tracker will act on
    asked: tuple[Question, ...] = ()  # about this request
    well_described: bool = False  # by comparison or position, and not only by name
    unsearched: tuple[str, ...] = ()  # closed places where the thing might be
    claim: Mention | None = None  # what the partner's yes/no question asks of it
    correcting: bool = False  # the robot has had one wrong object for this request
    referent_agreed: bool = False  # by a "yes" or an "it", so it need not be named again
    settled: tuple[str, ...] = ()  # the earlier objects of a request for several
    more_to_settle: bool = False
    tasks: tuple[str, ...] = ()
    handled: tuple[SceneObject, ...] = ()
    held: str | None = None
    verbs: frozenset[Verb] = frozenset(Verb)  # that the robot can do
    audience: Audience = Audience()
    steps: tuple[Action, ...] = ()  # those that the cue is about
    question: Question | None = None
    acting: bool = False
    plan: tuple[Action, ...] = ()  # the steps still to do, the running one first
    steps_done: int = 0  # since the tracker started
    lines_heard: int = 0
    lines_spoken: int = 0


class Move(Name):
    SAY = "say"
    ASK = "ask"
    ACT = "act"  # settle the request, and carry it out
    LOOK = "look"  # in a closed place
    ANSWER = "answer"  # a question, for each of the objects that it could be about
    DECLINE = "decline"  # give the request up


@dataclass(frozen=True)
class Proposal:
    stamp: Stamp
    move: Move
    text: str = ""
    options: list[list[str]] = field(default_factory=list)
    referent: str | None = None
    place: str | None = None  # where to look


@dataclass(frozen=True)
class Commitment:
    """A proposal that the tracker has taken up, and what it believed just before."""

    proposal: Proposal
    belief: Belief


@dataclass(frozen=True)
class Turn:
    """What the robot says and starts to do now."""

    say: str | None = None
    question: Question | None = None
    referents: list[str] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    belief: dict[str, float] = field(default_factory=dict)

    @property
    def referent(self) -> str | None:
        return self.referents[0] if self.referents else None
