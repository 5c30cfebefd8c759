"""The belief tracker: the one owner of dialogue state, and the only part that commits the robot."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace

from refdialog.posg import moves, reports
from refdialog.posg.body import Body
from refdialog.posg.conversation import Conversation
from refdialog.posg.ears import Ears, Hearing
from refdialog.posg.echo import Echoes
from refdialog.posg.hearing import requests, screening, utterance
from refdialog.posg.hearing.readings import agreed_acts
from refdialog.posg.partner.likeness import replaced_ids
from refdialog.posg.partner.mind import Partner
from refdialog.posg.query import Outcome, Query
from refdialog.posg.reward import ErrorBudget
from refdialog.posg.silence import Silence
from refdialog.posg.surroundings import Surroundings
from refdialog.world.actions import Action, Verb, skills
from refdialog.world.acts import PHYSICAL_REQUESTS, ActKind, NBest, check_limits, has_stop_word
from refdialog.world.errors import RefdialogError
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
from refdialog.world.scene import Scene, SceneObject

_STOPPED = "Stopped."  # the tracker's own word, so that stopping waits for no other node
_EMPTY_HANDED = "I'm no longer holding anything."
_ASKS_ANEW = PHYSICAL_REQUESTS | {ActKind.IDENTIFY, ActKind.AGAIN}


class BeliefTracker:
    """Feed it events, commit the speaker's proposals, and carry out what `take_turn` returns.

    A new plan waits to hear how far a stopped one got. Without `stops_are_reported`, a later
    request ends that wait, and none of the stopped plan is taken to have been done.
    """

    def __init__(
        self,
        scene: Scene,
        partner: Partner | None = None,
        max_error: float = 0.02,
        verbs: Iterable[str] | None = None,
        on_commit: Callable[[Commitment], None] | None = None,
        *,
        stops_are_reported: bool = True,
    ) -> None:
        self.partner = partner or Partner()
        self.world = Surroundings(scene)
        self.body = Body(self.world, skills(verbs))
        self.budget = ErrorBudget(max_error)
        self.ears = Ears(Echoes(self.world.nouns))
        self.stamp = Stamp(epoch=secrets.randbits(63) | 1)
        self.moves_made = 0
        self.ids_hold_from = 0  # the turn before which an id may have named something else
        self.on_commit = on_commit
        self._talk = Conversation(self.body, self.partner, self.budget)
        self._stops_are_reported = stops_are_reported
        self._question_turn = 0
        self._settled_since = 0  # the scene revision since which things have only shifted

    @property
    def has_request(self) -> bool:
        return self._talk.agenda.current is not None

    @property
    def is_busy(self) -> bool:
        """Whether "stop" would have anything to stop."""
        return self.has_request or self.body.is_at_work or self.body.awaits_help

    @property
    def unread(self) -> tuple[str, ...]:
        return self._talk.unread

    @property
    def cue(self) -> Cue:
        return self._talk.cue()

    def belief(self) -> Belief:
        return replace(reports.belief(self._talk, self.stamp), lines_heard=self.ears.lines_heard)

    def context(self) -> Context:
        return reports.context(self._talk, self.stamp)

    def take_turn(self) -> Turn:
        """What has been committed since the last call. Each line and plan is handed out once."""
        question = self._talk.question
        if say := self._talk.voice.take():
            is_guess = question is not None and len(question.options) == 1
            self.ears.echoes.note_line(say, self.ears.now, is_guess)
        actions, latest = self.body.take_orders(), self._talk.agenda.latest
        started = not self.body.is_looking and any(step.verb is not Verb.STOP for step in actions)
        if latest and (started or not self.has_request):
            referents, belief = list(latest.referents), latest.settled_belief
        else:
            referents, belief = [], self._talk.agenda.belief
        probabilities = belief.within(self.world.scene.by_id).probabilities if belief else {}
        return Turn(say, question, referents, actions, probabilities)

    def observe(self, scene: Scene, revision: int) -> None:
        self.stamp = replace(self.stamp, scene_revision=revision)
        talk, before = self._talk, self.world.scene
        self.world.observe(scene)
        if _outline(before) != _outline(self.world.scene) or revision < self._settled_since:
            self._settled_since = revision
        if replaced := replaced_ids(before, self.world.scene):
            talk.forget_objects(replaced)
            self._void_ids()
        talk.observe()
        talk.go_on_if_able(before)

    def forget_objects(self) -> None:
        """Perception or time has started again, so an id may now name a different thing."""
        if self.body.acting or self.has_request:
            self._talk.notice = Cue.LOST_TRACK
        self._talk.drop_requests()
        self._talk.agenda.forget()
        self.partner.forget_ids()
        self.body.halt()
        self.body.forget_ids()
        self._void_ids()

    def take_over(self, held: SceneObject | None, was_busy: bool) -> None:
        """From an earlier tracker, whose requests are lost, and whose plan must not run again."""
        if held and not self.body.steps_done:
            self.world.take(held)
            self._talk.agenda.refocus()
        if was_busy and not (self.has_request or self.body.acting):
            self._talk.notice = Cue.LOST_TRACK
        self._advance()

    def overhear(self, heard: NBest, said_at: int) -> None:
        """The partner's raw words, which are checked for a stop word ahead of the listener."""
        hearing = self.ears.overhear(heard, said_at)
        if any(has_stop_word(text) for text, _ in heard):
            self._stop(hearing)

    def stop(self) -> None:
        self._stop(None)

    def give_up(self, excuse: str) -> None:
        """Drop all that waits on the listener or the speaker. A running plan goes on."""
        self.ears.give_up()
        if self.cue is not Cue.NONE or self.unread:
            self._talk.drop_requests()
            self._talk.notice = Cue.NONE
            if self.body.awaits_help:
                self.body.forget_job()
        self._talk.voice.add(excuse)
        self._advance()

    def resolve(self, words: str) -> Query:
        """Find out which object these words mean, and do nothing with it."""
        check_limits([(words, 1.0)])
        if not words.strip():
            raise RefdialogError("There are no words to resolve.")
        self.withdraw()
        self._talk.query = query = Query(words)
        return query

    def withdraw(self) -> None:
        """The caller of `resolve` no longer wants to know."""
        self._talk.end_query(Outcome.CALLED_OFF)
        self._advance()

    def hear(self, interpretation: Interpretation) -> None:
        """Words that were grounded in ids which no longer hold are left to be read again."""
        stamp = interpretation.stamp
        if stamp.epoch != self.stamp.epoch or stamp.turn < self.ids_hold_from:
            return
        if interpretation.regrounded:
            self._talk.reread(interpretation.regrounded)
            self._advance()
            return
        hearing = self.ears.take_reading(interpretation.words, interpretation.said_at)
        if hearing and hearing.counts:
            self._take_in(interpretation, hearing)

    def commit(self, proposal: Proposal) -> bool:
        """Take the proposal up, unless it is out of date or would act on an unsettled referent.

        One made for a slightly older scene will do, or a moving camera could put off every reply.
        """
        revision = self.stamp.scene_revision
        is_recent = self._settled_since <= proposal.stamp.scene_revision <= revision
        if not is_recent or replace(proposal.stamp, scene_revision=revision) != self.stamp:
            return False
        before = self.belief() if self.on_commit else None
        if not moves.make(self._talk, proposal):
            return False
        if self.on_commit and before:
            self.on_commit(Commitment(proposal, before))
        self.moves_made += 1
        self._talk.voice.add(proposal.text)
        self._advance()
        if proposal.move is Move.ASK:
            self._question_turn, self._talk.silence = self.stamp.turn, Silence()
            self.ears.note_question()
        elif not self._talk.question:
            self._talk.silence.interrupt()
        return True

    def step_done(self) -> None:
        self.body.step_done()
        self._advance()

    def step_done_late(self, step: Action) -> None:
        """It had been given up as failed, so any plan made since rests on a mistake."""
        if self.body.acting:
            self.body.halt()
            self._talk.notice = Cue.LOST_TRACK
        self.body.take_effect(step)
        self._talk.agenda.refocus()
        self._advance()

    def step_failed(self, excuse: str = "", gripper_is_empty: bool = False) -> None:
        """The running step failed or was cancelled, which ends its plan."""
        halted, outdated = self.body.halted, self.body.plan_is_outdated
        goes_on = self.body.resumes_once_halted
        self._talk.voice.add(excuse)
        self.body.abandon()
        was_in_the_way = gripper_is_empty and self.body.lose_hold()
        if not halted and (was_in_the_way or outdated) and self.body.resume():
            if was_in_the_way:
                self._talk.voice.add(_EMPTY_HANDED)  # it may have been dropped
                self._talk.agenda.refocus()
            reason = Cue.NONE if was_in_the_way else Cue.MOVED
            self._talk.notice = Cue.NEEDS_HELP if self.body.for_partner else reason
        else:
            if not halted:
                self._talk.notice = Cue.FAILURE
                self._talk.drop_requests()
            self._talk.agenda.refocus()
            if goes_on:
                requests.try_again(self._talk)
        self._advance()

    def tick(self, now: float, may_remind: bool = True) -> None:
        """Silence never leads to an action."""
        if self._talk.tick(now, may_remind):
            self._advance()

    def _take_in(self, interpretation: Interpretation, hearing: Hearing) -> None:
        talk, question = self._talk, self._talk.question
        acts = agreed_acts(interpretation.readings, self.budget.max_error, bool(question))
        kinds = {act.kind for act in acts} - {ActKind.NOT_FOR_ME}
        if ActKind.STOP in kinds:
            self._stop(hearing)
        elif hearing.has_stopped:
            return  # some transcript was "stop", so the others are not acted on
        elif hearing.is_said_again and screening.is_being_done(talk, acts):
            return
        was_halted = self.body.halted and not hearing.has_stopped
        is_early = hearing.precedes_question or interpretation.stamp.turn < self._question_turn
        if question and is_early:
            acts = [act for act in acts if not screening.needs_its_question(act)]
        elif question and talk.silence.has_lapsed and kinds and all(map(screening.is_terse, acts)):
            acts = []  # by now it may be meant for someone else
            talk.withdraw_question()
        if kinds == {ActKind.PARDON}:
            talk.voice.add(question.text if question else talk.voice.last)
        if kinds:
            talk.silence.interrupt()
            talk.search.opened = None
        utterance.hear(talk, acts)
        is_heeded = question or self.has_request or kinds - {ActKind.UNKNOWN, *screening.YES_OR_NO}
        talk.note_words(hearing.utterance.text, bool(is_heeded))
        if hearing.at is not None and kinds - {ActKind.UNKNOWN}:
            self.ears.echoes.note_answer(hearing.at)
        if not kinds:
            return  # the turn stands, so that chatter cannot keep every proposal out of date
        wants_more = kinds & _ASKS_ANEW and (self.has_request or self.body.resumes_once_halted)
        if was_halted and wants_more and not self._stops_are_reported:
            self.step_failed()
        self._advance()

    def _stop(self, hearing: Hearing | None) -> None:
        if hearing and hearing.has_stopped:
            return
        self.ears.give_up(before=hearing)
        is_at_rest = not self.is_busy
        self._talk.call_off()
        self._talk.notice = Cue.NONE
        self.body.order_stop()
        # To answer an echo of "Stopped." with the same would go on for ever.
        now = hearing.at if hearing and is_at_rest else None
        if now is None or not self.ears.echoes.take(_STOPPED, now):
            self._talk.voice.add(_STOPPED)
        if hearing:
            hearing.has_stopped = True
        self._advance()

    def _void_ids(self) -> None:
        self._advance()
        self.ids_hold_from = self.stamp.turn

    def _advance(self) -> None:
        if self.partner.scene is not self.world.scene:  # the robot's own steps have changed it
            self._talk.observe()
        self.stamp = replace(self.stamp, turn=self.stamp.turn + 1)


def _outline(scene: Scene) -> object:
    return scene.places, [(thing.id, thing.kind, thing.place) for thing in scene.objects]
