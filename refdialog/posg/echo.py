"""Knowing the robot's own words when its microphone picks them up."""

import math
import re
from collections import deque
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from itertools import combinations

from refdialog.semantics.words import color_words as plain_words

_SLOWEST, _FASTEST = 2.0, 5.0  # words a second
_TIME_TO_TRANSCRIBE = 3.0  # seconds
_TOO_SOON_TO_ANSWER = 1.0  # after the robot falls silent
_MOST_OF_IT = 0.75
_SOUNDS_ALIKE = 0.5
_SLIPS = frozenset({"a", "an", "the", "in", "and", "uh", "um"})
_OPENS_AN_ANSWER = frozenset({"yes", "yeah", "no", "nope", "not", "it", "it's"})
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")

_Words = list[str]


@dataclass
class _Line:
    sentences: list[_Words]  # those that have not come back yet
    at: float | None
    ends: float  # at the latest
    is_guess: bool  # so that saying it back may be a way to agree


class Echoes:
    """An echo is a sentence or more, said back soon, and once.

    A few words out of a question may as well be its answer. They count as an echo only while the
    robot is known to be talking. With no times, only the very words count.
    """

    def __init__(self) -> None:
        self._lines: deque[_Line] = deque(maxlen=4)
        self._talking_until = -math.inf

    def note_line(self, text: str, now: float | None, is_guess: bool) -> None:
        sentences = [plain_words(sentence) for sentence in _SENTENCE_END.split(text)]
        begins = max([now or 0.0, *(line.ends for line in self._lines)])
        begins = min(begins, (now or 0.0) + _TIME_TO_TRANSCRIBE)  # it may wait for earlier lines
        ends = begins + sum(map(len, sentences)) / _SLOWEST
        self._lines.append(_Line(sentences, now, ends, is_guess))

    def note_talking(self, is_talking: bool, now: float) -> None:
        if is_talking:  # in case the end is never reported
            longest = max((line.ends for line in self._lines), default=now)
            self._talking_until = max(longest, now) + _TIME_TO_TRANSCRIBE
        else:
            self._talking_until = min(self._talking_until, now)

    def take(self, text: str, now: float | None, exactly: bool = False) -> bool:
        """Whether the text is an echo. `exactly` makes no allowance for mishearing."""
        words, asks = plain_words(text), text.rstrip().endswith("?")
        lines = list(self._lines)[-1:] if now is None else self._lines
        return bool(words) and any(self._is_echo_of(n, words, asks, now, exactly) for n in lines)

    def _is_echo_of(
        self, line: _Line, words: _Words, asks: bool, now: float | None, exactly: bool
    ) -> bool:
        if now is None or line.at is None:
            if line.is_guess and not asks:
                return False
            exactly, is_talking = True, False
        elif now > max(line.ends, self._talking_until) + _TIME_TO_TRANSCRIBE:
            return False
        else:
            exactly |= now - line.at < len(words) / _FASTEST
            is_talking = now < self._talking_until + _TOO_SOON_TO_ANSWER
        spans = sorted(combinations(range(len(line.sentences) + 1), 2), key=lambda s: s[0] - s[1])
        for first, last in spans:
            said = [word for sentence in line.sentences[first:last] for word in sentence]
            if words == said or (not exactly and _is_misheard(words, said)):
                del line.sentences[first:last]
                return True
            if is_talking and f" {' '.join(words)} " in f" {' '.join(said)} ":
                return True
        return False


def _is_misheard(words: _Words, said: _Words) -> bool:
    """Most of what was said, and nothing new: "on the right" is no echo of "on the left"."""
    if not said or (words[0] in _OPENS_AN_ANSWER and words[0] != said[0]):
        return False
    matched = []
    for word in words:
        if nearest := get_close_matches(word, said, 1, _SOUNDS_ALIKE):
            matched += nearest
        elif word not in _SLIPS:
            return False
    in_order = sum(run.size for run in SequenceMatcher(None, matched, said).get_matching_blocks())
    return in_order >= _MOST_OF_IT * max(len(said), len(matched))
