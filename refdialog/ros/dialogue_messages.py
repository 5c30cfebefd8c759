"""What the listener, the tracker and the speaker exchange, to and from ROS messages."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from refdialog.ros.scene_messages import (
    object_from_ros,
    object_to_ros,
    point_from_ros,
    point_to_ros,
)
from refdialog.world.actions import Action, Name, Verb, skills
from refdialog.world.acts import Act, ActKind, Mention, Reading
from refdialog.world.errors import RefdialogError, suggest
from refdialog.world.exchange import (
    Audience,
    Belief,
    Commitment,
    Context,
    Cue,
    Interpretation,
    Move,
    Proposal,
    Question,
    Stamp,
    Utterance,
)
from refdialog_interfaces import msg

_Name = TypeVar("_Name", bound=Name)

_PLAIN_MENTION_FIELDS = (
    "words",
    "absent",
    "anaphoric",
    "contrasts",
    "count",
    "any_will_do",
    "noun",
    "looks",
    "relative",
)
_PLAIN_BELIEF_FIELDS = (
    "absent",
    "noun",
    "most_doubt",
    "correcting",
    "well_described",
    "referent_agreed",
    "more_to_settle",
    "acting",
    "steps_done",
    "lines_heard",
    "lines_spoken",
)


def weights_to_ros(weights: Mapping[str, float]) -> list[msg.ObjectWeight]:
    return [msg.ObjectWeight(id=name, weight=weight) for name, weight in weights.items()]


def transcripts_from_ros(heard: Iterable[msg.Transcript]) -> tuple[tuple[str, float], ...]:
    return tuple((transcript.text, transcript.confidence) for transcript in heard)


def interpretation_to_ros(interpretation: Interpretation) -> msg.Interpretation:
    return msg.Interpretation(
        stamp=_stamp_to_ros(interpretation.stamp),
        readings=[
            msg.Reading(weight=reading.weight, acts=[_act_to_ros(act) for act in reading.acts])
            for reading in interpretation.readings
        ],
        said_at=interpretation.said_at,
        words=interpretation.words,
        regrounded=_mentions_to_ros(*interpretation.regrounded),
    )


def interpretation_from_ros(interpretation: msg.Interpretation) -> Interpretation:
    return Interpretation(
        _stamp_from_ros(interpretation.stamp),
        tuple(
            Reading(_weight(r.weight), tuple(map(_act_from_ros, r.acts)))
            for r in interpretation.readings
        ),
        interpretation.said_at,
        tuple(map(_mention_from_ros, interpretation.regrounded)),
        interpretation.words,
    )


def context_to_ros(context: Context) -> msg.Context:
    return msg.Context(
        stamp=_stamp_to_ros(context.stamp),
        question=_questions_to_ros(context.question),
        candidates=context.candidates,
        focus=context.focus or "",
        handled=[object_to_ros(thing) for thing in context.handled],
        names=context.names,
        unread=context.unread,
        unheeded=context.unheeded,
        unanswered=[
            msg.Utterance(
                transcripts=[msg.Transcript(text=t, confidence=c) for t, c in heard.transcripts],
                said_at=heard.said_at,
            )
            for heard in context.unanswered
        ],
    )


def context_from_ros(context: msg.Context) -> Context:
    return Context(
        stamp=_stamp_from_ros(context.stamp),
        question=next(map(_question_from_ros, context.question), None),
        candidates=tuple(context.candidates),
        focus=context.focus or None,
        handled=tuple(map(object_from_ros, context.handled)),
        names=tuple(context.names),
        unread=tuple(context.unread),
        unheeded=tuple(context.unheeded),
        unanswered=tuple(
            Utterance(transcripts_from_ros(heard.transcripts), heard.said_at)
            for heard in context.unanswered
        ),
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
        verbs=sorted(map(str, belief.verbs)),
        audience=_audience_to_ros(belief.audience),
        steps=[msg.Step(**step_fields(step)) for step in belief.steps],
        plan=[msg.Step(**step_fields(step)) for step in belief.plan],
        asked=_questions_to_ros(*belief.asked),
        unsearched=belief.unsearched,
        claim=_mentions_to_ros(belief.claim),
        question=_questions_to_ros(belief.question),
        **_plain(belief, _PLAIN_BELIEF_FIELDS),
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
        verbs=skills(belief.verbs),
        audience=_audience_from_ros(belief.audience),
        steps=tuple(map(step_from_ros, belief.steps)),
        plan=tuple(map(step_from_ros, belief.plan)),
        asked=tuple(map(_question_from_ros, belief.asked)),
        unsearched=tuple(belief.unsearched),
        claim=next(map(_mention_from_ros, belief.claim), None),
        question=next(map(_question_from_ros, belief.question), None),
        **_plain(belief, _PLAIN_BELIEF_FIELDS),
    )


def proposal_to_ros(proposal: Proposal) -> msg.Proposal:
    return msg.Proposal(
        stamp=_stamp_to_ros(proposal.stamp),
        move=str(proposal.move),
        text=proposal.text,
        options=[msg.Option(ids=option) for option in proposal.options],
        referent=proposal.referent or "",
        place=proposal.place or "",
    )


def proposal_from_ros(proposal: msg.Proposal) -> Proposal:
    return Proposal(
        _stamp_from_ros(proposal.stamp),
        _named(Move, proposal.move),
        proposal.text,
        [list(option.ids) for option in proposal.options],
        proposal.referent or None,
        proposal.place or None,
    )


def commitment_to_ros(commitment: Commitment) -> msg.Commitment:
    return msg.Commitment(
        proposal=proposal_to_ros(commitment.proposal), belief=belief_to_ros(commitment.belief)
    )


def commitment_from_ros(commitment: msg.Commitment) -> Commitment:
    return Commitment(proposal_from_ros(commitment.proposal), belief_from_ros(commitment.belief))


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
    return {entry.id: _weight(entry.weight) for entry in weights}


def _weight(number: float) -> float:
    if not 0 <= number < math.inf:
        raise RefdialogError(f"A weight must be finite and not negative, not {number}.")
    return number


def _plain(message: object, names: Iterable[str]) -> dict[str, Any]:
    fields = {name: getattr(message, name) for name in names}
    return {name: _weight(v) if isinstance(v, float) else v for name, v in fields.items()}


def _stamp_to_ros(stamp: Stamp) -> msg.Stamp:
    return msg.Stamp(epoch=stamp.epoch, turn=stamp.turn, scene_revision=stamp.scene_revision)


def _stamp_from_ros(stamp: msg.Stamp) -> Stamp:
    return Stamp(stamp.epoch, stamp.turn, stamp.scene_revision)


def _audience_to_ros(audience: Audience) -> msg.Audience:
    return msg.Audience(
        named=list(audience.names),
        names=list(audience.names.values()),
        unseen=audience.unseen,
        mentioned=audience.mentioned,
        color_terms=audience.color_terms,
    )


def _audience_from_ros(audience: msg.Audience) -> Audience:
    lists = map(tuple, (audience.unseen, audience.mentioned, audience.color_terms))
    return Audience(dict(zip(audience.named, audience.names, strict=False)), *lists)


def _questions_to_ros(*questions: Question | None) -> list[msg.Question]:
    return [
        msg.Question(text=question.text, options=[msg.Option(ids=o) for o in question.options])
        for question in questions
        if question
    ]


def _question_from_ros(question: msg.Question) -> Question:
    return Question(question.text, [list(option.ids) for option in question.options])


def _mentions_to_ros(*mentions: Mention | None) -> list[msg.Mention]:
    return [
        msg.Mention(
            likelihoods=weights_to_ros(mention.likelihoods),
            option=[] if mention.option is None else [mention.option],
            place=mention.place or "",
            **_plain(mention, _PLAIN_MENTION_FIELDS),
        )
        for mention in mentions
        if mention
    ]


def _mention_from_ros(mention: msg.Mention) -> Mention:
    return Mention(
        likelihoods=_weights_from_ros(mention.likelihoods),
        option=next(iter(mention.option), None),
        place=mention.place or None,
        **_plain(mention, _PLAIN_MENTION_FIELDS),
    )


def _act_to_ros(act: Act) -> msg.Act:
    return msg.Act(
        kind=str(act.kind),
        mention=_mentions_to_ros(act.mention),
        place=act.place or "",
        words=act.words,
        position=[point_to_ros(act.position)] if act.position else [],
        beside=act.beside or "",
        joined=act.joined,
        additional=act.additional,
        predicate=_mentions_to_ros(act.predicate),
    )


def _act_from_ros(act: msg.Act) -> Act:
    return Act(
        kind=_named(ActKind, act.kind),
        mention=next(map(_mention_from_ros, act.mention), None),
        place=act.place or None,
        words=act.words,
        position=next(map(point_from_ros, act.position), None),
        beside=act.beside or None,
        joined=act.joined,
        additional=act.additional,
        predicate=next(map(_mention_from_ros, act.predicate), None),
    )
