"""The belief tracker: the one owner of dialogue state, and the only part that commits the robot."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from refdialog.posg import policy
from refdialog.posg.agenda import Request
from refdialog.posg.body import Body
from refdialog.posg.conversation import Conversation
from refdialog.posg.readings import agreed_acts
from refdialog.posg.task_stack import TaskStack
from refdialog.world.actions import Action, Verb
from refdialog.world.acts import PHYSICAL_REQUESTS, ActKind, NBest, has_stop_word
from refdialog.world.errors import RefdialogError
from refdialog.world.exchange import (
    Belief,
    Context,
    Cue,
    Interpretation,
    Move,
    Proposal,
    Question,
    Stamp,
    Turn,
)
from refdialog.world.scene import Scene
from refdialog.world.tasks import Task

REMINDER_AFTER = 15.0  # seconds of silence
_STOPPED = "Stopped."  # the tracker's own word, so that stopping waits for no other node


class BeliefTracker:
    """Feed it events, commit the speaker's proposals, and carry out what `take_turn` returns."""

    def __init__(self, scene: Scene, tasks: Sequence[Task] = (), max_error: float = 0.02) -> None:
        if not isinstance(max_error, int | float) or not 0 < max_error < 1:
            raise RefdialogError(f"max_error must be above 0 and below 1, not {max_error!r}.")
        self._max_error = max_error
        self._stamp = Stamp(epoch=secrets.randbits(63) | 1)
        self.body = Body(scene)
        self._tasks = TaskStack(tasks)
        self._talk = Conversation(self.body, self._tasks, max_error)
        self._failed_step: Action | None = None
        self._question_turn = 0
        self._silent_since: float | None = None
        self._reminded = False
        self._last_said_at = self._void_before = self._stop_word_at = -1
        self._lines_heard = self._lines_spoken = 0
        self._unspoken: list[str] = []

    def belief(self) -> Belief:
        belief = Belief(
            stamp=self._stamp,
            cue=self._talk.cue(),
            max_error=self._max_error,
            tasks=tuple(self._tasks.likeliest()),
            handled=self.body.handled,
            held=self.body.held_id,
            failed_step=self._failed_step,
            question=self._talk.question,
            acting=self.body.acting,
            lines_heard=self._lines_heard,
            lines_spoken=self._lines_spoken,
        )
        agenda = self._talk.agenda
        if (request := agenda.current) is None:
            return belief
        referents = agenda.belief
        return replace(
            belief,
            request=request.act.kind,
            referents=referents.probabilities if referents else {},
            absent=referents.absent if referents else 0.0,
            settled=tuple(request.referents),
            more_to_settle=agenda.has_more_parts,
            questions_asked=request.questions_asked,
            referent_agreed=request.confirmed,
        )

    def context(self) -> Context:
        agenda = self._talk.agenda
        in_doubt, focus = agenda.belief, agenda.focus[-1] if agenda.focus else None
        candidates = tuple(policy.contenders(in_doubt)) if in_doubt else ()
        return Context(self._stamp, self._talk.question, candidates, focus, self.body.handled)

    @property
    def has_request(self) -> bool:
        return self._talk.agenda.current is not None

    def take_turn(self) -> Turn:
        """What has been committed since the last call. Each line and plan is handed out once."""
        say, self._unspoken = " ".join(self._unspoken), []
        self._lines_spoken += bool(say)
        actions = self.body.take_orders()
        agenda = self._talk.agenda
        started = any(action.verb is not Verb.STOP for action in actions)
        request = agenda.last if started else agenda.current or agenda.last_if_latest
        settled = request.referents if request and request is not agenda.current else []
        belief = request.belief if request else None
        return Turn(
            say or None,
            self._talk.question,
            list(settled),
            actions,
            belief.within(self.body.scene.by_id).probabilities if belief else {},
        )

    def observe(self, scene: Scene, revision: int) -> None:
        self._stamp = replace(self._stamp, scene_revision=revision)
        self.body.observe(scene)
        self._talk.observe()

    def forget_objects(self) -> None:
        """Perception has started again, so an id may now name a different thing."""
        if self.body.acting or self._talk.agenda.current:
            self._talk.notice = Cue.LOST_TRACK
        self._talk.drop_requests()
        self._talk.agenda.forget()
        self.body.halt()
        self.body.forget_ids()
        self._advance()

    def overhear(self, heard: NBest, said_at: int) -> None:
        """The partner's raw words, which are checked for a stop word ahead of the listener."""
        self._last_said_at = said_at
        if not any(has_stop_word(text) for text, _ in heard):
            # These words came after any stop, even if their publisher's clock is behind.
            self._void_before = min(self._void_before, said_at - 1)
        elif said_at != self._stop_word_at:
            self._stop_word_at = said_at
            self._stop(said_at)

    def stop(self) -> None:
        self._stop(self._last_said_at + 1)

    def hear(self, interpretation: Interpretation) -> None:
        stamp, said_at = interpretation.stamp, interpretation.said_at
        if stamp.epoch != self._stamp.epoch:
            return
        self._lines_heard += 1
        # A request that was still with the listener when "stop" came must not start now.
        if said_at >= self._void_before:
            acts = agreed_acts(interpretation.readings, self._max_error)
            stops = any(act.kind is ActKind.STOP for act in acts)
            if stops and said_at != self._stop_word_at:
                self._stop_word_at = said_at
                self._stop(said_at)
            elif not stops and said_at == self._stop_word_at:
                acts = []  # some transcript was "stop", so the others are not acted on
            if self._talk.question and stamp.turn < self._question_turn:
                # That yes or no came before this question, so it does not answer it.
                acts = [act for act in acts if act.kind not in (ActKind.ACKNOWLEDGE, ActKind.DENY)]
            self._talk.hear(acts)
            if acts:
                self._silent_since = None
        self._advance()

    def commit(self, proposal: Proposal) -> bool:
        """Take the proposal up, unless it is out of date or would act on an unsettled referent."""
        cue, request = self._talk.cue(), self._talk.agenda.current
        if proposal.stamp != self._stamp or cue is Cue.NONE:
            return False
        if cue is self._talk.notice:
            self._talk.notice, self._failed_step = Cue.NONE, None
        elif proposal.move is Move.ASK and request:
            request.questions_asked += 1
            self._talk.question = Question(proposal.text, proposal.options)
            self._question_turn = self._stamp.turn + 1
            self._silent_since, self._reminded = None, False
        elif proposal.move is Move.ACT and cue is Cue.REQUEST and request:
            if not self._settle(request, proposal.referent):
                return False
        else:
            self._talk.agenda.decline()
        if proposal.text:
            self._unspoken.append(proposal.text)
        self._advance()
        return True

    def step_done(self) -> None:
        self.body.step_done()
        self._talk.observe()
        self._advance()

    def step_failed(self) -> None:
        """The running step failed or was cancelled, which ends its plan."""
        if not self.body.halted:
            self._talk.notice, self._failed_step = Cue.FAILURE, self.body.next_step
            self._talk.drop_requests()
        self.body.abandon()
        self._talk.agenda.refocus()
        self._advance()

    def tick(self, now: float) -> None:
        """An unanswered question is asked once more. Silence never leads to an action."""
        if self._talk.question is None or self._reminded:
            return
        if self._silent_since is None or now < self._silent_since:
            self._silent_since = now
        elif now - self._silent_since >= REMINDER_AFTER:
            self._reminded = True
            self._unspoken.append(self._talk.question.text)

    def _settle(self, request: Request, referent: str | None) -> bool:
        agenda = self._talk.agenda
        if (belief := agenda.belief) and not policy.is_settled(belief, referent, self._max_error):
            return False
        agenda.settle(request, referent if belief else None)
        if request is agenda.last and request.act.kind in PHYSICAL_REQUESTS:
            if all(name in self.body.scene.by_id for name in request.referents):
                self.body.start(request.act, request.referents, request.corrects)
            else:
                self._talk.notice = Cue.LOST_TRACK
        return True

    def _stop(self, void_before: int) -> None:
        self._void_before = void_before
        self._talk.drop_requests()
        self._talk.notice = Cue.NONE
        self.body.order_stop()
        self._unspoken.append(_STOPPED)
        self._advance()

    def _advance(self) -> None:
        self._stamp = replace(self._stamp, turn=self._stamp.turn + 1)
