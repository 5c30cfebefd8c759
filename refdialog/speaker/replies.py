"""Putting the policy's next move into words."""

from collections.abc import Sequence

from refdialog.posg import policy
from refdialog.posg.policy import Decision, Tactic
from refdialog.posg.referents import ReferentBelief
from refdialog.speaker import english
from refdialog.speaker.describer import Describer
from refdialog.speaker.instructions import own_step
from refdialog.world.acts import AT_PLACES, ActKind
from refdialog.world.exchange import Belief, Cue, Move, Proposal

_NOTICES = {
    Cue.ACKNOWLEDGE: "Sure.",
    Cue.CANCELLED: "Okay, I'll leave it.",
    Cue.NOT_UNDERSTOOD: "Sorry, I didn't understand that.",
    Cue.CANNOT_ANSWER: "Sorry, I can't answer that.",
    Cue.TOO_MANY_REQUESTS: "That's more than I can keep in mind. Please ask again later.",
    Cue.LOST_TRACK: "Sorry, I lost track of things. Please ask again.",
}
_ANNOUNCEMENTS: dict[ActKind | None, str] = {
    ActKind.FETCH: "Getting {}.",
    ActKind.PICKUP: "Picking up {}.",
    ActKind.PUTDOWN: "Moving {}.",
    ActKind.PUT_BACK: "Putting back {}.",
}
_PLACES_NAMED = 4
_TOLD_APART = 0.75


def propose(belief: Belief, describer: Describer) -> Proposal | None:
    if belief.cue is Cue.NONE:
        return None
    if belief.cue in _NOTICES:
        return Proposal(belief.stamp, Move.SAY, _NOTICES[belief.cue])
    if belief.cue is Cue.FAILURE:
        what = own_step(belief.failed_step, describer) if belief.failed_step else "do that"
        return Proposal(belief.stamp, Move.SAY, f"Sorry, I couldn't {what}.")
    if belief.cue is Cue.UNKNOWN_PLACE:
        names = [f"the {place.name}" for place in describer.scene.places]
        hint = f" Try {english.listed(names, 'or')}." if 0 < len(names) <= _PLACES_NAMED else ""
        return Proposal(belief.stamp, Move.DECLINE, f"Sorry, I don't know that place.{hint}")
    if belief.request in AT_PLACES:
        return Proposal(belief.stamp, Move.ACT, "Okay.")
    referents = ReferentBelief(dict(belief.referents), belief.absent)
    decision = policy.decide(referents, belief.max_error, belief.questions_asked)
    return _about_referent(decision, belief, policy.contenders(referents), describer)


def _about_referent(
    decision: Decision, belief: Belief, contenders: Sequence[str], describer: Describer
) -> Proposal:
    stamp, objects = belief.stamp, decision.objects
    match decision.tactic:
        case Tactic.SETTLE:
            text = _settled(objects[0], belief, describer)
            return Proposal(stamp, Move.ACT, text, referent=objects[0])
        case Tactic.REPORT_MISSING:
            return Proposal(stamp, Move.DECLINE, "Sorry, I don't see that here.")
        case Tactic.CONFIRM:
            # With no rival, the doubt is whether the words fit at all, so say more than they did.
            alone = len(contenders) == 1
            phrase = describer.describe(objects[0], None if alone else contenders, with_color=alone)
            if alone or phrase.success >= _TOLD_APART:
                question = english.sentence(phrase.text, "?")
                return Proposal(stamp, Move.ASK, question, [[objects[0]]])
        case Tactic.OFFER_CHOICE:
            # In a fixed order, so that the same doubt always gives the same question.
            phrases = {name: describer.describe(name, objects) for name in sorted(objects)}
            texts = [phrase.text for phrase in phrases.values()]
            if len(set(texts)) == len(texts):
                question = english.sentence(english.listed(texts, "or"), "?")
                return Proposal(stamp, Move.ASK, question, [[name] for name in phrases])
        case Tactic.GIVE_UP:
            return Proposal(stamp, Move.DECLINE, "Sorry, I can't tell which one you mean.")
    return Proposal(stamp, Move.ASK, "Which one do you mean?")


def _settled(referent: str, belief: Belief, describer: Describer) -> str:
    """Naming what it has settled on lets the partner correct the robot in time."""
    if belief.request is ActKind.WHERE:
        return _whereabouts(referent, belief, describer)
    if belief.more_to_settle:
        return ""
    if belief.request in _ANNOUNCEMENTS and belief.referent_agreed and not belief.settled:
        return ""
    present = [name for name in (*belief.settled, referent) if name in describer.scene.by_id]
    names = english.listed([describer.describe(name).text for name in present], "and")
    if belief.request is ActKind.WHICH:
        return english.sentence(names)
    return _ANNOUNCEMENTS.get(belief.request, "Okay, {}.").format(names)


def _whereabouts(referent: str, belief: Belief, describer: Describer) -> str:
    if referent == belief.held:
        return "I'm holding it."
    if place := describer.scene.object(referent).place:
        return f"It's {english.at_place(describer.scene.place(place))}."
    return f"I can see {describer.describe(referent).text}, but I have no name for where it is."
