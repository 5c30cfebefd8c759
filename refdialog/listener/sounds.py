"""How alike English words sound, judged from their spelling.

Vowels are capitals, one for each rough quality. Of the consonants, `c` is "ch", `x` is "sh" and
`q` is "th"; `_` is an "r" that many accents drop.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from refdialog.semantics.scales import Floats

_V, _C = "[aeiouyAEIOUYW]", "[bcdfgjklmnpqrstvxzCXQ]"
_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("[^a-z]", ""),
        ("^kn|^gn", "n"),
        ("^wr", "r"),
        ("wh", "w"),
        ("mb$", "m"),
        ("pb", "b"),
        ("x", "ks"),
        ("qu", "kw"),
        ("ph", "f"),
        ("t?ch|t(?=ure|ula)", "C"),
        ("sh|ti(?=on)", "X"),
        ("th", "Q"),
        ("c(?=[eiy])", "s"),
        ("ck?|q", "k"),
        ("dg(?=e)|(?<=.)g(?=es?$)", "j"),
        ("eigh", "E"),
        ("igh", "Y"),
        ("[oa]ugh|al(?=k)|a[uw]|(?<=w)a(?![iy]|.t?e)|a(?=ll)", "O"),
        ("[ae]ir|are$|(?<=[pbw])ear", "Er"),
        ("(?<=[sfhl])our|ower", "Wr"),
        ("ee|ea(?!d)|ie(?=.)|(?<=..)e?y$", "I"),
        ("ea|[ae][iy]|aI", "E"),
        ("oo|ew|ue$|ui|ou(?=p)", "U"),
        ("oa|ow(?=$|l)|ou(?=[lr])", "O"),
        ("o[uw]", "W"),
        ("o[iy]", "OI"),
        (f"a(?={_C}l?es?$)", "E"),
        (f"i(?={_C}es?$)|y$|y(?={_C})", "Y"),
        (f"u(?={_C}es?$)", "U"),
        (f"(?<={_C})le(?=s?$)", "el"),
        ("(?<=.[^aeiou])e(?=s?$)(?<!^Qe)", ""),
        (r"(.)\1", r"\1"),
        (f"r(?!{_V})", "_"),
        ("u", "a"),
        ("y", "i"),
    )
]
_RECASE = str.maketrans("aeiouCXQ", "AEIOUcxq")
_VOWELS = "AEIOUYW"
_SOUNDS = _VOWELS + "bcdfghjklmnpqrstvwxz_"

# What it costs to hear one sound of a group for another. The rest cost 1.
_GROUPS = {
    0.2: "AO AE EI OU AW OW AY EY IY sz",
    0.3: "pb td kg fv cj fq r_",
    0.45: f"{_VOWELS} mn ptk bdg cxj sx l_ lrw",
    0.7: "ptkbdg fqsxvz bvw tcs dj pf dq nl nd mb",
}
_LOST = {"_": 0.2, "h": 0.4, **dict.fromkeys(_VOWELS + "lw", 0.5), **dict.fromkeys("tdkpfs", 0.6)}


@lru_cache(maxsize=1 << 12)
def pronounce(word: str) -> str:
    for pattern, sound in _RULES:
        word = pattern.sub(sound, word)
    return word.translate(_RECASE)


class SoundIndex:
    """Compares some words with many phrases at once."""

    def __init__(self, phrases: Sequence[str]) -> None:
        sounds = [_numbered(phrase.split()) for phrase in phrases]
        self._lengths = np.array([len(sound) for sound in sounds], dtype=int)
        self._sounds = np.zeros((len(sounds), self._lengths.max(initial=0)), dtype=int)
        for row, sound in zip(self._sounds, sounds, strict=True):
            row[: len(sound)] = sound
        self._unheard = np.pad(_loss_costs()[self._sounds].cumsum(axis=1), [(0, 0), (1, 0)])

    def distances(self, words: Sequence[str]) -> Floats:
        """A weighted edit distance to each phrase, for each sound of the phrase. 0 is the same."""
        costs = self._unheard
        for sound in _numbered(words):
            swapped = costs[:, :-1] + _swap_costs()[sound][self._sounds]
            costs = costs + _loss_costs()[sound]
            costs[:, 1:] = np.minimum(costs[:, 1:], swapped)
            costs = np.minimum.accumulate(costs - self._unheard, axis=1) + self._unheard
        total = costs[np.arange(len(costs)), self._lengths]
        return np.where(self._lengths > 1, total / np.maximum(self._lengths, 1), np.inf)


def _numbered(words: Sequence[str]) -> list[int]:
    return [_SOUNDS.index(sound) for word in words for sound in pronounce(word)]


@cache
def _swap_costs() -> Floats:
    costs = np.ones((len(_SOUNDS), len(_SOUNDS)))
    for cost, groups in sorted(_GROUPS.items(), reverse=True):
        for group in groups.split():
            members = [_SOUNDS.index(sound) for sound in group]
            costs[np.ix_(members, members)] = cost
    np.fill_diagonal(costs, 0)
    return costs


@cache
def _loss_costs() -> Floats:
    return np.array([_LOST.get(sound, 0.8) for sound in _SOUNDS])
