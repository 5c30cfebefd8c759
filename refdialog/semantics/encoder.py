"""Words to tensors, by their meaning and their spelling."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn

from refdialog import weights
from refdialog.semantics.device import upload
from refdialog.semantics.word_vectors import DIMENSIONS, load_word_vectors

Words = Sequence[str]

_BUCKETS = 4096
_LONGEST_SPELLING = 24


@weights.kept
def _vectors(device: torch.device) -> Tensor:
    return torch.from_numpy(load_word_vectors().vectors).to(device)


def meanings(words: Words, device: torch.device) -> Tensor:
    """Unit vectors [words, DIMENSIONS]. An unknown word's is zero."""
    rows = upload(np.fromiter(map(load_word_vectors().row, words), np.int64), device)
    return nn.functional.normalize(_vectors(device).index_select(0, rows).float())


@lru_cache(maxsize=1 << 16)
def _spelling(word: str) -> list[int]:
    """The whole word, and its runs of three and four letters, hashed."""
    marked = f"<{word[:_LONGEST_SPELLING]}>"
    runs = [marked[i : i + n] for n in (3, 4) for i in range(len(marked) - n + 1)]
    return [crc32(run.encode()) % _BUCKETS for run in (marked, *runs)]


class Gelu(nn.Module):
    """oneDNN would take a contiguous tensor, and compile a kernel for each new shape."""

    def forward(self, values: Tensor) -> Tensor:
        return nn.functional.gelu(values.mT).mT


class WordEncoder(nn.Module):
    """Sentences of one length, so that none needs padding, to [sentences, words, width]."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.meaning = nn.Linear(DIMENSIONS, width)
        self.spelling = nn.EmbeddingBag(_BUCKETS, width)
        nn.init.normal_(self.meaning.weight, std=0.5)
        nn.init.normal_(self.spelling.weight, std=0.1)
        self.dropout = nn.Dropout(dropout)

    def forward(self, sentences: Sequence[Words]) -> Tensor:
        device = self.spelling.weight.device
        distinct: dict[str, int] = {}
        indices = [[distinct.setdefault(w, len(distinct)) for w in words] for words in sentences]
        spellings = list(map(_spelling, distinct))
        spelled = self.spelling(
            upload(list(chain.from_iterable(spellings)), device),
            upload([0, *accumulate(map(len, spellings[:-1]))], device),
        )
        encoded = self.meaning(meanings(list(distinct), device)) + 2 * spelled
        return self.dropout(nn.functional.embedding(upload(indices, device), encoded))
