"""The belief tracker: the one owner of dialogue state, and the only part that commits the robot."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace

from refdialog.posg import moves, reports
from refdialog.posg.body import Body
from refdialog.posg.conversation import Conversation
from refdialog.posg.hearing import utterance
from refdialog.posg.hearing.readings import agreed_acts
from refdialog.posg.partner.likeness import replaced_ids
from refdialog.posg.partner.mind import Partner
from refdialog.posg.reward import ErrorBudget
from refdialog.posg.silence import Silence
from refdialog.posg.surroundings import Surroundings
from refdialog.world.actions import Verb, skills
from refdialog.world.acts import MAX_UTTERANCE_LENGTH, Act, ActKind, NBest, has_stop_word
from refdialog.world.exchange import (
    Belief,
    Commitment,
    Context,
    Cue,
    Interpretation,
    Move,
    Proposal,
    Stamp,
    Turn,
)
from refdialog.world.scene import Scene

_STOPPED = "Stopped."  # the tracker's own word, so that stopping waits for no other node
_TIME_TO_SEE = 10.0  # seconds
_YES_OR_NO = (ActKind.ACKNOWLEDGE, ActKind.DENY)


class BeliefTracker:
    """Feed it events, commit the speaker's proposals, and carry out what `take_turn` returns."""

    def __init__(
        self,
        scene: Scene,
        partner: Partner | None = None,
        max_error: float = 0.02,
        verbs: Iterable[str] | None = None,
        on_commit: Callable[[Commitment], None] | None = None,
    ) -> None:
        self._on_commit = on_commit
        self.partner = partner or Partner()
        self.world = Surroundings(scene)
        self.body = Body(self.world, skills(verbs))
        self._talk = Conversation(self.body, self.partner, ErrorBudget(max_error))
        self._stamp = Stamp(epoch=secrets.randbits(63) | 1)
        self._silence = Silence()
        self._question_turn = 0
        self._last_said_at = self._void_before = self._stop_word_at = -1
        self._lines_heard = self._lines_spoken = 0
        self._unspoken: list[str] = []
        self._last_spoken = self._last_heard = ""
        self._unheeded: tuple[str, ...] = ()

    @property
    def has_request(self) -> bool:
        return self._talk.agenda.current is not None

    @property
    def unread(self) -> tuple[str, ...]:
        return self._talk.unread

    def belief(self) -> Belief:
        belief = reports.belief(self._talk, self._stamp)
        return replace(belief, lines_heard=self._lines_heard, lines_spoken=self._lines_spoken)

    def context(self) -> Context:
        return replace(reports.context(self._talk, self._stamp), unheeded=self._unheeded)

    def take_turn(self) -> Turn:
        """What has been committed since the last call. Each line and plan is handed out once."""
        say, self._unspoken = " ".join(self._unspoken), []
        self._lines_spoken += bool(say)
        self._last_spoken = say or self._last_spoken
        actions, latest = self.body.take_orders(), self._talk.agenda.latest
        started = not self.body.is_looking and any(step.verb is not Verb.STOP for step in actions)
        if latest and (started or not self.has_request):
            referents, belief = list(latest.referents), latest.settled_belief
        else:
            referents, belief = [], self._talk.agenda.belief
        probabilities = belief.within(self.world.scene.by_id).probabilities if belief else {}
        return Turn(say or None, self._talk.question, referents, actions, probabilities)

    def observe(self, scene: Scene, revision: int) -> None:
        self._stamp = replace(self._stamp, scene_revision=revision)
        talk, before = self._talk, self.world.scene
        self.world.observe(scene)
        if replaced := replaced_ids(before, self.world.scene):
            talk.forget_objects(replaced)
        talk.observe()
        if not self._silence.has_lapsed:
            self._go_on_if_able(before)

    def forget_objects(self) -> None:
        """Perception has started again, so an id may now name a different thing."""
        if self.body.acting or self.has_request:
            self._talk.notice = Cue.LOST_TRACK
        self._talk.drop_requests()
        self._talk.agenda.forget()
        self.partner.forget_ids()
        self.body.halt()
        self.body.forget_ids()
        self._advance()

    def overhear(self, heard: NBest, said_at: int) -> None:
        """The partner's raw words, which are checked for a stop word ahead of the listener."""
        self._last_said_at, self._last_heard = said_at, heard[0][0] if heard else ""
        if not any(has_stop_word(text) for text, _ in heard):
            # These words came after any stop, even if their publisher's clock is behind.
            self._void_before = min(self._void_before, said_at - 1)
        elif said_at != self._stop_word_at:
            self._stop_word_at = said_at
            self._stop(said_at)

    def stop(self) -> None:
        self._stop(self._last_said_at + 1)

    def hear(self, interpretation: Interpretation) -> None:
        if interpretation.stamp.epoch != self._stamp.epoch:
            return
        if not interpretation.regrounded:
            self._lines_heard += 1
            # A request that was still with the listener when "stop" came must not start now.
            if interpretation.said_at >= self._void_before:
                self._take_in(interpretation)
        elif (request := self._talk.agenda.current) and request.evidence:
            request.evidence = request.evidence.regrounded(interpretation.regrounded)
        self._advance()

    def commit(self, proposal: Proposal) -> bool:
        """Take the proposal up, unless it is out of date or would act on an unsettled referent."""
        before = self.belief() if self._on_commit else None
        if proposal.stamp != self._stamp or not moves.make(self._talk, proposal):
            return False
        if self._on_commit and before:
            self._on_commit(Commitment(proposal, before))
        if proposal.text:
            self._unspoken.append(proposal.text)
        self._advance()
        if proposal.move is Move.ASK:
            self._question_turn, self._silence = self._stamp.turn, Silence()
        elif not self._talk.question:
            self._silence.interrupt()
        return True

    def step_done(self) -> None:
        self.body.step_done()
        self._advance()

    def step_failed(self) -> None:
        """The running step failed or was cancelled, which ends its plan."""
        halted, outdated = self.body.halted, self.body.plan_is_outdated
        self.body.abandon()
        if not halted and outdated and self.body.resume():
            self._talk.notice = Cue.NEEDS_HELP if self.body.for_partner else Cue.MOVED
        else:
            if not halted:
                self._talk.notice = Cue.FAILURE
                self._talk.drop_requests()
            self._talk.agenda.refocus()
        self._advance()

    def tick(self, now: float, may_remind: bool = True) -> None:
        """An unanswered question is asked once more. Silence never leads to an action."""
        self._silence.passes(now)
        if self._silence.length > _TIME_TO_SEE:
            self._talk.search.opened = None
        if (question := self._talk.question) and may_remind and self._silence.take_reminder():
            self._unspoken.append(question.text)

    def _go_on_if_able(self, before: Scene) -> None:
        """What the robot was waiting for may have come into view."""
        talk, scene = self._talk, self.world.scene
        newcomers = (thing for thing in scene.objects if thing.id not in before.by_id)
        if talk.search.opened and any(t.place in (None, talk.search.opened) for t in newcomers):
            talk.seek_again()
        doors = (step.target for step in self.body.for_partner)
        if self.body.awaits_help and scene.closed_places.isdisjoint(doors):
            self.body.resume()

    def _take_in(self, interpretation: Interpretation) -> None:
        said_at, question = interpretation.said_at, self._talk.question
        acts = agreed_acts(interpretation.readings, self._talk.budget.max_error, bool(question))
        stops = any(act.kind is ActKind.STOP for act in acts)
        if stops and said_at != self._stop_word_at:
            self._stop_word_at = said_at
            self._stop(said_at)
        elif not stops and said_at == self._stop_word_at:
            return  # some transcript was "stop", so the others are not acted on
        kinds = {act.kind for act in acts} - {ActKind.NOT_FOR_ME}
        if question and interpretation.stamp.turn < self._question_turn:
            # That yes or no came before this question, so it does not answer it.
            acts = [act for act in acts if act.kind not in _YES_OR_NO]
        elif question and self._silence.has_lapsed and kinds and all(map(_is_terse, acts)):
            acts = []  # by now it may be meant for someone else
            self._talk.withdraw_question()
        if kinds == {ActKind.PARDON}:
            self._unspoken += filter(None, [question.text if question else self._last_spoken])
        if kinds:
            self._silence.interrupt()
            self._talk.search.opened = None
        utterance.hear(self._talk, acts)
        is_heeded = question or self.has_request or kinds - {ActKind.UNKNOWN, *_YES_OR_NO}
        self._unheeded = (
            () if is_heeded else (*self._unheeded[-3:], self._last_heard[:MAX_UTTERANCE_LENGTH])
        )

    def _stop(self, void_before: int) -> None:
        self._void_before = void_before
        self._talk.call_off()
        self._talk.notice = Cue.NONE
        self.body.order_stop()
        self._unspoken.append(_STOPPED)
        self._advance()

    def _advance(self) -> None:
        if self.partner.scene is not self.world.scene:  # the robot's own steps have changed it
            self._talk.observe()
        self._stamp = replace(self._stamp, turn=self._stamp.turn + 1)


def _is_terse(act: Act) -> bool:
    """Whether it could as well answer someone else: "yes", "right"."""
    if act.kind is ActKind.IDENTIFY and act.mention:
        return " " not in act.mention.words and not act.mention.noun
    return act.kind in (*_YES_OR_NO, ActKind.NOT_FOR_ME)
