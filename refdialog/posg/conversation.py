"""What each of the partner's dialogue acts does to the conversation."""

from collections.abc import Sequence
from dataclasses import replace

from refdialog.posg import policy
from refdialog.posg.agenda import Agenda
from refdialog.posg.body import Body
from refdialog.posg.task_stack import TaskStack
from refdialog.world.acts import PHYSICAL_REQUESTS, Act, ActKind, Mention
from refdialog.world.exchange import Cue, Question

_QUESTIONS = (ActKind.WHERE, ActKind.WHICH)
_DOES_NOT_FIT = 0.1


class Conversation:
    def __init__(self, body: Body, tasks: TaskStack, max_error: float) -> None:
        self._body = body
        self._tasks = tasks
        self._max_error = max_error
        self.agenda = Agenda(body, tasks)
        self.question: Question | None = None
        self.notice = Cue.NONE  # owed before anything on the agenda

    def cue(self) -> Cue:
        request = self.agenda.current
        if self.notice is not Cue.NONE or request is None or self.question or self._body.acting:
            return self.notice
        return Cue.UNKNOWN_PLACE if request.act.lacks_place else Cue.REQUEST

    def drop_requests(self) -> None:
        self.agenda.clear()
        self.question = None

    def observe(self) -> None:
        """A question about an object that has gone is withdrawn."""
        options = self.question.options if self.question else []
        if any(name not in self._body.scene.by_id for option in options for name in option):
            self.question = None

    def hear(self, acts: Sequence[Act]) -> None:
        """Apply the acts of one utterance, in order."""
        asked, objecting = self.question, False
        for index, act in enumerate(acts):
            if act.kind is ActKind.ACKNOWLEDGE:
                self._answer(yes=True)
            elif act.kind is ActKind.DENY or (act.kind is ActKind.CORRECT and asked is None):
                objecting = asked is None
                self._deny(explained=any(_offers_another(later) for later in acts[index + 1 :]))
            elif act.kind is ActKind.CANCEL and self._forbids_something_else(act.mention):
                self.notice = Cue.ACKNOWLEDGE if len(acts) == 1 else self.notice
            elif act.kind in (ActKind.CANCEL, ActKind.STOP):
                asked, objecting = None, self._body.acting
                self._cancel(silently=act.kind is ActKind.STOP or index + 1 < len(acts))
            elif act.kind in (ActKind.PUSH, ActKind.POP):
                self._change_task(act)
            elif act.kind is ActKind.IDENTIFY and act.mention:
                self._identify(act, act.mention, objecting)
            elif act.kind is ActKind.ASSERT and act.mention:
                if asked and self.agenda.could_mean(act.mention):  # "the mug is on the shelf"
                    self._identify(act, act.mention, objecting=False)
            elif act.kind in PHYSICAL_REQUESTS or act.kind in _QUESTIONS:
                self._request(act, after_question=asked is not None, objecting=objecting)
                asked, objecting = None, False
        kinds = {act.kind for act in acts} - {ActKind.NOT_FOR_ME}
        if kinds and kinds <= {ActKind.UNKNOWN, ActKind.YES_NO_QUESTION}:
            self.notice = Cue.NOT_UNDERSTOOD if ActKind.UNKNOWN in kinds else Cue.CANNOT_ANSWER

    def _answer(self, yes: bool) -> None:
        request, question = self.agenda.current, self.question
        if request is None or request.belief is None or question is None:
            return
        self.question = None
        # "Yes" picks nothing from a choice, while "no" rules out all of it.
        if len(question.options) == 1 or (question.options and not yes):
            offered = {name for option in question.options for name in option}
            request.belief = request.belief.after_answer(offered, yes)
            request.confirmed = yes

    def _deny(self, explained: bool) -> None:
        if self.question:
            # In "no, the darker one", said to a choice, the darker one may well be an option.
            if len(self.question.options) == 1 or not explained:
                self._answer(yes=False)
        elif explained:
            self._body.halt()
        elif self._body.acting or self.agenda.current:
            self._cancel(silently=False)

    def _forbids_something_else(self, mention: Mention | None) -> bool:
        """Whether a prohibition is plainly about an object that no open request could concern."""
        if mention is None or mention.anaphoric:
            return False
        forbidden = {name for name, fit in mention.likelihoods.items() if fit >= _DOES_NOT_FIT}
        in_use = {step.target for step in self._body.steps} | self.agenda.objects_in_question()
        return bool(forbidden and in_use) and forbidden.isdisjoint(in_use)

    def _cancel(self, silently: bool) -> None:
        self.drop_requests()
        self._body.halt()
        if not silently:
            self.notice = Cue.CANCELLED

    def _change_task(self, act: Act) -> None:
        if act.kind is ActKind.PUSH:
            self._tasks.push(act.words)
        else:
            self._tasks.pop()
        self.notice = Cue.ACKNOWLEDGE

    def _identify(self, act: Act, mention: Mention, objecting: bool) -> None:
        last = self.agenda.last
        if act.joined:
            current = self.agenda.current
            self._add(replace(current.act, mention=mention, joined=True) if current else act)
        elif self.agenda.belief:
            self.question = None
            if (mention.count != 1 or mention.any_will_do) and self.agenda.could_mean(mention):
                self.agenda.widen(mention)
            else:
                self.agenda.describe_further(mention, afresh=objecting)
        elif not (last and last.referents and (objecting or self._body.acting)):
            self._add(act)
        elif act.place and last.act.kind is ActKind.PUTDOWN:  # "no, in the cupboard"
            if objecting:
                self.agenda.correct_destination(act.place)
        # During an action, words that fit its object only say more about it.
        elif objecting or mention.likelihoods.get(last.referents[-1], 1.0) < _DOES_NOT_FIT:
            self._body.halt()
            self.agenda.correct_object(last, mention)

    def _request(self, act: Act, after_question: bool, objecting: bool) -> None:
        current, belief = self.agenda.current, self.agenda.belief
        if objecting:
            self.drop_requests()
        elif after_question and current and belief:
            self.question = None
            if not policy.is_settled(belief, belief.best, self._max_error):
                if act.mention is None or act.kind in _QUESTIONS:
                    self.agenda.interrupt(act)
                    return
                if act.mention.count == 1 and self.agenda.could_mean(act.mention):
                    current.act = act  # "get the navy one" answers the question
                    self.agenda.describe_further(act.mention)
                    return
                self.drop_requests()
        self._add(act)

    def _add(self, act: Act) -> None:
        if not self.agenda.add(act):
            self.notice = Cue.TOO_MANY_REQUESTS


def _offers_another(act: Act) -> bool:
    return act.mention is not None and act.kind is not ActKind.CANCEL
