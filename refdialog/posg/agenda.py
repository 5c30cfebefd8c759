"""The partner's open requests, and the belief about which object the first of them means."""

from collections import deque
from dataclasses import dataclass, field

from refdialog.posg.body import Body
from refdialog.posg.referents import ReferentBelief
from refdialog.posg.task_stack import TaskStack
from refdialog.semantics.kinds import same_head
from refdialog.world.acts import Act, Mention

_MOST_WAITING = 16
_FOCUS_ODDS = 1e4  # that "it" is the object last settled on, against all else together
_SAME_KIND_ODDS = 1e3  # that a correction keeps the kind: "the blue mug ... no, the red one"
_CONTRADICTION = 0.02  # words that fit the belief less well than this replace the description


@dataclass
class Request:
    act: Act
    belief: ReferentBelief | None = None  # None where the request has no object
    descriptions: set[str] = field(default_factory=set)
    questions_asked: int = 0
    confirmed: bool = False
    corrects: str | None = None  # the object that was settled on by mistake
    referent: str | None = None


class Agenda:
    """Requests are taken in order. Each is grounded when its turn comes, once "it" is known."""

    def __init__(self, body: Body, tasks: TaskStack) -> None:
        self._body = body
        self._tasks = tasks
        self._waiting: deque[Act] = deque()
        self.current: Request | None = None
        self.last: Request | None = None  # the latest one settled
        self.last_if_latest: Request | None = (
            None  # the same, until another begins or it is dropped
        )
        self.focus: str | None = None

    @property
    def is_full(self) -> bool:
        return len(self._waiting) >= _MOST_WAITING

    def add(self, act: Act) -> None:
        self._waiting.append(act)
        if self.current is None:
            self._begin_next()

    def settle(self, referent: str | None) -> None:
        if self.current is not None:
            self.current.referent = referent
        self.last = self.last_if_latest = self.current
        self.focus = referent or self.focus
        self._begin_next()

    def clear(self) -> None:
        """Later requests go too, since they may build on the one that was dropped."""
        self._waiting.clear()
        if self.current and self.current.belief and not self._body.held:
            self.focus = None  # "it" may now mean the thing that was never settled
        if self.current:
            self.last = None
        self.current = self.last_if_latest = None

    def forget(self) -> None:
        self.last = self.focus = None

    def observe(self) -> None:
        if self.current and self.current.belief:
            self.current.belief = self.current.belief.within(self._body.scene.by_id)

    def amend(self, act: Act, mention: Mention) -> None:
        if self.current:
            self.current.act = act
        if not mention.anaphoric:
            self.describe_further(mention)

    def describe_further(self, mention: Mention, afresh: bool = False) -> None:
        request = self.current
        if request is None or request.belief is None or mention.words in request.descriptions:
            return  # saying the same again is no new evidence
        if afresh or request.belief.evidence(mention) < _CONTRADICTION:
            request.belief = self._prior_like(request.belief.best, mention)
            request.descriptions.clear()
            request.confirmed = False
        request.descriptions.add(mention.words)
        request.belief = request.belief.after(mention)

    def correct_last(self, mention: Mention) -> None:
        """Take the last request up again, for another object."""
        if self.last is None or (wrong := self.last.referent) is None:
            return
        belief = self._prior_like(wrong, mention).after_answer([wrong], yes=False).after(mention)
        self._waiting.clear()
        self.current = Request(self.last.act, belief, {mention.words}, corrects=wrong)

    def _begin_next(self) -> None:
        self.current = request = Request(self._waiting.popleft()) if self._waiting else None
        if request is None or (mention := request.act.mention) is None:
            return
        weights = self._tasks.prior(self._body.scene)
        if mention.anaphoric and self.focus is not None:
            # If the focus has left the scene, "it" is absent, and not some other object.
            weights = dict.fromkeys(weights, 1.0)
            focused = weights | {self.focus: _FOCUS_ODDS * (len(weights) + 1)}
            request.belief = ReferentBelief.from_prior(focused).within(weights)
            request.confirmed = True
        else:
            request.descriptions.add(mention.words)
            request.belief = ReferentBelief.from_prior(weights).after(mention)

    def _prior_like(self, example: str | None, mention: Mention) -> ReferentBelief:
        """A fresh prior that keeps to the example's kind, if the new words allow it."""
        scene = self._body.scene
        weights = self._tasks.prior(scene)
        kind = scene.by_id[example].kind if example in scene.by_id else None
        alike = {thing.id for thing in scene.objects if same_head(kind, thing.kind)}
        if any(mention.likelihoods.get(name, 0) > _CONTRADICTION for name in alike):
            weights = {n: w if n in alike else w / _SAME_KIND_ODDS for n, w in weights.items()}
        return ReferentBelief.from_prior(weights)
