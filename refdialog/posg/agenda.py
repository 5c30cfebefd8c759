"""The partner's open requests, and the belief about which object the first of them means."""

from collections import deque
from dataclasses import dataclass, field, replace

from refdialog.posg.body import Body
from refdialog.posg.policy import contenders
from refdialog.posg.quantities import one_by_one
from refdialog.posg.referents import ReferentBelief
from refdialog.posg.task_stack import TaskStack
from refdialog.semantics.kinds import same_head
from refdialog.world.acts import ALL, PHYSICAL_REQUESTS, Act, ActKind, Mention

_MOST_WAITING = 32
_FOCUS_ODDS = 1e4  # that "it" is the object last settled on, against all else together
_SAME_KIND_ODDS = 1e3  # that a correction keeps the kind: "the blue mug ... no, the red one"
_CONTRADICTION = 0.02  # words that fit the belief less well than this replace the description


@dataclass
class Request:
    act: Act
    # Over every object that it could mean, even one that is out of sight for now.
    belief: ReferentBelief | None = None
    descriptions: set[str] = field(default_factory=set)
    questions_asked: int = 0
    confirmed: bool = False
    corrects: str | None = None  # the object that was settled on by mistake
    referents: list[str] = field(default_factory=list)


class Agenda:
    """Requests are taken in order. Each is grounded when its turn comes, once "it" is known."""

    def __init__(self, body: Body, tasks: TaskStack) -> None:
        self._body = body
        self._tasks = tasks
        self._waiting: deque[Request] = deque()
        self.current: Request | None = None
        self.last: Request | None = None  # the latest one settled
        self.last_if_latest: Request | None = None  # the same, unless it has been called off
        self.focus: list[str] = []

    @property
    def belief(self) -> ReferentBelief | None:
        """The current request's, over the objects that are in the scene now."""
        belief = self.current.belief if self.current else None
        return belief and belief.within(self._body.scene.by_id)

    @property
    def has_more_parts(self) -> bool:
        """Whether the current request names further objects, which are settled before acting."""
        return bool(self._waiting) and self._waiting[0].act.joined

    def add(self, act: Act) -> bool:
        """False if there is no room for it."""
        parts = one_by_one(act)
        if len(self._waiting) + len(parts) > _MOST_WAITING:
            return False
        self._waiting.extend(map(Request, parts))
        if self.current is None:
            self._begin_next()
        return True

    def interrupt(self, act: Act) -> None:
        """Deal with this first, and then return to the current request."""
        if self.current and len(self._waiting) < _MOST_WAITING:
            self._waiting.extendleft([self.current, Request(act)])
            self._begin_next()

    def settle(self, request: Request, referent: str | None) -> None:
        request.referents += [referent] if referent else []
        if self.has_more_parts:
            self._waiting[0].referents = request.referents
        else:
            self.last = self.last_if_latest = request
            self.focus = request.referents or self.focus
        self._begin_next()

    def decline(self) -> None:
        """Give up the current request, and those after it that build on it."""
        kept = list(self._waiting)
        while kept and (kept[0].act.joined or _is_anaphoric(kept[0].act)):
            del kept[0]
        self.clear()
        self._waiting.extend(kept)
        self._begin_next()

    def clear(self) -> None:
        self._waiting.clear()
        if self.current:
            self.last = None
            if self.current.belief and not _is_anaphoric(self.current.act):
                self.focus = []  # "it" may now mean the thing that was never settled
        self.current = self.last_if_latest = None

    def refocus(self) -> None:
        """After a plan that did not finish, "it" is what the robot is left holding."""
        if held := self._body.held_id:
            self.focus = [held]

    def forget(self) -> None:
        self.last, self.focus = None, []

    def objects_in_question(self) -> set[str]:
        """Every object that an open request might turn out to mean."""
        belief, names = self.belief, set()
        if self.current:
            names |= {*self.current.referents, *(contenders(belief) if belief else ())}
        for mention in (request.act.mention for request in self._waiting):
            if mention and mention.anaphoric:
                names |= set(self.focus)
            elif mention:
                names |= {n for n, fit in mention.likelihoods.items() if fit >= _CONTRADICTION}
        return names

    def could_mean(self, mention: Mention) -> bool:
        belief = self.belief
        return bool(belief and (mention.anaphoric or belief.evidence(mention) >= _CONTRADICTION))

    def describe_further(self, mention: Mention, afresh: bool = False) -> None:
        request, belief = self.current, self.belief
        if not (request and request.belief and belief) or mention.anaphoric:
            return
        if mention.words in request.descriptions:
            return  # saying the same again is no new evidence
        if afresh or not self.could_mean(mention):
            request.belief = self._prior_like(belief.best, mention)
            request.descriptions.clear()
            request.confirmed = False
        request.descriptions.add(mention.words)
        request.belief = request.belief.after(mention.for_one())

    def widen(self, mention: Mention) -> None:
        """The answer was "either" or "both": the request is for any, or all, of those in doubt."""
        if (request := self.current) is None or (belief := self.belief) is None:
            return
        in_doubt = set(contenders(belief))
        fit = {name: p * (name in in_doubt) for name, p in mention.likelihoods.items()}
        act = replace(request.act, mention=replace(mention, likelihoods=fit, anaphoric=False))
        parts = [Request(part) for part in one_by_one(act)]
        parts[0].referents, parts[0].questions_asked = request.referents, request.questions_asked
        self._waiting.extendleft(reversed(parts))
        self._begin_next()

    def correct_object(self, last: Request, mention: Mention) -> None:
        """Take the last request up again, for another object."""
        wrong = last.referents[-1]
        prior = self._prior_like(wrong, mention).after_answer([wrong], yes=False)
        self._waiting.clear()
        act = replace(last.act, mention=mention)
        self.current = Request(act, prior.after(mention.for_one()), {mention.words}, corrects=wrong)

    def correct_destination(self, place: str) -> None:
        self._waiting.clear()
        self.current = None
        self.add(Act(ActKind.PUTDOWN, Mention("them", {}, 1.0, anaphoric=True, count=ALL), place))

    def _begin_next(self) -> None:
        self.current = request = self._waiting.popleft() if self._waiting else None
        if request is None or request.belief or (mention := request.act.mention) is None:
            return
        weights = self._tasks.prior(self._body.scene)
        if mention.anaphoric and (antecedents := self._antecedents(request)):
            odds = _FOCUS_ODDS * (len(weights) + 1)
            weights = dict.fromkeys(weights, 1.0) | dict.fromkeys(antecedents, odds)
            request.belief = ReferentBelief.from_prior(weights)
            request.confirmed = antecedents == [self._body.held_id]
            return
        weights = dict.fromkeys(mention.likelihoods, 1.0) | weights
        weights |= dict.fromkeys(request.referents, 0.0)
        request.descriptions.add(mention.words)
        request.belief = ReferentBelief.from_prior(weights).after(mention)

    def _antecedents(self, request: Request) -> list[str]:
        """What "it" could be. The thing to put down may be the one in hand, whatever came since."""
        act, held = request.act, self._body.held_id
        unsettled = [name for name in self.focus if name not in request.referents]
        if act.mention and act.mention.count != 1 and unsettled:  # "them"
            if unsettled[1:]:
                self._waiting.appendleft(Request(replace(act, joined=True)))
            return unsettled[:1]
        only_named = self.last is None or self.last.act.kind not in PHYSICAL_REQUESTS
        lets_go = act.kind in (ActKind.PUTDOWN, ActKind.PUT_BACK)
        if held and lets_go and only_named and held not in self.focus:
            return [*self.focus, held]
        return self.focus

    def _prior_like(self, example: str | None, mention: Mention) -> ReferentBelief:
        """A fresh prior that keeps to the example's kind, if the new words allow it."""
        scene = self._body.scene
        weights = self._tasks.prior(scene)
        kind = scene.by_id[example].kind if example in scene.by_id else None
        alike = {thing.id for thing in scene.objects if same_head(kind, thing.kind)}
        if any(mention.likelihoods.get(name, 0) > _CONTRADICTION for name in alike):
            weights = {n: w if n in alike else w / _SAME_KIND_ODDS for n, w in weights.items()}
        return ReferentBelief.from_prior(weights)


def _is_anaphoric(act: Act) -> bool:
    return act.mention is not None and act.mention.anaphoric
