"""Finding known phrases in a list of words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from refdialog.semantics.words import tokenize

_Meaning = TypeVar("_Meaning")

Words = Sequence[str]


class PhraseBook(Generic[_Meaning]):
    """Each key lists phrases that mean the same, separated by `|`. The longest match wins."""

    def __init__(self, meanings: Mapping[str, _Meaning]) -> None:
        self._meanings = {
            tuple(tokenize(phrase)): meaning
            for phrases, meaning in meanings.items()
            for phrase in phrases.split("|")
        }
        self._longest = max(map(len, self._meanings), default=0)

    def match(self, words: Words, start: int = 0) -> tuple[_Meaning, int] | None:
        """The meaning of the phrase that begins at `start`, and where it ends."""
        for end in range(min(start + self._longest, len(words)), start, -1):
            if (phrase := tuple(words[start:end])) in self._meanings:
                return self._meanings[phrase], end
        return None

    def find(self, words: Words) -> Iterator[tuple[_Meaning, int, int]]:
        """Each meaning, start and end, from left to right."""
        start = 0
        while start < len(words):
            if found := self.match(words, start):
                yield found[0], start, found[1]
            start = found[1] if found else start + 1
