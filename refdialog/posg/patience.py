"""What the tracker does when the listener or the speaker is slow, dead or out of reach."""

from refdialog.posg.tracker import BeliefTracker
from refdialog.world.exchange import Cue, Utterance

_OFFERED_AGAIN_AFTER = 0.5  # seconds
_MISSED = "Sorry, I missed that. Please say it again."
_SPEECHLESS = "Sorry, I can't answer right now. Please ask again."


class Patience:
    """Words that have waited too long must not set the robot moving when the answer does come."""

    def __init__(self, tracker: BeliefTracker) -> None:
        self._tracker = tracker
        self._waits: dict[str, tuple[object, float]] = {}
        self.unanswered: tuple[Utterance, ...] = ()  # for the listener, which may have missed it

    @property
    def is_waiting(self) -> bool:
        tracker = self._tracker
        return bool(tracker.ears.awaited or tracker.unread or tracker.cue is not Cue.NONE)

    def check(self, now: float, timeout: float) -> str | None:
        """Call often, with real seconds. Names the node that it has just given up on."""
        tracker, hearing = self._tracker, self._tracker.ears.awaited
        stalled = self._waited("reading", hearing and hearing.utterance.said_at, now)
        is_overdue = hearing and stalled >= _OFFERED_AGAIN_AFTER
        self.unanswered = (hearing.utterance,) if hearing and is_overdue else ()
        if hearing and hearing.at is not None and now - hearing.at >= timeout:
            return self._give_up_on("listener", "" if hearing.has_stopped else _MISSED)
        if self._waited("grounding", tracker.unread or None, now) >= timeout:
            return self._give_up_on("listener", _SPEECHLESS)
        owed = None if tracker.cue is Cue.NONE else tracker.moves_made
        if self._waited("proposal", owed, now) >= timeout:
            return self._give_up_on("speaker", _SPEECHLESS)
        return None

    def _waited(self, name: str, subject: object | None, now: float) -> float:
        """How long this wait has been for the same thing."""
        if subject is None or self._waits.get(name, (None,))[0] != subject:
            self._waits[name] = subject, now
        return now - self._waits[name][1]

    def _give_up_on(self, node: str, excuse: str) -> str:
        self._tracker.give_up(excuse)
        self.unanswered, self._waits = (), {}
        return node
