"""Mending a word that is one slip away from a word that the scene or the models know."""

from collections.abc import Iterable

from refdialog import weights
from refdialog.semantics.word_vectors import UNKNOWN_ROW, load_word_vectors
from refdialog.semantics.words import singular

_SHORTEST, _LONGEST = 3, 24


class _Index:
    """Two words are one slip apart if dropping at most a letter of each makes them equal."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words: dict[str, tuple[int, str]] = {}
        for rank, word in enumerate(words):
            for shortened in _shortenings(word):
                self._words.setdefault(shortened, (rank, word))

    def nearest(self, word: str) -> str | None:
        found = [self._words[key] for key in _shortenings(word) if key in self._words]
        # Swapped letters are likelier than wrong ones, and a first letter is seldom wrong.
        found.sort(
            key=lambda entry: (sorted(entry[1]) != sorted(word), entry[1][0] != word[0], entry)
        )
        return found[0][1] if found else None


def _shortenings(word: str) -> list[str]:
    if not _SHORTEST <= len(word) <= _LONGEST or not word.isalpha():
        return []
    return [word, *(word[:i] + word[i + 1 :] for i in range(len(word)))]


@weights.kept
def _everyday_index() -> _Index:
    vectors = load_word_vectors()
    return _Index(vectors.words[1 : vectors.n_everyday + 1])


class Speller:
    def __init__(self, scene_words: frozenset[str]) -> None:
        self._scene_words = scene_words
        self._scene_index = _Index(sorted(scene_words))

    def mend(self, word: str) -> str:
        if singular(word) in self._scene_words or load_word_vectors().row(word) != UNKNOWN_ROW:
            return word
        return self._scene_index.nearest(word) or _everyday_index().nearest(word) or word
