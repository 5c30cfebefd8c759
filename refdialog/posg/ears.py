"""The partner's raw words: which of them count, and which the listener has yet to read."""

from collections import deque
from dataclasses import dataclass

from refdialog.posg.echo import Echoes
from refdialog.semantics.words import color_words as plain_words
from refdialog.world.acts import MAX_TRANSCRIPTS, MAX_UTTERANCE_LENGTH, NBest, has_stop_word
from refdialog.world.exchange import Utterance

_REPEATS_WITHIN = 1.0  # seconds; a recogniser may, but a person does not
_MOST_RECALLED = 1000


@dataclass
class Hearing:
    utterance: Utterance
    at: float | None
    counts: bool  # it is no echo or repeat, and nothing has overtaken it
    is_said_again: bool
    has_stopped: bool = False  # the robot
    is_read: bool = False
    precedes_question: bool = False  # though the listener may read it in the light of that


class Ears:
    """`now` is in real seconds, since speech takes those even in a simulation. None is unknown."""

    def __init__(self, echoes: Echoes) -> None:
        self.now: float | None = None
        self.drops_echoes = True
        self.echoes = echoes
        self.lines_heard = 0
        self._hearings: dict[int, Hearing] = {}
        self._awaited: list[Hearing] = []
        self._lately: deque[list[str]] = deque([[]], maxlen=4)
        self._last_at: float | None = None
        self._void_until = -1

    @property
    def awaited(self) -> Hearing | None:
        """The oldest that the listener has yet to read."""
        return self._awaited[0] if self._awaited else None

    def overhear(self, heard: NBest, said_at: int) -> Hearing:
        if said_at in self._hearings:
            return self._hearings[said_at]
        # Enough is kept for the listener to see that it is too much.
        kept = [(text[: MAX_UTTERANCE_LENGTH + 1], c) for text, c in heard[: MAX_TRANSCRIPTS + 1]]
        hearing = self._hearings[said_at] = self._screen(Utterance(tuple(kept), said_at))
        if hearing.counts:
            self._awaited = [*self._awaited[1 - _MOST_RECALLED :], hearing]
        if len(self._hearings) > _MOST_RECALLED:
            forgotten = self._hearings.pop(next(iter(self._hearings)))
            self._void_until = max(self._void_until, forgotten.utterance.said_at)
        return hearing

    def take_reading(self, words: str, said_at: int) -> Hearing | None:
        """The listener has read these words, perhaps before they got here. None if that is old."""
        if said_at not in self._hearings and said_at <= self._void_until:
            return None
        hearing = self.overhear([(words, 1.0)], said_at)
        if hearing.is_read:
            return None
        hearing.is_read = True
        self.lines_heard += 1
        if hearing.counts:
            self.give_up(before=hearing)  # they would be taken out of order
            del self._awaited[:1]
        return hearing

    def note_question(self) -> None:
        for hearing in self._awaited:
            hearing.precedes_question = True

    def give_up(self, before: Hearing | None = None) -> None:
        """Words that are still with the listener are not to be acted on when they come back."""
        while self._awaited and self._awaited[0] is not before:
            self._awaited.pop(0).counts = False
        self._void_until = max(self._void_until, next(reversed(self._hearings), -1))

    def _screen(self, utterance: Utterance) -> Hearing:
        text = utterance.text
        words = plain_words(text)
        is_said_again = bool(words) and words == self._lately[-1]
        if has_stop_word(text):  # said over the robot's own voice, it is only "stop"
            text = " ".join(word for word in words if not has_stop_word(word))
        # A request made again is much like the announcement that it got.
        is_familiar = words in self._lately
        if self.drops_echoes and self.echoes.take(text, self.now, exactly=is_familiar):
            return Hearing(utterance, self.now, counts=False, is_said_again=False)
        is_repeat = (
            is_said_again
            and self.now is not None
            and self._last_at is not None
            and 0 <= self.now - self._last_at < _REPEATS_WITHIN
        )
        if words:
            self._lately.append(words)
            self._last_at = self.now
        return Hearing(utterance, self.now, not is_repeat, is_said_again)
