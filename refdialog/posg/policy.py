"""What to do about a belief: act when sure enough, and otherwise ask what will settle it."""

from dataclasses import dataclass

from refdialog.posg.referents import ReferentBelief
from refdialog.world.actions import Name

MOST_QUESTIONS = 4

_CONFIRM_ABOVE = 0.75  # of the belief in the objects present: a yes/no question is the easiest
_MISSING_ABOVE = 0.8
_MOST_OPTIONS = 3
_CHOICE_COVERS = 0.9


class Tactic(Name):
    SETTLE = "settle"
    CONFIRM = "confirm"
    OFFER_CHOICE = "offer_choice"
    ASK_OPENLY = "ask_openly"
    REPORT_MISSING = "report_missing"
    GIVE_UP = "give_up"


@dataclass(frozen=True)
class Decision:
    tactic: Tactic
    objects: tuple[str, ...] = ()


def is_settled(belief: ReferentBelief, referent: str | None, max_error: float) -> bool:
    return referent is not None and belief.probabilities.get(referent, 0.0) >= 1 - max_error


def contenders(belief: ReferentBelief) -> list[str]:
    """The objects that are really in doubt, likeliest first."""
    ranked = belief.ranked()
    least = 0.01 * belief.probabilities[ranked[0]] if ranked else 0.0
    return [name for name in ranked if belief.probabilities[name] > least]


def decide(belief: ReferentBelief, max_error: float, questions_asked: int) -> Decision:
    ranked = belief.ranked()
    if not ranked or belief.absent > _MISSING_ABOVE:
        return Decision(Tactic.REPORT_MISSING)
    if is_settled(belief, ranked[0], max_error):
        return Decision(Tactic.SETTLE, (ranked[0],))
    if questions_asked >= MOST_QUESTIONS:
        return Decision(Tactic.GIVE_UP)
    shares = [belief.probabilities[name] / (1 - belief.absent) for name in ranked[:_MOST_OPTIONS]]
    if shares[0] >= _CONFIRM_ABOVE:
        return Decision(Tactic.CONFIRM, (ranked[0],))
    for count in range(2, len(shares) + 1):
        if sum(shares[:count]) >= _CHOICE_COVERS:
            return Decision(Tactic.OFFER_CHOICE, tuple(ranked[:count]))
    return Decision(Tactic.ASK_OPENLY, tuple(contenders(belief)))
