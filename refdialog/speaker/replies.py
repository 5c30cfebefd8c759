"""Putting the policy's next move into words."""

from refdialog.posg.answers import as_options
from refdialog.posg.policy import Policy, Situation, Tactic
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.kinds import kind_fit
from refdialog.semantics.taxonomy import load_taxonomy
from refdialog.semantics.words import singular
from refdialog.speaker import answers, english
from refdialog.speaker.describer import Describer
from refdialog.speaker.instructions import instruct, own_step
from refdialog.speaker.questions import Questions
from refdialog.world.actions import Verb
from refdialog.world.acts import AT_PLACES, HANDLING, ActKind
from refdialog.world.exchange import Belief, Cue, Move, Proposal

_NOTICES = {
    Cue.ACKNOWLEDGE: "Sure.",
    Cue.NOTED: "Got it.",
    Cue.SEEN_ELSEWHERE: "I see it somewhere else.",
    Cue.CANCELLED: "Okay, I'll leave it.",
    Cue.NOT_UNDERSTOOD: "Sorry, I didn't understand that.",
    Cue.CANNOT_ANSWER: "Sorry, I can't answer that.",
    Cue.TOO_MANY_REQUESTS: "That's more than I can keep in mind. Please ask for fewer things.",
    Cue.LOST_TRACK: "Sorry, I lost track of things. Please ask again.",
    Cue.HALTING: "Sorry, one moment.",
    Cue.MOVED: "It has moved.",
}
_ANNOUNCEMENTS: dict[ActKind | None, str] = {
    ActKind.FETCH: "Getting {}.",
    ActKind.PICKUP: "Picking up {}.",
    ActKind.PUTDOWN: "Moving {}.",
    ActKind.PUT_BACK: "Putting back {}.",
}
_VERBS_NEEDED: dict[ActKind | None, Verb] = {
    **dict.fromkeys([ActKind.FETCH, ActKind.PICKUP], Verb.PICKUP),
    **dict.fromkeys([ActKind.PUTDOWN, ActKind.PUT_BACK], Verb.PUTDOWN),
    **dict.fromkeys([ActKind.OPEN, ActKind.LOOK], Verb.OPEN),
    ActKind.CLOSE: Verb.CLOSE,
    ActKind.GOTO: Verb.GOTO,
}
_PLACES_NAMED = 4
_OF_THE_KIND = 0.25


def propose(belief: Belief, describer: Describer, policy: Policy) -> Proposal:
    if belief.cue is Cue.UNKNOWN_PLACE:
        names = [f"the {place.name}" for place in describer.scene.places]
        hint = f" Try {english.listed(names, 'or')}." if 0 < len(names) <= _PLACES_NAMED else ""
        return Proposal(belief.stamp, Move.DECLINE, f"Sorry, I don't know that place.{hint}")
    if belief.cue is not Cue.REQUEST:
        return Proposal(belief.stamp, Move.SAY, _notice(belief, describer))
    if belief.request in AT_PLACES:
        if _VERBS_NEEDED[belief.request] not in belief.verbs:
            return Proposal(belief.stamp, Move.DECLINE, "Sorry, I can't do that.")
        return Proposal(belief.stamp, Move.ACT, "Okay.")
    return _about_referent(belief, describer, policy)


def _notice(belief: Belief, describer: Describer) -> str:
    if belief.cue is Cue.FAILURE:
        what = own_step(belief.steps[0], describer) if belief.steps else "do that"
        return f"Sorry, I couldn't {what}."
    if belief.cue is Cue.NEEDS_HELP:
        asking = instruct(belief.steps, describer).text
        if all(step.verb is Verb.OPEN for step in belief.steps):
            return f"{asking} Tell me when it's done."
        return f"I can't do that myself. {asking}"
    if belief.cue is Cue.NEXT_STEPS:
        return (
            instruct(belief.steps, describer).text if belief.steps else "I don't know what's next."
        )
    return _NOTICES[belief.cue]


