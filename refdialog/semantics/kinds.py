"""How well a noun fits a kind of object."""

from collections.abc import Sequence
from functools import lru_cache

from refdialog.semantics.words import nouns

UNKNOWN_KIND = 0.2  # the chance that a noun is true of a thing of which nothing is known
_OVERLOOKED = 0.02
_WRONG_KIND = 1e-5
_SLIP = 1e-3
_RELATED_KIND = 0.05  # "cup" for a mug: enough to ask about, too little to act on
_LESS_SPECIFIC = 0.3  # "mixing bowl" for what a detector calls a bowl
_PART_OF_NAME = 0.5  # "flour" for a flour jar

_FAMILIES = (
    {"mug", "cup", "glass", "teacup"},
    {"dish", "plate", "bowl", "saucer"},
    {"pot", "pan", "saucepan"},
    {"jar", "tin", "can", "container", "bottle"},
    {"block", "cube", "brick"},
    {"box", "carton", "packet"},
)


@lru_cache(maxsize=4096)
def kind_fit(said: str, kind: str | None) -> float:
    """From 0 to 1, by comparing head nouns and then their modifiers."""
    words, actual = nouns(said), nouns(kind or "")
    if not words or not actual:
        return UNKNOWN_KIND
    if set(words) <= set(actual):
        return 1.0 if actual[-1] in words else _PART_OF_NAME
    if set(actual) <= set(words) and words[-1] in actual:
        return _LESS_SPECIFIC
    if words[-1] == actual[-1]:
        return _SLIP  # a serving bowl is not a mixing bowl
    if any({words[-1], actual[-1]} <= family for family in _FAMILIES):
        return _RELATED_KIND
    return _WRONG_KIND


def kind_fits(said: str, kinds: Sequence[str | None]) -> list[float]:
    """Once some object is known by this very name, unnamed and related ones count for less."""
    fits = {kind: kind_fit(said, kind) for kind in set(kinds) if kind}
    if 1 not in fits.values():
        return [fits[kind] if kind else UNKNOWN_KIND for kind in kinds]
    fits = {kind: _SLIP if fit == _RELATED_KIND else fit for kind, fit in fits.items()}
    return [fits[kind] if kind else _OVERLOOKED for kind in kinds]


def same_head(first: str | None, second: str | None) -> bool:
    """Whether two kinds could be the same sort of thing, as a mixing and a serving bowl are."""
    return not (first and second) or nouns(first)[-1:] == nouns(second)[-1:]
