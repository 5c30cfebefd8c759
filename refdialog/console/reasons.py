"""Why the robot made a move, told from what it believed at the time."""

import math
from dataclasses import dataclass

from refdialog.posg.referents import ReferentBelief
from refdialog.world.exchange import Belief, Commitment, Cue, Move

_NOTICES = {
    Cue.NONE: "It owed no reply.",
    Cue.ACKNOWLEDGE: "There was no object to settle.",
    Cue.NOTED: "It took that as a statement, and will remember it.",
    Cue.SEEN_ELSEWHERE: "What it sees disagrees with what it was told.",
    Cue.NEXT_STEPS: "It looked up what the task needs next.",
    Cue.NOT_UNDERSTOOD: "It found no request in the words, or could not be sure what to do.",
    Cue.CANNOT_ANSWER: "It answers only about the kind, colour and place of things.",
    Cue.UNKNOWN_PLACE: "The words named no one place in the scene.",
    Cue.CANCELLED: "It dropped its requests, as told.",
    Cue.TOO_MANY_REQUESTS: "More was asked for than it keeps in mind.",
    Cue.LOST_TRACK: "It can no longer tell which objects were meant.",
    Cue.FAILURE: "A step failed, which ends the plan.",
    Cue.HALTING: "It was corrected in the middle of a plan.",
    Cue.MOVED: "The object turned up at another place, so it planned afresh.",
    Cue.NEEDS_HELP: "The plan has a step that is not among this robot's verbs.",
}
_HEADINGS = {Move.ASK: "asked", Move.ACT: "settled", Move.LOOK: "looked", Move.DECLINE: "declined"}


@dataclass(frozen=True)
class Reason:
    did: str  # "asked"
    sentences: list[str]


def reason_for(commitment: Commitment) -> Reason:
    proposal, belief = commitment.proposal, commitment.belief
    did = _HEADINGS.get(proposal.move, "replied")
    if belief.cue is not Cue.REQUEST:
        return Reason(did, [_NOTICES[belief.cue]])
    if not belief.referents and not belief.absent:
        if proposal.move is Move.ACT:
            return Reason("acted", ["The request names a place, so no object is in doubt."])
        return Reason(did, ["The request needs a step that is not among this robot's verbs."])
    if proposal.move is Move.ANSWER:
        return Reason(did, ["Several objects fit, and one answer covers them all."])
    if proposal.move is Move.ACT:
        sentences = _why_settled(belief, proposal.referent or "")
    else:
        sentences = [_shortfall(belief), _remedy(commitment)]
    if belief.tasks:
        sentences.append(f"It took the task to be “{belief.tasks[-1]}”.")
    return Reason(did, sentences)


def percent(p: float) -> str:
    """Rounded down, so that doubt is never shown as certainty."""
    return f"{math.floor(100 * p + 1e-9)}%"


def _why_settled(belief: Belief, referent: str) -> list[str]:
    p, count = belief.referents.get(referent, 0.0), len(belief.asked)
    after = {0: "with no question", 1: "after one question"}.get(count, f"after {count} questions")
    return [f"It was {percent(p)} sure of {referent} {after}, and needs {_bar(belief)}."]


def _shortfall(belief: Belief) -> str:
    odds = ReferentBelief(dict(belief.referents), belief.absent)
    if belief.absent > 0.5 or odds.best is None:
        return f"It was {percent(belief.absent)} sure that the thing is none of those it knows of."
    guess = f"Its best guess, {odds.best}, had {percent(odds.probabilities[odds.best])}"
    if odds.doubt(odds.best) > belief.most_doubt:
        return f"{guess}, short of the {_bar(belief)} that it needs."
    return f"{guess}, but a question costs less than the risk of a mistake."


def _remedy(commitment: Commitment) -> str:
    proposal = commitment.proposal
    if proposal.move is Move.LOOK:
        return f"It cannot see into {proposal.place}, where the thing could be."
    if proposal.move is not Move.ASK:
        return "No question was worth asking."
    sorts = {0: "An open question", 1: "A yes/no question"}
    sort = sorts.get(len(proposal.options), f"A choice of {len(proposal.options)}")
    return f"{sort} was the quickest way that it had to find out."


def _bar(belief: Belief) -> str:
    return percent(1 - belief.most_doubt)