def _about_referent(belief: Belief, describer: Describer, policy: Policy) -> Proposal:
    stamp, referents = belief.stamp, ReferentBelief(dict(belief.referents), belief.absent)
    if belief.request is ActKind.WHERE and (answer := _where_each_is(belief, referents, describer)):
        return answer
    questions, asked = (
        Questions(referents, describer),
        [as_options(q.options) for q in belief.asked],
    )
    situation = Situation(
        referents, belief.most_doubt, asked, belief.well_described, lambda: questions.about_groups
    )
    for decision in policy(situation):
        options = [sorted(option) for option in decision.options]
        if decision.tactic is Tactic.SETTLE:
            referent = options[0][0]
            return Proposal(
                stamp, Move.ACT, _settled(referent, belief, describer), referent=referent
            )
        if decision.tactic is Tactic.REPORT_MISSING or (belief.absent > 0.5 and _can_look(belief)):
            return _missing(belief, describer)
        if text := questions.text(decision.options):
            return Proposal(stamp, Move.ASK, _preamble(belief, describer) + text, options)
    if belief.absent > 0.5:
        return _missing(belief, describer)
    return Proposal(stamp, Move.DECLINE, "Sorry, I can't tell which one you mean.")


def _preamble(belief: Belief, describer: Describer) -> str:
    if belief.asked:
        return ""
    if belief.correcting:
        return "Sorry. "
    return f"I don't see {_sought(belief, describer)}. " if belief.absent > 0.5 else ""


def _can_look(belief: Belief) -> bool:
    return bool(belief.unsearched) and belief.request in HANDLING and Verb.OPEN in belief.verbs


def _missing(belief: Belief, describer: Describer) -> Proposal:
    unseen = f"I don't see {_sought(belief, describer)}."
    if not belief.unsearched:
        return Proposal(belief.stamp, Move.DECLINE, f"Sorry, {unseen}")
    place = describer.scene.place(belief.unsearched[0])
    if _can_look(belief):
        text = f"{unseen} I'll look {english.at_place(place)}."
        return Proposal(belief.stamp, Move.LOOK, text, place=place.id)
    return Proposal(belief.stamp, Move.DECLINE, f"{unseen} It may be {english.at_place(place)}.")


def _sought(belief: Belief, describer: Describer) -> str:
    """Only a listed noun is said back, since any other may have been misheard."""
    noun, names = belief.noun, load_taxonomy().names
    if any(kind_fit(noun, t.kind) >= _OF_THE_KIND for t in describer.scene.objects if t.kind):
        return "one like that"
    return f"the {noun}" if noun in names or singular(noun) in names else "that here"


def _where_each_is(
    belief: Belief, referents: ReferentBelief, describer: Describer
) -> Proposal | None:
    names = sorted(referents.contenders())
    if (
        len(names) < 2
        or belief.absent > belief.most_doubt
        or belief.settled
        or belief.more_to_settle
    ):
        return None
    if not answers.can_say_where(names, belief.held, describer):
        return None
    text = answers.where(names, belief.held, describer, as_one=True)
    return Proposal(belief.stamp, Move.ANSWER, text, [names])


def _settled(referent: str, belief: Belief, describer: Describer) -> str:
    """Naming what it has settled on lets the partner correct the robot in time."""
    if belief.more_to_settle:
        return ""
    present = [name for name in (*belief.settled, referent) if name in describer.scene.by_id]
    if belief.request is ActKind.WHERE:
        return answers.where(present, belief.held, describer, as_one=len(present) == 1)
    if belief.request is ActKind.YES_NO_QUESTION and belief.claim:
        return answers.whether(referent, belief.claim, belief.held, describer)
    if belief.request is ActKind.ASSERT:
        return _NOTICES[Cue.NOTED]
    if belief.request in _ANNOUNCEMENTS:
        is_able = _VERBS_NEEDED[belief.request] in belief.verbs
        if not is_able or (belief.referent_agreed and not belief.settled):
            return ""
    # The partner who asks which is the sugar jar learns nothing from "the sugar jar".
    fully = belief.request is ActKind.WHICH and len(present) == 1
    names = english.listed([describer.describe(n, with_color=fully).text for n in present], "and")
    if belief.request is ActKind.WHICH:
        return english.sentence(names)
    return _ANNOUNCEMENTS.get(belief.request, "Okay, {}.").format(names)
