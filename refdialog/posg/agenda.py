"""The partner's open requests, and the belief about which object the first of them means."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from refdialog.posg import anaphora
from refdialog.posg.anaphora import CONTRADICTION
from refdialog.posg.answers import Answer
from refdialog.posg.body import Body
from refdialog.posg.partner.mind import Partner, Settlement
from refdialog.posg.referents import ReferentBelief
from refdialog.posg.request import Evidence, Request, Weighing, weigh
from refdialog.world.acts import ALL, Act, ActKind, Mention

MOST_WAITING = 32
_SHOWS_A_NEED = frozenset({ActKind.FETCH, ActKind.PICKUP, ActKind.WHERE, ActKind.IDENTIFY})
_STILL_ITS_NAME = 0.05  # how well corrected words must fit the right object, against the wrong one


class Agenda:
    """Requests are taken in order. Each is grounded when its turn comes, once "it" is known."""

    def __init__(self, body: Body, partner: Partner) -> None:
        self._body = body
        self._world = body.world
        self._partner = partner
        self._waiting: deque[Request] = deque()
        self._weighed: tuple[tuple[object, ...], Weighing] | None = None
        self.current: Request | None = None
        self.last: Request | None = None  # the latest one settled that a "no" could be about
        self.latest: Request | None = None  # the latest one settled, unless it has been called off
        self.focus: list[str] = []

    @property
    def weighing(self) -> Weighing | None:
        if self.current is None or self.current.evidence is None:
            return None
        inputs = (self.current.act, self.current.evidence, self._partner.mind, self._world.scene)
        if self._weighed is None or any(
            a is not b for a, b in zip(inputs, self._weighed[0], strict=True)
        ):
            self._weighed = inputs, weigh(*inputs[:2], self._partner, self._body)
        return self._weighed[1]

    @property
    def belief(self) -> ReferentBelief | None:
        return weighing.belief if (weighing := self.weighing) else None

    @property
    def correctable(self) -> Request | None:
        """The request for one object that has just been settled, or stopped half done."""
        last = self.last
        if last is None or self.current or len(last.referents) != 1:
            return None
        return last if last is self.latest or self._body.has_displaced(last.referents[0]) else None

    @property
    def has_more_parts(self) -> bool:
        """Whether the current request names further objects, which are settled before acting."""
        weighing = self.weighing
        joined = bool(self._waiting) and self._waiting[0].act.joined
        return joined or (weighing is not None and weighing.wanted > 1)

    @property
    def has_query(self) -> bool:
        return any(request.is_query for request in (self.current, *self._waiting) if request)

    def add(self, request: Request) -> bool:
        """False if there is no room for it."""
        if len(self._waiting) >= MOST_WAITING:
            return False
        self._waiting.append(request)
        if self.current is None:
            self._begin_next()
        return True

    def interrupt(self, request: Request) -> bool:
        """Deal with this first, and then return to the current request. False if it has no room."""
        if has_room := len(self._waiting) < MOST_WAITING:
            self._waiting.extendleft(filter(None, [self.current, request]))
            self._begin_next()
        return has_room

    def settle(self, request: Request, referent: str | None) -> None:
        weighing, evidence, more = self.weighing, request.evidence, self.has_more_parts
        if weighing and evidence and referent:
            request.referents.append(referent)
            request.settled_belief = request.settled_belief or weighing.belief
            self._learn(request, evidence, weighing, referent)
            if weighing.wanted > 1 and request.act.mention:
                rest = replace(request.act.mention, count=weighing.wanted - 1)
                evidence = replace(evidence, answers=()).excluding([referent], 0.0)
                act = replace(request.act, mention=rest, joined=True)
                self._waiting.appendleft(Request(act, evidence, corrects=request.corrects))
        if more:
            self._waiting[0].referents = request.referents
            self._waiting[0].settled_belief = request.settled_belief
            self._waiting[0].is_query = request.is_query
        else:
            self.latest = request
            if not self._body.acting:  # a question in passing does not take the plan's place
                self.last, self.focus = request, request.referents or self.focus
        self._begin_next()

    def pass_over(self, talked_about: Sequence[str]) -> None:
        """The current request has been answered without settling on one object."""
        self.last = self.last if self._body.acting else None
        self.latest, self.focus = None, list(talked_about)
        self._begin_next()

    def decline(self) -> None:
        """Give up the current request, and those after it that build on it."""
        kept = list(self._waiting)
        while kept and (kept[0].act.joined or kept[0].is_anaphoric):
            del kept[0]
        self.clear()
        self._waiting.extend(kept)
        self._begin_next()

    def clear(self) -> None:
        self._waiting.clear()
        if self.current:
            self.last = None
            if self.current.evidence and not self.current.is_anaphoric:
                self.focus = []  # "it" may now mean the thing that was never settled
        self.current = self.latest = None

    def drop_query(self) -> None:
        self._waiting = deque(request for request in self._waiting if not request.is_query)
        if self.current and self.current.is_query:
            self._begin_next()

    def refocus(self) -> None:
        """After a plan that did not finish, "it" is what the robot is left holding."""
        if held := self._world.held_id:
            self.focus = [held]

    def forget(self) -> None:
        self.last, self.latest, self.focus = None, None, []

    def observe(self) -> None:
        if self.current and (evidence := self.current.evidence):
            self.current.evidence = replace(
                evidence, things={**evidence.things, **self._world.scene.by_id}
            )

    def objects_in_question(self) -> set[str]:
        """Every object that an open request might turn out to mean."""
        belief, names = self.belief, set()
        if self.current:
            names |= {*self.current.referents, *(belief.contenders() if belief else ())}
        for mention in (request.act.mention for request in self._waiting):
            if mention and mention.anaphoric:
                names |= set(self.focus)
            elif mention:
                names |= {n for n, fit in mention.likelihoods.items() if fit >= CONTRADICTION}
        return names

    def could_mean(self, mention: Mention) -> bool:
        belief, understood = self.belief, self._partner.understand(mention, self._world.scene)
        if belief is None or mention.anaphoric or self._was_said(mention):
            return belief is not None
        return belief.evidence(understood) >= CONTRADICTION * (1 - belief.absent) > 0

    def restate(self, act: Act) -> None:
        """The current request is to do something else with the same object."""
        if self.current and not self.current.is_query:
            self.current.act = act

    def take_answer(self, answer: Answer) -> None:
        if (request := self.current) and request.evidence:
            request.evidence = replace(
                request.evidence, answers=(*request.evidence.answers, answer)
            )
            request.confirmed = answer.chosen == 0 and list(map(len, answer.options)) == [1]

    def rule_out(self, names: Sequence[str]) -> None:
        if (request := self.current) and request.evidence:
            request.evidence = request.evidence.excluding(names)

    def describe_further(self, mention: Mention, afresh: bool = False) -> None:
        request, belief = self.current, self.belief
        if not (request and request.evidence and belief) or mention.anaphoric:
            return
        earlier = request.evidence.descriptions
        if self._was_said(mention):
            return  # saying the same again is no new evidence
        if afresh or not self.could_mean(mention):
            fresh = anaphora.afresh(belief.best, mention, self._world.scene)
            request.evidence, request.confirmed = fresh.excluding(request.referents, 0.0), False
            request.asked.clear()
        else:
            request.evidence = replace(request.evidence, descriptions=(*earlier, mention))

    def widen(self, mention: Mention, in_doubt: Sequence[str]) -> None:
        """The answer was "either" or "both": the request is for any, or all, of those in doubt."""
        if request := self.current:
            things = self._world.scene.by_id
            given = dict.fromkeys(things, 0.0) | dict.fromkeys(in_doubt, 1.0)
            request.act = replace(request.act, mention=replace(mention, anaphoric=False))
            request.evidence = Evidence(things, (mention,), given=given, absent=0.1)

    def correct_object(self, last: Request, wrong: str, mention: Mention | None) -> None:
        """Take the last request up again, for another object."""
        self._partner.objects()
        self._put_off_current()
        kept = [name for name in self._body.unfinished if name != wrong]
        evidence = anaphora.instead_of(wrong, last, mention, self._world.scene)
        said = mention or Mention("", {}, 1.0)
        act = replace(last.act, mention=replace(said, count=1, any_will_do=False), joined=False)
        self.current = Request(act, evidence, kept, corrects=wrong, misheard=last.descriptions[:1])
        self.latest = None

    def correct_destination(self, place: str) -> None:
        self._put_off_current()
        them = Mention("them", {}, 0.0, anaphoric=True, count=ALL)
        self._waiting.appendleft(Request(Act(ActKind.PUTDOWN, them, place)))
        self._begin_next()

    def _put_off_current(self) -> None:
        """It waits for a correction to the running plan, after which its "it" may differ."""
        if self.current:
            self._waiting.appendleft(Request(self.current.act, is_query=self.current.is_query))

    def _was_said(self, mention: Mention) -> bool:
        earlier = self.current.descriptions if self.current else ()
        return any(mention.words == old.words for old in earlier)

    def _learn(
        self, request: Request, evidence: Evidence, weighing: Weighing, referent: str
    ) -> None:
        def still_fits(mention: Mention) -> bool:
            fit = mention.likelihoods
            return fit.get(referent, 0) >= _STILL_ITS_NAME * fit.get(request.corrects or "", 1)

        # "The green mug ... no, the teal one" teaches a word. "... No, the red one" changes a mind.
        descriptions = (*filter(still_fits, request.misheard), *evidence.descriptions)
        clarified = bool(
            request.corrects or (request.asked and (evidence.answers or descriptions[1:]))
        )
        settled = Settlement(
            self._world.scene.by_id[referent], weighing.belief, descriptions, clarified
        )
        is_old_news = any(past.thing.id == referent for past in self._partner.mind.recent[-1:])
        shows_need = request.act.kind in _SHOWS_A_NEED and not is_old_news
        self._partner.means(settled, weighing.fit if shows_need else None)

    def _begin_next(self) -> None:
        self.current = request = self._waiting.popleft() if self._waiting else None
        if request and (mention := request.act.mention) and request.evidence is None:
            if mention.contrasts and not (self.focus or mention.noun):  # another what?
                request.act = replace(request.act, mention=replace(mention, any_will_do=False))
            evidence = anaphora.opening(request.act, mention, self.focus, self.last, self._world)
            request.evidence = evidence.excluding(request.referents, 0.0)
            request.confirmed = request.is_anaphoric and self.focus == [self._world.held_id]
        self.observe()
