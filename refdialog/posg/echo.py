"""Knowing the robot's own words when its microphone picks them up."""

import math
import re
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import combinations

from refdialog.posg.slips import is_misheard, is_own_talk
from refdialog.semantics.words import color_words as plain_words

_SLOWEST, _FASTEST = 2.0, 5.0  # words a second
TIME_TO_TRANSCRIBE = 3.0  # seconds, unless the recogniser is known to be slower
_TOO_SOON_TO_ANSWER = 1.0  # after the robot falls silent
_LONGEST_QUEUE = 3.0  # that a line waits for earlier ones to be spoken
_MOST_SENTENCES = 8
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


@dataclass(eq=False)
class _Sentence:
    words: list[str]
    at: float | None
    ends: float  # at the latest, with the rest of its line
    is_guess: bool  # so that saying it back may be a way to agree
    is_answered: bool = False


class Echoes:
    """An echo is a sentence or more, said back soon, and once.

    A few words out of a question may as well be its answer. They count as an echo only while the
    robot is known to be talking. With no times, only the very words of the last line count.
    `nouns` gives those of the things in the scene.
    """

    def __init__(self, nouns: Callable[[], Collection[str]] = frozenset) -> None:
        self._nouns = nouns
        self._sentences: deque[_Sentence] = deque(maxlen=_MOST_SENTENCES)  # yet to come back
        self._talking_until = -math.inf
        self.time_to_transcribe = TIME_TO_TRANSCRIBE

    def note_line(self, text: str, now: float | None, is_guess: bool) -> None:
        if now is None:
            self._sentences.clear()
        sentences, start = _sentences_of(text), now or 0.0
        begins = min(self._silent_by(start), start + _LONGEST_QUEUE)
        ends = begins + sum(map(len, sentences)) / _SLOWEST
        self._sentences.extend(_Sentence(words, now, ends, is_guess) for words in sentences)

    def note_begun(self, text: str, now: float) -> None:
        """A line is being spoken only now, which may be long after it was noted."""
        sentences = _sentences_of(text)
        latest = {tuple(sentence.words): sentence for sentence in self._sentences}
        for words in sentences:
            if sentence := latest.get(tuple(words)):
                sentence.ends = max(sentence.ends, now + sum(map(len, sentences)) / _SLOWEST)

    def note_talking(self, is_talking: bool, now: float) -> None:
        if is_talking:  # with a limit, in case the end is never reported
            self._talking_until = self._silent_by(now) + TIME_TO_TRANSCRIBE
        else:
            self._talking_until = min(self._talking_until, now)

    def note_answer(self, at: float) -> None:
        """The partner has spoken, so only a sentence that they cut into can still come back."""
        for sentence in [s for s in self._sentences if s.at is not None and s.at <= at]:
            sentence.is_answered = True
            if self._over_by(sentence) <= at:
                self._sentences.remove(sentence)

    def take(self, text: str, now: float | None, exactly: bool = False) -> bool:
        """Whether the text is an echo. `exactly` makes no allowance for mishearing."""
        words, asks = plain_words(text), text.rstrip().endswith("?")
        audible = [s for s in self._sentences if self._may_come_back(s, now, asks)]
        is_talking = now is not None and now < self._talking_until + _TOO_SOON_TO_ANSWER
        spans = sorted(combinations(range(len(audible) + 1), 2), key=lambda s: s[0] - s[1])
        for run in (audible[first:last] for first, last in spans if words):
            said, at = [word for sentence in run for word in sentence.words], run[0].at
            had_time = now is not None and at is not None and now - at >= len(words) / _FASTEST
            may_slip = had_time and not exactly and (not run[0].is_answered or is_own_talk(said))
            if words == said or (may_slip and is_misheard(words, said, self._nouns)):
                for sentence in run:
                    self._sentences.remove(sentence)
                return True
        everything = " ".join(word for sentence in audible for word in sentence.words)
        return bool(words) and is_talking and f" {' '.join(words)} " in f" {everything} "

    def _silent_by(self, now: float) -> float:
        return max([now, *(sentence.ends for sentence in self._sentences)])

    def _may_come_back(self, sentence: _Sentence, now: float | None, asks: bool) -> bool:
        if now is None or sentence.at is None:
            return asks or not sentence.is_guess
        return now <= self._over_by(sentence) + self.time_to_transcribe

    def _over_by(self, sentence: _Sentence) -> float:
        """A slow voice may outlast the estimate, but a new line does not bring an old one back."""
        return max(sentence.ends, min(self._talking_until, 2 * sentence.ends - (sentence.at or 0)))


def _sentences_of(text: str) -> list[list[str]]:
    return [plain_words(sentence) for sentence in _SENTENCE_END.split(text)]
