"""Descriptions and steps in English."""

from collections.abc import Sequence

from refdialog.semantics.description import Description, Extreme
from refdialog.world.scene import Place, Scene

_ADJECTIVES = {
    Extreme.BIG: ("bigger", "biggest"),
    Extreme.SMALL: ("smaller", "smallest"),
    Extreme.TALL: ("taller", "tallest"),
    Extreme.SHORT: ("shorter", "shortest"),
    Extreme.DARK: ("darker", "darkest"),
    Extreme.LIGHT: ("lighter", "lightest"),
    Extreme.BRIGHT: ("brighter", "brightest"),
    Extreme.DULL: ("duller", "dullest"),
}
_POSITIONS = {
    Extreme.PARTNERS_LEFT: ("on your left", "on your far left"),
    Extreme.PARTNERS_RIGHT: ("on your right", "on your far right"),
    Extreme.NEAR_PARTNER: ("closer to you", "closest to you"),
    Extreme.NEAR_ROBOT: ("closer to me", "closest to me"),
}
_CONTAINERS = ("basket", "bin", "box", "cabinet", "cupboard", "drawer", "fridge", "oven", "sink")


def noun_phrase(
    description: Description, scene: Scene, placeholder: str = "thing", of_many: bool = False
) -> str:
    """`placeholder` stands in for a missing kind, and `of_many` asks for superlatives."""
    extremes = description.extremes
    words = [
        "the",
        *(_ADJECTIVES[extreme][of_many] for extreme in extremes if extreme in _ADJECTIVES),
        *description.colors,
        description.kind.replace("_", " ") if description.kind else placeholder,
        *(_POSITIONS[extreme][of_many] for extreme in extremes if extreme in _POSITIONS),
    ]
    if description.place:
        words.append(at_place(scene.place(description.place)))
    if description.near:
        words.append(f"next to {noun_phrase(description.near, scene)}")
    return " ".join(words)


def at_place(place: Place) -> str:
    inside = place.closed is not None or place.name.lower().endswith(_CONTAINERS)
    return f"{'in' if inside else 'on'} the {place.name}"


def listed(phrases: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))


def sentence(words: str, mark: str = ".") -> str:
    return words[:1].upper() + words[1:] + mark
