"""Telling the scene's places from its objects in a phrase."""

from collections.abc import Sequence
from dataclasses import dataclass

from refdialog.semantics.kinds import kind_fit
from refdialog.semantics.phrase import FUNCTION_WORDS, Role, Word
from refdialog.world.scene import Scene

NAMES = 0.04  # the least fit at which a noun could be naming a thing or a place
_CLEARLY_BETTER = 1.5


@dataclass(frozen=True)
class Location:
    """A phrase such as "in the cupboard"."""

    span: range
    places: frozenset[str]  # empty if it names nothing in the scene
    negated: bool


def named_places(words: Sequence[Word], scene: Scene) -> tuple[frozenset[str], float]:
    """The places that these words fit best, and how well."""
    content = [
        word
        for word in words
        if word.role is Role.KIND
        or (word.text not in FUNCTION_WORDS and word.role is not Role.OTHER)
    ]
    whole = " ".join(word.text for word in content if word.role is not Role.LOCATIVE)
    noun = " ".join(word.text for word in content if word.role is Role.KIND)
    if not whole:
        return frozenset(), 0.0

    def fit(name: str) -> float:
        # "The top shelf" may be the shelf, but is not the bottom shelf.
        by_noun = kind_fit(noun, name) / 2 if noun and len(name.split()) <= len(noun.split()) else 0
        return max(kind_fit(whole, name), by_noun)

    fits = {place.id: fit(place.name) for place in scene.places}
    best = max(fits.values(), default=0.0)
    alike = {name for name, fit in fits.items() if fit * _CLEARLY_BETTER > best >= NAMES}
    return frozenset(alike), best


def one_place(words: Sequence[Word], scene: Scene) -> str | None:
    places = named_places(words, scene)[0]
    return next(iter(places)) if len(places) == 1 else None


def find_locations(phrase: Sequence[Word], scene: Scene) -> list[Location]:
    """The locative phrases that are not about an object, as "on the plate" is."""
    kinds = {thing.kind for thing in scene.objects if thing.kind}
    found = []
    for start, word in enumerate(phrase):
        before = phrase[start - 1].role if start else None
        if word.role is not Role.LOCATIVE or before is Role.LOCATIVE:
            continue
        stop = end_of_noun(phrase, start)
        noun = " ".join(w.text for w in phrase[start:stop] if w.role is Role.KIND)
        places, as_place = named_places(phrase[start:stop], scene)
        as_object = max((kind_fit(noun, kind) for kind in kinds), default=0.0)
        if (noun or places) and (as_object < NAMES or as_place >= as_object):
            negated = before is Role.NEGATION
            found.append(Location(range(start - negated, stop), places, negated))
    return found


def end_of_noun(phrase: Sequence[Word], start: int) -> int:
    """Where the first noun after the preposition at `start` ends."""
    for index in range(start + 1, len(phrase)):
        before, role = phrase[index - 1].role, phrase[index].role
        new_phrase = role in (Role.LOCATIVE, Role.NEGATION) and before is not Role.LOCATIVE
        if new_phrase or (before is Role.KIND and role is not Role.KIND):
            return index
    return len(phrase)
