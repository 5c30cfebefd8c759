"""A vector for each of some twenty thousand words. Words of like meaning have like vectors."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from refdialog import weights
from refdialog.semantics.words import singular

DIMENSIONS = 128
UNKNOWN_ROW = 0


@dataclass(frozen=True, eq=False)
class WordVectors:
    """The first word is empty and its vector is zero. The `n_everyday` commonest words follow."""

    words: tuple[str, ...]
    vectors: NDArray[np.int8]
    n_everyday: int

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def row(self, word: str) -> int:
        return self.rows.get(word) or self.rows.get(singular(word), UNKNOWN_ROW)

    def is_everyday(self, word: str) -> bool:
        return UNKNOWN_ROW < self.row(word) <= self.n_everyday

    def write(self, path: Path) -> None:
        spelled = np.frombuffer("\n".join(self.words).encode(), dtype=np.uint8)
        np.savez_compressed(path, words=spelled, vectors=self.vectors, n_everyday=self.n_everyday)

    @classmethod
    def read(cls, path: Path) -> "WordVectors":
        with np.load(path, allow_pickle=False) as arrays:
            words = tuple(arrays["words"].tobytes().decode().split("\n"))
            return cls(words, arrays["vectors"], int(arrays["n_everyday"]))


@weights.kept
def load_word_vectors() -> WordVectors:
    return weights.load(weights.WORD_VECTORS, WordVectors.read)
