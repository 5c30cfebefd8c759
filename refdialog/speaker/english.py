"""Descriptions and steps in English."""

import re
from collections.abc import Sequence

from refdialog.semantics.description import SHADES, SIZES, Description, Extreme, Relation
from refdialog.semantics.words import plural, singular, tokenize
from refdialog.world.scene import Place, Scene

_ADJECTIVES = {
    Extreme.BIG: ("bigger", "biggest"),
    Extreme.SMALL: ("smaller", "smallest"),
    Extreme.TALL: ("taller", "tallest"),
    Extreme.SHORT: ("shorter", "shortest"),
    Extreme.HIGH: ("higher", "highest"),
    Extreme.LOW: ("lower", "lowest"),
    Extreme.DARK: ("darker", "darkest"),
    Extreme.LIGHT: ("lighter", "lightest"),
    Extreme.BRIGHT: ("brighter", "brightest"),
    Extreme.DULL: ("duller", "dullest"),
}
_ADJECTIVE_ORDER = (Extreme.HIGH, Extreme.LOW, *SIZES, *SHADES)
# Of two, of many, and after an ordinal.
_POSITIONS = {
    Extreme.PARTNERS_LEFT: ("on your left", "on your far left", "from your left"),
    Extreme.PARTNERS_RIGHT: ("on your right", "on your far right", "from your right"),
    Extreme.NEAR_PARTNER: ("closer to you", "closest to you", "from you"),
    Extreme.FAR_FROM_PARTNER: ("further from you", "furthest from you", "furthest from you"),
    Extreme.NEAR_ROBOT: ("closer to me", "closest to me", "from me"),
}
ORDINALS = ("", "second", "third", "fourth", "fifth")
_RELATIONS = {
    Relation.NEXT_TO: "next to {}",
    Relation.CLOSEST_TO: "closest to {}",
    Relation.LEFT_OF: "to the left of {}{view}",
    Relation.RIGHT_OF: "to the right of {}{view}",
    Relation.IN_FRONT_OF: "in front of {}{view}",
    Relation.BEHIND: "behind {}{view}",
    Relation.ON: "on top of {}",
    Relation.UNDER: "under {}",
    Relation.BETWEEN: "between {}",
    Relation.MIDDLE: "in the middle",
}
_NUMERALS = dict(enumerate(tokenize("two three four five six seven eight nine ten"), start=2))
_VOWEL_SOUND = re.compile(r"(?!u[^aeiou][aeiou]|eu|ewer|one\b)[aeiou]|hour", re.IGNORECASE)
_CONTAINERS = (
    "basket", "bin", "box", "cabinet", "can", "closet", "cupboard", "dishwasher", "drawer",
    "freezer", "fridge", "microwave", "oven", "pantry", "refrigerator", "sink",
)  # fmt: skip


def noun_phrase(
    description: Description, scene: Scene, placeholder: str = "thing", shared_view: bool = False
) -> str:
    """`placeholder` stands in for a missing kind. Without a `shared_view`, "left" says whose."""
    return f"the {_nominal(description, scene, _noun(description, placeholder), shared_view)}"


def plural_phrase(description: Description, scene: Scene) -> str:
    return _nominal(description, scene, plural_noun(_noun(description, "thing")), False)


def one_of(count: int, description: Description, scene: Scene) -> str:
    things = plural_phrase(description, scene)
    return f"one of {_NUMERALS.get(count, count)} {things} that I can't tell apart"


def indefinite(phrase: str, kind: str | None = None) -> str:
    """From "the orange jar" to "an orange jar"."""
    words = phrase.removeprefix("the ")
    article = "some" if is_plural(kind) else "an" if _VOWEL_SOUND.match(words) else "a"
    return f"{article} {words}"


def is_plural(kind: str | None) -> bool:
    head = _around_head(kind or "")[1].lower()
    return singular(head) != head


def plural_noun(kind: str) -> str:
    before, head, after = _around_head(kind)
    return kind if is_plural(kind) else f"{before}{plural(head)}{after}"


def pronoun(kind: str | None) -> str:
    return "them" if is_plural(kind) else "it"


def at_place(place: Place) -> str:
    inside = place.closed is not None or not set(_CONTAINERS).isdisjoint(place.name.lower().split())
    return f"{'in' if inside else 'on'} the {place.name}"


def listed(phrases: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))


def sentence(words: str, mark: str = ".") -> str:
    return words[:1].upper() + words[1:] + mark


def _noun(description: Description, placeholder: str) -> str:
    return description.kind.replace("_", " ") if description.kind else placeholder


def _around_head(kind: str) -> tuple[str, str, str]:
    """The noun that takes the number: "bar", in "small bar of soap"."""
    name, of, rest = kind.replace("_", " ").partition(" of ")
    before, space, head = name.rpartition(" ")
    return before + space, head, of + rest


def _grading(description: Description) -> list[str]:
    extremes = [extreme for extreme in _ADJECTIVE_ORDER if extreme in description.extremes]
    if description.marked:
        return ["medium-sized"] if description.rank > 1 else list(extremes)
    adjectives = (_ADJECTIVES[extreme][description.of_many] for extreme in extremes)
    return [ORDINALS[description.rank - 1], *adjectives]


def _nominal(description: Description, scene: Scene, noun: str, shared_view: bool) -> str:
    extremes, of_many = description.extremes, description.of_many
    words = [
        *_grading(description),
        *description.colors,
        noun,
        *(
            _POSITIONS[extreme][2 if description.rank > 1 else of_many]
            for extreme in extremes
            if extreme in _POSITIONS
        ),
    ]
    if description.place:
        words.append(at_place(scene.place(description.place)))
    if description.relation:
        marks = [mark.words for mark in description.landmarks]
        if description.relation is Relation.BETWEEN and len(marks) == 1:
            marks = [f"two {description.landmarks[0].plural}"]
        view = "" if shared_view else " from your side"
        words.append(_RELATIONS[description.relation].format(" and ".join(marks), view=view))
    return " ".join(filter(None, words))
