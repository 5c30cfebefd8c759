"""Which of several like kinds people mean: the "large knife" is seldom the butter knife."""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

import torch
from torch import Tensor, nn

from refdialog.semantics.encoder import Words
from refdialog.semantics.words import nouns, tokenize

KINDS = tokenize(
    "apple bowl bread butterknife cup dishsponge egg fork glassbottle kettle knife ladle lettuce "
    "mug pan peppershaker plate pot potato saltshaker spatula spoon tomato winebottle"
)

_BUCKETS = 4096
_STRONGEST = 6.0


def usage_columns(kinds: Sequence[str | None]) -> list[int]:
    """Each kind's place in `KINDS`, or -1."""
    names = ("".join(nouns(kind or "")) for kind in kinds)
    return [KINDS.index(name) if name in KINDS else -1 for name in names]


def usage_features(words: Words) -> list[int]:
    features = {*words, *map(" ".join, pairwise(words))}
    return sorted(crc32(feature.encode()) % _BUCKETS for feature in features)


class KindUsage(nn.Module):
    """A linear model over words and word pairs, which adds to the log fit of each of `KINDS`."""

    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.EmbeddingBag(_BUCKETS, len(KINDS), mode="sum")
        nn.init.zeros_(self.weights.weight)

    def forward(self, features: Tensor, offsets: Tensor | None = None) -> Tensor:
        return _STRONGEST * torch.tanh(self.weights(features, offsets) / _STRONGEST)
