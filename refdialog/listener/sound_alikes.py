"""The words that a recogniser may have mistaken: names in the scene, openings and answers."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from refdialog.listener.sounds import SoundIndex
from refdialog.semantics.phrase import FUNCTION_WORDS
from refdialog.semantics.taxonomy import load_taxonomy
from refdialog.semantics.words import PUNCTUATION, singular, tokenize
from refdialog.world.exchange import Question
from refdialog.world.lexicon import BASIC_TERMS, load_lexicon
from refdialog.world.scene import Scene

# The greatest distances in sound. One who names some other real thing may well mean it.
_NEAR, _NEAR_A_REAL_THING, _NEAR_A_PLACE = 0.3, 0.16, 0.2
_LONGEST_SPAN = 3  # words
_DETERMINERS = frozenset({"the", "this", "that", "a", "an", "my", "your"})
_ORDINALS = ("first", "second", "third")
# Whisper's commonest slips in the first words of a request. None is a request as it stands.
_OPENINGS = [
    (re.compile(rf"^(?:{heard})\b"), meant)
    for heard, meant in (
        ("pasty", "pass the"),
        ("past(?= the| a| me)", "pass"),
        ("(?:catch|fish|patch|fetched)(?= the| this| a| me)", "fetch"),
        ("but(?= the .* (?:on|in) )", "put"),
        ("and (?:me|need|neither)", "hand me"),
        ("(?:but|that|with|good) you(?= get| put| bring| pass)", "could you"),
    )
]


@dataclass(frozen=True, order=True)
class Rehearing:
    distance: float
    text: str
    heard: str  # the words that were replaced
    meant: str


def with_opening_mended(words: Sequence[str]) -> list[str]:
    text = " ".join(words)
    for pattern, meant in _OPENINGS:
        text = pattern.sub(meant, text)
    return text.split()


def as_answer(words: Sequence[str], question: Question) -> str | None:
    """The answer that the words sound like. Nothing is ever taken for "yes"."""
    count = len(question.options)
    answers = ["no"] if count == 1 else ["neither", *(f"the {n} one" for n in _ORDINALS[:count])]
    spoken = [word for word in words if word not in PUNCTUATION]
    if not count or not 0 < len(spoken) <= _LONGEST_SPAN:
        return None
    if any(word in load_lexicon().index or is_real_thing(word) for word in spoken):
        return None
    if spoken[-1] == "one":  # only the word before that tells the answers apart
        keys, spoken = [answer.split()[-2:][0] for answer in answers], spoken[-2:-1]
    else:
        keys = answers = answers[:1]
    distance, answer = min(zip(SoundIndex(keys).distances(spoken), answers, strict=True))
    return answer if distance <= (_NEAR if answer == "neither" else _NEAR_A_REAL_THING) else None


class SoundAlikes:
    """Puts the scene's own names in place of words that sound like them."""

    def __init__(self, scene: Scene) -> None:
        kinds = {" ".join(tokenize(thing.kind)) for thing in scene.objects if thing.kind}
        parts = {word for kind in kinds for word in kind.split()} & _real_things()
        self._things = sorted(kinds | parts)
        self._places = sorted({" ".join(tokenize(place.name)) for place in scene.places})
        self._thing_sounds, self._place_sounds = SoundIndex(self._things), SoundIndex(self._places)
        self._known = {singular(w) for name in (*kinds, *self._places) for w in name.split()}

    def of_things(self, words: Sequence[str], suspects: Collection[str]) -> list[Rehearing]:
        """Nearest first. Only spans that hold one of the `suspects` are replaced."""
        found: list[Rehearing] = []
        for span, heard in self._spans(words, suspects):
            limit = _NEAR_A_REAL_THING if is_real_thing(heard) else _NEAR
            distances = self._thing_sounds.distances(heard.split())
            found += _near(words, span, self._things, distances.tolist(), limit)
        return sorted(found)

    def of_places(self, words: Sequence[str]) -> list[Rehearing]:
        found: list[Rehearing] = []
        for span, heard in self._spans(words, after_determiners(words)):
            if not is_real_thing(heard):
                distances = self._place_sounds.distances(heard.split())
                found += _near(words, span, self._places, distances.tolist(), _NEAR_A_PLACE)
        return sorted(found)

    def _spans(
        self, words: Sequence[str], suspects: Collection[str]
    ) -> Iterator[tuple[slice, str]]:
        strange = {word for word in suspects if singular(word) not in self._known}
        strange -= FUNCTION_WORDS | set(BASIC_TERMS)
        for start in range(len(words)):
            for stop in range(start + 1, min(start + _LONGEST_SPAN, len(words)) + 1):
                span = words[start:stop]
                if span[-1] in PUNCTUATION | _DETERMINERS:
                    break
                if strange.intersection(span):
                    yield slice(start, stop), " ".join(span)


def is_real_thing(noun: str) -> bool:
    return not _real_things().isdisjoint([noun, singular(noun)])


def after_determiners(words: Sequence[str]) -> set[str]:
    return {word for before, word in pairwise(words) if before in _DETERMINERS}


def _near(
    words: Sequence[str], span: slice, names: list[str], distances: list[float], limit: float
) -> Iterator[Rehearing]:
    for name, distance in zip(names, distances, strict=True):
        if distance <= limit:
            text = " ".join([*words[: span.start], name, *words[span.stop :]])
            yield Rehearing(distance, text, " ".join(words[span]), name)


@cache
def _real_things() -> frozenset[str]:
    return frozenset(load_taxonomy().names)
