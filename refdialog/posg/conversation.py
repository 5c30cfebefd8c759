"""The state of the conversation: the open requests, the open question, and what the robot owes."""

from collections.abc import Collection, Sequence

from refdialog.posg.agenda import MOST_WAITING, Agenda
from refdialog.posg.answers import Answer, as_options
from refdialog.posg.body import Body
from refdialog.posg.partner.mind import Partner
from refdialog.posg.query import Outcome, Query
from refdialog.posg.request import Evidence, Request
from refdialog.posg.reward import ErrorBudget
from refdialog.posg.search import Search
from refdialog.posg.silence import Silence
from refdialog.posg.voice import Voice
from refdialog.semantics.kinds import kind_fits, same_head
from refdialog.world.acts import QUESTIONS, Act, ActKind, Mention
from refdialog.world.exchange import Cue, Question
from refdialog.world.scene import Scene

DOES_NOT_FIT = 0.1
_NEAR_MISS = 0.005  # the fit of a noun that may have been used of another kind
_INSISTENCE = 1.5  # the odds that a thing is missing, once it is asked for again all the same
_MOST_VANISHED = 200  # objects that a request left open may outlast
_TIME_TO_SEE = 10.0  # seconds that perception gets to show what an opened place holds
_ONLY_WORDS = QUESTIONS | {ActKind.ASSERT}


