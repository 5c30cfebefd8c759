"""Answering the partner's questions."""

from collections.abc import Sequence

from refdialog.posg.partner.lessons import names_a_color
from refdialog.speaker import english
from refdialog.speaker.describer import Describer
from refdialog.world.acts import Mention

MOST_LISTED = 3
_YES, _NO = 0.6, 0.1


def where(names: Sequence[str], held: str | None, describer: Describer, as_one: bool) -> str:
    """`as_one` says that the partner asked about a single thing, whichever of these it is."""
    spots = {name: _spot(name, held, describer) for name in names}
    if None not in spots.values() and len(set(spots.values())) == 1:
        if names[0] == held:
            return "I'm holding it."
        as_one &= not english.is_plural(describer.scene.object(names[0]).kind)
        return f"It's {spots[names[0]]}." if as_one else f"They're {spots[names[0]]}."
    clauses = (
        f"{describer.describe(name, names if names[1:] else None).text} is {spot}"
        if spot
        else f"I can see {describer.describe(name).text}, but I have no name for where it is"
        for name, spot in spots.items()
    )
    return english.sentence(english.listed(list(clauses), "and"))


def can_say_where(names: Sequence[str], held: str | None, describer: Describer) -> bool:
    """Whether an answer for each is quicker than asking which is meant."""
    spots = {_spot(name, held, describer) for name in names}
    return None not in spots and (len(spots) == 1 or len(names) <= MOST_LISTED)


def whether(name: str, claim: Mention, held: str | None, describer: Describer) -> str:
    thing, fit = describer.scene.object(name), claim.likelihoods.get(name)
    if claim.place and not (claim.noun or claim.looks or claim.relative):
        if thing.place == claim.place:
            return "Yes."
        if _spot(name, held, describer):
            return "No. " + where([name], held, describer, as_one=True)
    elif fit is not None and (not claim.looks or (thing.color and names_a_color(claim.looks))):
        if fit >= _YES:
            return "Yes."
        if fit <= _NO and (thing.kind or not claim.noun):
            return "No."
    return "I can't tell."


def _spot(name: str, held: str | None, describer: Describer) -> str | None:
    place = describer.scene.object(name).place
    if name == held:
        return "in my hand"
    return english.at_place(describer.scene.place(place)) if place else None
