"""The conversation as the listener and the speaker are told it."""

from dataclasses import replace

from refdialog.posg.conversation import Conversation
from refdialog.posg.planner import Planner
from refdialog.world.actions import Action, Verb
from refdialog.world.exchange import Belief, Context, Cue, Stamp
from refdialog.world.scene import PARTNER


def context(talk: Conversation, stamp: Stamp) -> Context:
    in_doubt, focus = talk.agenda.belief if talk.question else None, talk.agenda.focus
    return Context(
        stamp=stamp,
        question=talk.question,
        candidates=tuple(in_doubt.contenders()) if in_doubt else (),
        focus=focus[-1] if focus else None,
        handled=talk.world.overrides,
        names=tuple(talk.partner.mind.pacts.names.values()),
        unread=talk.unread,
        unheeded=talk.unheeded,
    )


def belief(talk: Conversation, stamp: Stamp) -> Belief:
    cue = talk.cue()
    general = Belief(
        stamp=stamp,
        cue=cue,
        most_doubt=talk.budget.most_doubt,
        tasks=talk.partner.mind.tasks.likeliest,
        handled=talk.world.overrides,
        held=talk.world.held_id,
        verbs=talk.body.verbs,
        audience=talk.partner.audience,
        steps=_steps_concerned(talk, cue),
        question=talk.question,
        acting=talk.body.acting,
        plan=tuple(talk.body.steps),
        steps_done=talk.body.steps_done,
        lines_spoken=talk.voice.lines_spoken,
    )
    if (request := talk.agenda.current) is None:
        return general
    act, referents = request.act, talk.agenda.belief
    return replace(
        general,
        request=act.kind,
        noun=request.noun,
        referents=referents.probabilities if referents else {},
        absent=referents.absent if referents else 0.0,
        asked=tuple(request.asked),
        well_described=any(mention.relative for mention in request.descriptions),
        unsearched=talk.search.places(request),
        claim=act.predicate and talk.partner.understand(act.predicate, talk.world.scene),
        correcting=request.corrects is not None,
        settled=tuple(request.referents),
        more_to_settle=talk.agenda.has_more_parts,
        referent_agreed=request.confirmed,
    )


def _steps_concerned(talk: Conversation, cue: Cue) -> tuple[Action, ...]:
    if cue is Cue.NEEDS_HELP:
        return talk.body.for_partner
    if cue is Cue.NEXT_STEPS and (name := talk.partner.next_need()):
        plan = Planner(talk.world.scene)
        plan.pick_up(name, talk.world.scene.by_id[name].place)
        return tuple(plan.steps)
    if cue is not Cue.FAILURE or (step := talk.body.failed_step) is None:
        return ()
    place = step.place if step.verb in (Verb.PICKUP, Verb.PUTDOWN) else step.target
    return (step,) if place in (None, PARTNER, *(p.id for p in talk.world.scene.places)) else ()
