"""The acts of one utterance, taken in order."""

from collections.abc import Sequence
from dataclasses import replace

from refdialog.posg.conversation import DOES_NOT_FIT, Conversation
from refdialog.posg.hearing import descriptions, requests, statements
from refdialog.posg.hearing.stance import Stance
from refdialog.posg.partner.mind import NOTICES_WHEN_HANDLED, NOTICES_WHEN_NAMED
from refdialog.world.acts import HANDLING, PHYSICAL_REQUESTS, QUESTIONS, Act, ActKind, Mention
from refdialog.world.exchange import Cue

_HALTS = frozenset({ActKind.CANCEL, ActKind.STOP, ActKind.WAIT})
_OBJECTIONS = _HALTS | {ActKind.DENY, ActKind.CORRECT}
_TASK_CHANGES = frozenset({ActKind.PUSH, ActKind.POP})
_CARRYING_ON = PHYSICAL_REQUESTS | _TASK_CHANGES | {ActKind.ACKNOWLEDGE, ActKind.IDENTIFY}


def hear(talk: Conversation, acts: Sequence[Act]) -> None:
    kinds = {act.kind for act in acts} - {ActKind.NOT_FOR_ME}
    if kinds & _CARRYING_ON and not kinds & _OBJECTIONS and not talk.agenda.current:
        _carry_on(talk)
    if talk.body.awaits_help:
        acts = _while_awaiting_help(talk, acts)
    stance = Stance(talk.question)
    for index, act in enumerate(acts):
        later = acts[index + 1 :]
        if act.kind is ActKind.ACKNOWLEDGE:
            if ActKind.WAIT not in kinds:  # "okay, one moment"
                talk.answer(yes=True)
        elif act.kind is ActKind.DENY or (act.kind is ActKind.CORRECT and stance.asked is None):
            stance = replace(stance, objecting=stance.asked is None)
            _deny(talk, later, stance)
        elif act.kind is ActKind.CANCEL and _forbids_something_else(talk, act.mention):
            talk.notice = Cue.ACKNOWLEDGE if len(acts) == 1 else talk.notice
        elif act.kind is ActKind.CANCEL and (refused := _refused_options(talk, act.mention)):
            talk.agenda.rule_out(refused)
            talk.question = None
        elif act.kind is ActKind.WAIT and not talk.body.acting:
            talk.body.brake()
        elif act.kind in _HALTS:
            stance = Stance(objecting=talk.body.acting)
            _cancel(talk, act.kind, silently=act.kind is ActKind.STOP or bool(later))
        elif act.kind in _TASK_CHANGES:
            _change_task(talk, act)
        elif act.kind is ActKind.WHAT_NEXT:
            talk.notice = Cue.NEXT_STEPS
        elif act.kind is ActKind.AGAIN:
            requests.try_again(talk)
        elif act.kind is ActKind.IDENTIFY and act.mention:
            descriptions.identify(talk, act, act.mention, stance)
        elif act.kind is ActKind.ASSERT and act.mention:
            statements.take_in(talk, act, act.mention, stance)
        elif act.kind in PHYSICAL_REQUESTS or (act.kind in QUESTIONS and act.mention):
            requests.take_up(talk, act, stance)
            stance = Stance(has_requested=True)
        elif act.kind in QUESTIONS and len(kinds) == 1:
            talk.notice = Cue.CANNOT_ANSWER
    if kinds == {ActKind.UNKNOWN}:
        talk.notice = Cue.NOT_UNDERSTOOD


def _carry_on(talk: Conversation) -> None:
    if (last := talk.agenda.correctable) and last is talk.agenda.latest:
        handled = last.act.kind in HANDLING and not talk.body.acting
        belief = talk.partner.carries_on(NOTICES_WHEN_HANDLED if handled else NOTICES_WHEN_NAMED)
        last.settled_belief = belief or last.settled_belief


def _while_awaiting_help(talk: Conversation, acts: Sequence[Act]) -> Sequence[Act]:
    """Goes on with the plan, or gives it up for something new. Gives the acts still to be heard."""
    rest = [act for act in acts if act.kind not in (ActKind.DONE, ActKind.POP) or act.words]
    if len(rest) < len(acts):
        talk.body.partner_has_helped()
    elif any(act.kind in (*PHYSICAL_REQUESTS, ActKind.DENY, ActKind.IDENTIFY) for act in acts):
        talk.body.forget_job()
        talk.drop_requests()
    return rest


def _deny(talk: Conversation, later: Sequence[Act], stance: Stance) -> None:
    last, explained = talk.agenda.correctable, any(map(_offers_another, later))
    wants_nothing = any(act.kind in (ActKind.POP, ActKind.CANCEL) for act in later)
    if talk.question:
        # In "no, the darker one", said to a choice, the darker one may well be an option.
        if len(talk.question.options) == 1 or not explained:
            talk.answer(yes=False)
    elif explained:
        if not stance.has_requested:
            talk.body.halt()
    elif any(act.kind is ActKind.ACKNOWLEDGE for act in later):
        return  # "no, that's right"
    elif last and not wants_nothing and not (last.is_anaphoric and talk.body.acting):
        talk.correct(last, None)
    elif talk.body.acting or talk.agenda.current:
        _cancel(talk, ActKind.CANCEL, silently=False)
    elif talk.agenda.latest and talk.agenda.latest.referents and not wants_nothing:
        talk.notice = Cue.LOST_TRACK  # one of several was wrong


def _offers_another(act: Act) -> bool:
    return act.mention is not None and act.kind is not ActKind.CANCEL


def _forbids_something_else(talk: Conversation, mention: Mention | None) -> bool:
    """Whether a prohibition is plainly about an object that no open request could concern."""
    if mention is None or mention.anaphoric:
        return False
    fits = talk.partner.understand(mention, talk.world.scene).likelihoods
    forbidden = {name for name, fit in fits.items() if fit >= DOES_NOT_FIT}
    in_use = {step.target for step in talk.body.steps} | talk.agenda.objects_in_question()
    return bool(forbidden and in_use) and forbidden.isdisjoint(in_use)


def _refused_options(talk: Conversation, mention: Mention | None) -> list[str]:
    """Those that "I don't want the dark one" rules out, if it leaves another."""
    belief = talk.agenda.belief
    if mention is None or belief is None or talk.question is None:
        return []
    in_doubt = belief.contenders()
    refused = [name for name in in_doubt if talk.fit(mention, name) >= DOES_NOT_FIT]
    return refused if len(refused) < len(in_doubt) else []


def _cancel(talk: Conversation, kind: ActKind, silently: bool) -> None:
    talk.call_off()
    talk.body.halt()
    if kind is ActKind.CANCEL and not silently:
        talk.body.forget_job()
    if not silently:
        talk.notice = Cue.CANCELLED if kind is ActKind.CANCEL else Cue.ACKNOWLEDGE


def _change_task(talk: Conversation, act: Act) -> None:
    """A new task may settle the open question. The end of one leaves it moot."""
    talk.partner.announces(act.words, begins=act.kind is ActKind.PUSH)
    if act.kind is ActKind.POP and talk.question:
        talk.drop_requests()
    talk.withdraw_question()
    talk.notice = Cue.ACKNOWLEDGE
