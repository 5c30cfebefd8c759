"""The conversation so far: lines, plans, and the reason for each of the robot's moves."""

from collections import deque
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Any

from refdialog.console.reasons import reason_for
from refdialog.world.actions import Action
from refdialog.world.acts import MAX_UTTERANCE_LENGTH
from refdialog.world.exchange import Belief, Commitment

Json = dict[str, Any]

MOST_ENTRIES = 200
_MOST_OBJECTS_KEPT = 50  # of each past belief
_SERIALS = count(1)


@dataclass
class _Entry:
    who: str  # partner, robot, plan or note
    text: str = ""
    why: Json | None = None
    steps: list[str] = field(default_factory=list)
    done: int = 0
    running: bool = False
    serial: int = field(default_factory=lambda: next(_SERIALS))


class Log:
    """On a ROS graph a commitment, its words and its plan come by three topics, in any order."""

    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque(maxlen=MOST_ENTRIES)
        self._unspoken: deque[str] = deque(maxlen=8)  # committed, and yet to be heard
        self._plan: _Entry | None = None
        self._done_before_plan = 0

    def entries(self) -> list[Json]:
        return [asdict(entry) for entry in self._entries]

    def partner(self, text: str) -> None:
        self._entries.append(_Entry("partner", text[:MAX_UTTERANCE_LENGTH]))

    def note(self, text: str) -> None:
        self._entries.append(_Entry("note", text))

    def speech(self, text: str) -> None:
        """Adds whatever no commitment has said: "Stopped.", or a question that is repeated."""
        while self._unspoken:
            text = text.replace(self._unspoken.popleft(), "", 1)
        if text := text.strip():
            self._entries.append(_Entry("robot", text[:MAX_UTTERANCE_LENGTH]))

    def commitment(self, commitment: Commitment) -> None:
        text = commitment.proposal.text
        why = asdict(reason_for(commitment)) | odds_of(commitment.belief)
        why["options"] = commitment.proposal.options
        last = next((entry for entry in reversed(self._entries) if entry.who != "plan"), None)
        if last and (last.who, last.text, last.why) == ("robot", text, None):
            last.why = why
        else:
            self._entries.append(_Entry("robot", text, why))
            self._unspoken.extend([text] * bool(text))

    def progress(self, belief: Belief) -> None:
        """Follows the tracker's plan, even if some beliefs were missed."""
        steps = _names(belief.plan)
        if plan := self._plan:
            done = belief.steps_done - self._done_before_plan
            plan.done = min(max(done, plan.done), len(plan.steps))
            plan.running = bool(steps) and plan.steps[plan.done :] == steps
            if plan.running:
                return
        self._plan, self._done_before_plan = None, belief.steps_done
        if steps:
            self._plan = _Entry("plan", steps=steps, running=True)
            self._entries.append(self._plan)


def odds_of(belief: Belief) -> Json:
    """`odds` is None where no object is in question."""
    if not (belief.referents or belief.absent):
        return {"odds": None}
    ranked = sorted(belief.referents.items(), key=lambda pair: (-pair[1], pair[0]))
    needed = 1 - belief.most_doubt
    return {
        "odds": {"objects": ranked[:_MOST_OBJECTS_KEPT], "absent": belief.absent, "needed": needed}
    }


def _names(steps: Iterable[Action]) -> list[str]:
    return [str(step) for step in steps]
