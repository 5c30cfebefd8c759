"""How well a noun fits a kind of object: by its words, the taxonomy, and word vectors."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from refdialog import weights
from refdialog.semantics.taxonomy import load_taxonomy
from refdialog.semantics.word_vectors import load_word_vectors
from refdialog.semantics.words import nouns

UNKNOWN_KIND = 0.2  # the chance that a noun is true of a thing of which nothing is known
_WRONG_KIND = 1e-5
_SLIP = 1e-3  # "serving bowl" for a mixing bowl
_OVERLOOKED = 0.02
_LESS_SPECIFIC = 0.3  # "mixing bowl" for what a detector calls a bowl
_PART_OF_NAME = 0.5  # "flour" for a flour jar
_MADE_OF = 0.05  # "apple juice" for an apple
_OTHER_NAME = 0.02  # how much less a thing is called by a name that is another's and not its own
PORTIONS = frozenset(
    nouns("slice piece head loaf half chunk bar roll bag bottle box can carton jar packet tin tub")
)
# Cosines between word vectors: where likeness begins to count, and where it counts in full.
_SYNONYMOUS = (0.3, 0.8)
_SAME_FAMILY = (0.25, 0.6)

_Name = tuple[str, ...]


@weights.kept
def kind_fit(said: str, kind: str | None) -> float:
    """From 0 to 1."""
    words, actual = _name(said), _name(kind or "")
    if not words or not actual:
        return UNKNOWN_KIND
    if (known := _truths().get((words, actual))) is not None:
        return known
    if set(words) <= set(actual):
        return 1.0 if actual[-1] in words else _PART_OF_NAME
    if set(actual) <= set(words):
        is_amount = "of" in words or words[-1] in PORTIONS
        return _LESS_SPECIFIC if words[-1] in actual or is_amount else _MADE_OF
    if (set(words) & set(actual)) - PORTIONS - {"of"} or words[-1] == actual[-1]:
        return _SLIP
    # A name that is not listed whole goes by its last words: a mixing bowl is a dish.
    fit = _by_meaning(_listed_end(words), _listed_end(actual))
    if _listed_end(words) != words:
        fit *= _LESS_SPECIFIC
    # What is in a container, or cut from a whole: "something to drink" for a milk bottle.
    for said_part, actual_part in [(words, actual[:-1]), (words[:-1], actual), (words[2:], actual)]:
        portion = {words[0], words[-1], actual[-1]} & PORTIONS
        if portion and (known := _truths().get((said_part, actual_part))):
            fit = max(fit, _PART_OF_NAME * known)
    return max(fit, _WRONG_KIND)


def kind_fits(said: str, kinds: Sequence[str | None]) -> list[float]:
    """A detector that has given some object this name would probably have named the others."""
    fits = {kind: kind_fit(said, kind) for kind in set(kinds) if kind}
    unnamed = _OVERLOOKED if 1 in fits.values() else UNKNOWN_KIND
    return [fits[kind] if kind else unnamed for kind in kinds]


def naming_odds(said: str, kinds: Sequence[str | None]) -> list[float]:
    """Beside a cup, a speaker who meant the mug would probably not have said "cup"."""
    name = set(_name(said))
    own = {
        kind: (name <= set(_name(kind)) or kind.endswith(said)) and kind_fit(said, kind) == 1
        for kind in set(kinds)
        if kind
    }
    other_name = _OTHER_NAME if any(own.values()) else 1.0
    return [other_name if kind and not own[kind] else 1.0 for kind in kinds]


def is_special_sort(kind: str | None, general: str | None) -> bool:
    """As a butter knife is of knife."""
    return bool(kind and general) and set(_name(general or "")) < set(_name(kind or ""))


def same_head(first: str | None, second: str | None) -> bool:
    """Whether two kinds could be the same sort of thing, as a mixing and a serving bowl are."""
    return not (first and second) or nouns(first)[-1:] == nouns(second)[-1:]


@lru_cache(maxsize=1 << 12)
def _name(text: str) -> _Name:
    """Singular words, with listed compounds taken apart: "butterknife"."""
    words = nouns(text)
    return _compounds().get("".join(words), tuple(words))


@cache
def _compounds() -> dict[str, _Name]:
    return {"".join(nouns(name)): tuple(nouns(name)) for name in load_taxonomy().names}


@cache
def _truths() -> dict[tuple[_Name, _Name], float]:
    return {(_name(said), _name(kind)): p for (said, kind), p in load_taxonomy().truths.items()}


@cache
def _members() -> dict[_Name, list[_Name]]:
    """For each listed word, the names that it is true of."""
    members: dict[_Name, list[_Name]] = {}
    for (said, kind), truth in _truths().items():
        members.setdefault(said, []).extend([kind] * (truth == 1))
    return members


@cache
def _general() -> frozenset[_Name]:
    taxonomy = load_taxonomy()
    return frozenset(map(_name, taxonomy.general)) - frozenset(map(_name, taxonomy.names))


def _listed_end(name: _Name) -> _Name:
    if name[0] in ("to", "for"):  # a use
        return max(_general(), key=lambda use: (use == name, _likeness(name, use), use))
    return next((name[start:] for start in range(len(name)) if name[start:] in _members()), name)


def _by_meaning(said: _Name, kind: _Name) -> float:
    members = _members()
    if said in members and kind in members:
        return _truths().get((said, kind), 0.0)
    if said in _general():  # what is like a mango is probably a fruit
        if not _vector(kind).any():
            return _OVERLOOKED
        likeness = max(_likeness(member, kind) for member in [said, *members[said]])
        return _LESS_SPECIFIC * _rising(likeness, *_SAME_FAMILY)
    pairs = [
        (word, name) for word in members.get(said, [said]) for name in members.get(kind, [kind])
    ]
    likeness = max((_likeness(word, name) for word, name in pairs), default=0.0)
    return _LESS_SPECIFIC * _rising(likeness, *_SYNONYMOUS)


def _rising(value: float, low: float, high: float) -> float:
    """From `_WRONG_KIND` to 1, evenly in the logarithm."""
    return float(_WRONG_KIND ** np.clip((high - value) / (high - low), 0, 1))


def _likeness(first: _Name, second: _Name) -> float:
    return float(_vector(first) @ _vector(second))


@weights.kept
def _vector(name: _Name) -> NDArray[np.float32]:
    table = load_word_vectors()
    words = [word for word in name if word not in ("to", "for", "with", "of")] or list(name)
    vectors = table.vectors[[table.row(word) for word in words]].astype(np.float32)
    total = (vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)).sum(axis=0)
    return total / (np.linalg.norm(total) + 1e-6)
