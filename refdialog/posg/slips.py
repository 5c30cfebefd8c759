"""Whether a transcript is one of the robot's sentences with a recogniser's slips in it."""

import re
from collections.abc import Callable, Collection, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from refdialog.world.lexicon import BASIC_TERMS, load_lexicon

_MOST_OF_IT = 0.75
_SOUNDS_ALIKE = 0.5
_SLIPS = frozenset({"a", "an", "the", "in", "and", "uh", "um"})
_OPENS_AN_ANSWER = frozenset({"yes", "yeah", "no", "nope", "not", "it", "it's"})
_OWN_OPENING = re.compile(r"\w+ing |sorry i (?:couldn't|don't|didn't|can't) ")
_PICKS_OUT = re.compile(
    "|".join(BASIC_TERMS) + "|first|second|third|last|other|middle|left|right|front|back|top|bottom"
    "|(?:dark|light|bright|pale?|dull|bigg?|large?|small|tall|short|near|close?|far|farth|furth)"
    "(?:er|est)?"
)


def is_own_talk(words: Sequence[str]) -> bool:
    """The partner does not talk so: "getting the ...", "sorry, I couldn't ..."."""
    return bool(_OWN_OPENING.match(" ".join(words)))


def is_misheard(
    words: Sequence[str], said: Sequence[str], nouns: Callable[[], Collection[str]]
) -> bool:
    """Most of what was said, and nothing new. `nouns` gives those of the things in the scene."""
    if not _MOST_OF_IT * len(said) <= len(words) <= 2 * len(said):
        return False
    if words[0] in _OPENS_AN_ANSWER and words[0] != said[0]:
        return False
    is_alike = words[0] == said[0] and len(words) == len(said)
    if is_alike and is_own_talk(words) and sum(map(str.__ne__, words, said)) == 1:
        return True  # whatever the one wrong word is
    matched = []
    for word in words:
        if meant := word if word in said else _mistaken_for(word, said, nouns):
            matched.append(meant)
        elif word not in _SLIPS:
            return False
    in_order = sum(run.size for run in SequenceMatcher(None, matched, said).get_matching_blocks())
    return in_order >= _MOST_OF_IT * max(len(said), len(matched))


def _mistaken_for(
    word: str, said: Sequence[str], nouns: Callable[[], Collection[str]]
) -> str | None:
    """A word that could pick out another object is taken at face value."""
    if _PICKS_OUT.fullmatch(word):
        return None
    likeness, nearest = max((_likeness(word, other), other) for other in said)
    if likeness < _SOUNDS_ALIKE or word in (here := nouns()):
        return None
    # Many nouns are colours too, so "the red mud" may still be "the red mug".
    return None if word in load_lexicon().words and nearest not in here else nearest


@lru_cache(maxsize=1 << 12)
def _likeness(word: str, said: str) -> float:
    return 0.0 if said in _SLIPS else SequenceMatcher(None, said, word).ratio()