class Conversation:
    def __init__(self, body: Body, partner: Partner, budget: ErrorBudget) -> None:
        self.body = body
        self.world = body.world
        self.partner = partner
        self.budget = budget
        self.agenda = Agenda(body, partner)
        self.search = Search(body.world)
        self.voice = Voice()
        self.silence = Silence()
        self.unheeded: tuple[str, ...] = ()  # the latest utterances, if they came to nothing
        self.query: Query | None = None  # until it has an outcome
        self.question: Question | None = None
        self.notice = Cue.NONE  # owed before anything on the agenda
        self.given_up: Request | None = None
        self._odds_of_presence = 0.0  # of the thing last reported missing
        self.observe()

    @property
    def unread(self) -> tuple[str, ...]:
        if self.query and not self.query.is_read:
            return (self.query.words,)
        request = self.agenda.current
        return request.evidence.unread(self.world.scene) if request and request.evidence else ()

    def cue(self) -> Cue:
        request, weighing = self.agenda.current, self.agenda.weighing
        if self.notice is not Cue.NONE or request is None or self.question or self.unread:
            return self.notice
        if (self.body.acting or self.body.awaits_help) and request.act.kind not in _ONLY_WORDS:
            return Cue.NONE
        if weighing and weighing.wanted > MOST_WAITING:
            return Cue.TOO_MANY_REQUESTS
        return Cue.UNKNOWN_PLACE if request.act.lacks_place else Cue.REQUEST

    def fit(self, mention: Mention, object_id: str) -> float:
        """How well the words fit an object, as this partner uses them."""
        return self.partner.understand(mention, self.world.scene).likelihoods.get(object_id, 1.0)

    def add(self, act: Act) -> None:
        request = self._resumed(act) or Request(act)
        self.given_up = self.search.missing = None
        if not self.agenda.add(request):
            self.notice = Cue.TOO_MANY_REQUESTS

    def note_words(self, text: str, is_heeded: bool) -> None:
        self.unheeded = () if is_heeded else (*self.unheeded[-3:], text)

    def reread(self, mentions: Sequence[Mention]) -> None:
        """The listener has grounded the `unread` phrases."""
        query, request = self.query, self.agenda.current
        if query and not query.is_read and mentions[0].words == query.words:
            query.is_read = True
            self.withdraw_question()
            if not self.agenda.interrupt(
                Request(Act(ActKind.IDENTIFY, mentions[0]), is_query=True)
            ):
                self.end_query(Outcome.CALLED_OFF)
        elif request and request.evidence:
            request.evidence = request.evidence.regrounded(mentions)

    def answer_query(self, request: Request) -> None:
        if self.query and request.settled_belief:
            self.query.referents = tuple(request.referents)
            self.query.probability = 1 - request.settled_belief.doubt(request.referents[0])
            self.end_query(Outcome.RESOLVED)

    def end_query(self, outcome: Outcome) -> None:
        if self.query:
            self.query.outcome, self.query = outcome, None
            if self.agenda.current and self.agenda.current.is_query:
                self.question = None
            self.agenda.drop_query()

    def answer(self, yes: bool) -> None:
        question, self.question = self.question, None
        options = as_options(question.options) if question else ()
        # "Yes" picks nothing from a choice, while "no" rules out all of it.
        if len(options) == 1 or (options and not yes):
            self.agenda.take_answer(Answer(options, 0 if yes else len(options)))

    def correct(self, last: Request, mention: Mention | None) -> None:
        """Of several objects, the wrong one is that which is of the same kind as the new one."""
        things, wrong = self.world.scene.by_id, last.referents
        if mention and wrong[1:]:
            fit = self.partner.understand(mention, self.world.scene).likelihoods
            fitting = [things[name] for name in things if fit.get(name, 0) >= DOES_NOT_FIT]
            wrong = [
                n
                for n in wrong
                if n in things and any(same_head(things[n].kind, t.kind) for t in fitting)
            ]
        if self.body.acting:
            self.notice = Cue.HALTING
        self.body.halt()
        if len(wrong) == 1:
            self.agenda.correct_object(last, wrong[0], mention)
        else:
            self.drop_requests()
            self.notice = Cue.LOST_TRACK

    def name(self, object_id: str, act: Act) -> None:
        if act.predicate:
            self.partner.names(self.world.scene.by_id[object_id], act.predicate, bool(act.words))
            self.observe()

    def decline(self, request: Request) -> None:
        belief = self.agenda.belief
        self.agenda.decline()
        if request.is_query:
            self.end_query(Outcome.NOT_FOUND if belief and belief.absent > 0.5 else Outcome.UNCLEAR)
            return
        if self.query and self.query.is_read and not self.agenda.has_query:  # it built on this one
            self.end_query(Outcome.CALLED_OFF)
        self.given_up = None if request.corrects else request
        self.search.missing = request if belief and belief.absent > 0.5 else None
        if belief and self.search.missing:
            self._odds_of_presence = (1 - belief.absent) / belief.absent
        if request.corrects and self.body.has_displaced(request.corrects):
            self.body.start(Act(ActKind.PUT_BACK), mistake=request.corrects)

    def seek_again(self, place: str | None = None) -> bool:
        """Take up the request whose object was missing. False if there is none."""
        request, self.search.missing = self.search.missing, None
        if request:
            request.look_in = place
            request.asked.clear()
            self.agenda.interrupt(request)
        return request is not None

    def go_on_if_able(self, before: Scene) -> None:
        """What the robot was waiting for may have come into view."""
        scene, opened = self.world.scene, self.search.opened
        if self.silence.has_lapsed:
            return
        newcomers = (thing for thing in scene.objects if thing.id not in before.by_id)
        if opened and any(thing.place in (None, opened) for thing in newcomers):
            self.seek_again()
        doors = (step.target for step in self.body.for_partner)
        if self.body.awaits_help and scene.closed_places.isdisjoint(doors):
            self.body.resume()

    def tick(self, now: float, may_remind: bool) -> bool:
        """An unanswered question is asked once more. True if a query has now been given up."""
        self.silence.passes(now)
        if self.silence.length > _TIME_TO_SEE:
            self.search.opened = None
        if self.question and may_remind and self.silence.take_reminder():
            self.voice.add(self.question.text)
        is_over = self.question and self.silence.has_lapsed and self.query and self.query.is_read
        if is_over:
            self.drop_requests(Outcome.NO_ANSWER)
        return bool(is_over)

    def call_off(self) -> None:
        """A halted plan may have been for the wrong object, so it teaches nothing."""
        if self.body.acting and self.agenda.correctable:
            self.partner.objects()
        self.drop_requests()

    def drop_requests(self, outcome: Outcome = Outcome.CALLED_OFF) -> None:
        self.agenda.clear()
        self.end_query(outcome)
        self.question = self.given_up = self.search.missing = None

    def withdraw_question(self) -> None:
        """It went unanswered through no fault of its own, so it may be asked again."""
        if self.question and self.agenda.current:
            del self.agenda.current.asked[-1:]
        self.question = None

    def observe(self) -> None:
        self.partner.observe(self.world.scene)
        if self.world.set_kinds(self.partner.mind.pacts.kinds):
            self.partner.observe(self.world.scene)
        self.agenda.observe()
        evidence = self.agenda.current.evidence if self.agenda.current else None
        if evidence and len(evidence.things) > len(self.world.scene.objects) + _MOST_VANISHED:
            self.drop_requests()
        options = self.question.options if self.question else []
        if any(self.world.scene.by_id.keys().isdisjoint(option) for option in options):
            self.withdraw_question()

    def forget_objects(self, names: Collection[str]) -> None:
        """What was said of these ids was said of other things."""
        last, self.given_up, self.search.missing = self.agenda.last, None, None
        if not set(names).isdisjoint([*self.agenda.focus, *(last.referents if last else ())]):
            self.agenda.forget()
        if not self.agenda.objects_in_question().isdisjoint(names):
            self.drop_requests()
            self.notice = Cue.LOST_TRACK

    def _resumed(self, act: Act) -> Request | None:
        """In a request made again, what was ruled out stays so, and questions do not restart."""
        before, mention, things = self.given_up, act.mention, self.world.scene.by_id
        if not (before and before.evidence and before.act.mention and mention):
            return None
        if mention.words != before.act.mention.words or mention.contrasts or mention.anaphoric:
            return None
        absent = before.evidence.absent
        kinds = [thing.kind for thing in things.values()]
        could_be_here = (
            not mention.noun or max(kind_fits(mention.noun, kinds), default=0) > _NEAR_MISS
        )
        if before is self.search.missing and could_be_here and absent == 1:
            # One who insists may well use a word otherwise than we do. That counts once.
            absent = min(_INSISTENCE * self._odds_of_presence, 1) or 1.0
        evidence = Evidence(things, (mention,), before.evidence.answers, absent=absent)
        return Request(
            act, evidence, asked=before.asked if things == before.evidence.things else []
        )
