"""What the listener, the tracker and the speaker exchange, to and from ROS messages."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from refdialog.ros.scene_messages import (
    object_from_ros,
    object_to_ros,
    point_from_ros,
    point_to_ros,
)
from refdialog.world.actions import Action, Name, Verb
from refdialog.world.acts import Act, ActKind, Mention, Reading
from refdialog.world.errors import RefdialogError, suggest
from refdialog.world.exchange import (
    Belief,
    Context,
    Cue,
    Interpretation,
    Move,
    Proposal,
    Question,
    Stamp,
)
from refdialog_interfaces import msg

_Name = TypeVar("_Name", bound=Name)

_PLAIN_MENTION_FIELDS = ("words", "absent", "anaphoric", "count", "any_will_do")
_PLAIN_BELIEF_FIELDS = (
    "absent",
    "max_error",
    "questions_asked",
    "referent_agreed",
    "more_to_settle",
    "acting",
    "lines_heard",
    "lines_spoken",
)


def weights_to_ros(weights: Mapping[str, float]) -> list[msg.ObjectWeight]:
    return [msg.ObjectWeight(id=name, weight=weight) for name, weight in weights.items()]


def interpretation_to_ros(interpretation: Interpretation) -> msg.Interpretation:
    return msg.Interpretation(
        stamp=_stamp_to_ros(interpretation.stamp),
        readings=[
            msg.Reading(weight=reading.weight, acts=[_act_to_ros(act) for act in reading.acts])
            for reading in interpretation.readings
        ],
        said_at=interpretation.said_at,
    )


def interpretation_from_ros(interpretation: msg.Interpretation) -> Interpretation:
    return Interpretation(
        _stamp_from_ros(interpretation.stamp),
        tuple(
            Reading(r.weight, tuple(map(_act_from_ros, r.acts))) for r in interpretation.readings
        ),
        interpretation.said_at,
    )


def context_to_ros(context: Context) -> msg.Context:
    return msg.Context(
        stamp=_stamp_to_ros(context.stamp),
        question=_question_to_ros(context.question),
        candidates=context.candidates,
        focus=context.focus or "",
        handled=[object_to_ros(thing) for thing in context.handled],
    )


def context_from_ros(context: msg.Context) -> Context:
    return Context(
        stamp=_stamp_from_ros(context.stamp),
        question=_question_from_ros(context.question),
        candidates=tuple(context.candidates),
        focus=context.focus or None,
        handled=tuple(map(object_from_ros, context.handled)),
    )


def belief_to_ros(belief: Belief) -> msg.Belief:
    return msg.Belief(
        stamp=_stamp_to_ros(belief.stamp),
        cue=str(belief.cue),
        request=str(belief.request or ""),
        referents=weights_to_ros(belief.referents),
        settled=belief.settled,
        tasks=belief.tasks,
        handled=[object_to_ros(thing) for thing in belief.handled],
        held=belief.held or "",
        failed_step=[msg.Step(**step_fields(belief.failed_step))] if belief.failed_step else [],
        question=_question_to_ros(belief.question),
        **{name: getattr(belief, name) for name in _PLAIN_BELIEF_FIELDS},
    )


def belief_from_ros(belief: msg.Belief) -> Belief:
    return Belief(
        stamp=_stamp_from_ros(belief.stamp),
        cue=_named(Cue, belief.cue),
        request=_named(ActKind, belief.request) if belief.request else None,
        referents=_weights_from_ros(belief.referents),
        settled=tuple(belief.settled),
        tasks=tuple(belief.tasks),
        handled=tuple(map(object_from_ros, belief.handled)),
        held=belief.held or None,
        failed_step=next(map(step_from_ros, belief.failed_step), None),
        question=_question_from_ros(belief.question),
        **{name: getattr(belief, name) for name in _PLAIN_BELIEF_FIELDS},
    )


def proposal_to_ros(proposal: Proposal) -> msg.Proposal:
    return msg.Proposal(
        stamp=_stamp_to_ros(proposal.stamp),
        move=str(proposal.move),
        text=proposal.text,
        options=[msg.Option(ids=option) for option in proposal.options],
        referent=proposal.referent or "",
    )


def proposal_from_ros(proposal: msg.Proposal) -> Proposal:
    return Proposal(
        _stamp_from_ros(proposal.stamp),
        _named(Move, proposal.move),
        proposal.text,
        [list(option.ids) for option in proposal.options],
        proposal.referent or None,
    )


def step_fields(step: Action) -> dict[str, str]:
    """The fields that a `Step` and a `Perform` goal share."""
    return {"verb": str(step.verb), "target": step.target or "", "place": step.place or ""}


def step_from_ros(step: msg.Step) -> Action:
    return Action(_named(Verb, step.verb), step.target or None, step.place or None)


def _named(names: type[_Name], value: str) -> _Name:
    if value not in list(names):
        raise RefdialogError(
            f"Unknown {names.__name__} {value!r}. {suggest(value, map(str, names))}"
        )
    return names(value)


def _weights_from_ros(weights: Iterable[msg.ObjectWeight]) -> dict[str, float]:
    return {entry.id: entry.weight for entry in weights}


def _stamp_to_ros(stamp: Stamp) -> msg.Stamp:
    return msg.Stamp(epoch=stamp.epoch, turn=stamp.turn, scene_revision=stamp.scene_revision)


def _stamp_from_ros(stamp: msg.Stamp) -> Stamp:
    return Stamp(stamp.epoch, stamp.turn, stamp.scene_revision)


def _question_to_ros(question: Question | None) -> list[msg.Question]:
    if question is None:
        return []
    return [msg.Question(text=question.text, options=[msg.Option(ids=o) for o in question.options])]


def _question_from_ros(optional: Iterable[msg.Question]) -> Question | None:
    return next((Question(q.text, [list(o.ids) for o in q.options]) for q in optional), None)


def _act_to_ros(act: Act) -> msg.Act:
    mention = act.mention and msg.Mention(
        likelihoods=weights_to_ros(act.mention.likelihoods),
        **{name: getattr(act.mention, name) for name in _PLAIN_MENTION_FIELDS},
    )
    return msg.Act(
        kind=str(act.kind),
        mention=[mention] if mention else [],
        place=act.place or "",
        words=act.words,
        position=[point_to_ros(act.position)] if act.position else [],
        joined=act.joined,
    )


def _act_from_ros(act: msg.Act) -> Act:
    mentions = (
        Mention(
            likelihoods=_weights_from_ros(mention.likelihoods),
            **{name: getattr(mention, name) for name in _PLAIN_MENTION_FIELDS},
        )
        for mention in act.mention
    )
    return Act(
        kind=_named(ActKind, act.kind),
        mention=next(mentions, None),
        place=act.place or None,
        words=act.words,
        position=next(map(point_from_ros, act.position), None),
        joined=act.joined,
    )
