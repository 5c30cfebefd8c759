"""Which object words about position and size pick out.

The network reads a phrase's skeleton. It decides which chunks describe the target and which a
landmark, and how much each geometric feature counts. The rest is arithmetic on the layout.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from refdialog.semantics.device import upload
from refdialog.semantics.encoder import Gelu, WordEncoder
from refdialog.semantics.layout import BETWEEN_FEATURES, OWN_FEATURES, PAIR_FEATURES, Layout
from refdialog.semantics.phrase import Skeleton

SLOTS = "TAB"  # the target and two landmarks

_WIDTH = 80
_GAIN = 0.3
_SLOT_GRADIENT = 0.1
_MOST_MARKS = 6
_CUES = 192
_QUERIES = {
    "view": 2,
    "nothing": 1,
    "first_a": OWN_FEATURES,
    "first_b": OWN_FEATURES,
    "a_to_b": PAIR_FEATURES,
    "to_a": PAIR_FEATURES,
    "to_b": PAIR_FEATURES,
    "between": BETWEEN_FEATURES,
    "company": 2,
    "narrow": OWN_FEATURES,
    "choose": OWN_FEATURES,
}


@dataclass(frozen=True)
class Choice:
    log_p: Tensor  # [phrases, objects + 1]; the last is "none of these"
    slots: Tensor  # logits [phrases, chunks, SLOTS]


class _Marks(NamedTuple):
    """The objects that a landmark most probably means."""

    log_p: Tensor
    indices: Tensor
    features: Tensor  # of how each object lies to each


class SpaceReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.words = WordEncoder(_WIDTH, dropout=0.15)
        self.sentence = nn.LSTM(
            _WIDTH, _WIDTH, num_layers=2, dropout=0.1, batch_first=True, bidirectional=True
        )
        self.slots = nn.Linear(2 * _WIDTH, len(SLOTS))
        self.cues = nn.Sequential(nn.Linear(3 * _WIDTH, _CUES), Gelu())
        self.summary = nn.Sequential(nn.LayerNorm(_CUES), nn.Linear(_CUES, _CUES), Gelu())
        self.queries = nn.Linear(2 * _CUES, sum(_QUERIES.values()))
        nn.init.zeros_(self.queries.weight)

    def forward(
        self, phrases: Sequence[Skeleton], log_fit: Tensor, log_prior: Tensor, layout: Layout
    ) -> Choice:
        """`log_fit` is [phrases, chunks, objects], and `log_prior` says which are wanted."""
        words = self.words([phrase.words for phrase in phrases])
        states, _ = self.sentence(words)
        owners = upload([phrase.chunk_of_word for phrase in phrases], states.device)
        chunks = torch.arange(log_fit.shape[1], device=owners.device)
        within = (owners[:, None] == chunks[:, None]).float()
        slots = within @ self.slots(states) / within.sum(-1, keepdim=True).clamp(min=1)
        # Pooling by attention collapses early in training, while "left" and "right" still cancel.
        cues = self.cues(torch.cat([states, words], dim=-1)).amax(1)
        summary = torch.cat([cues, self.summary(cues)], dim=-1)
        queries = (_GAIN * self.queries(summary)).split(list(_QUERIES.values()), -1)
        query = dict(zip(_QUERIES, queries, strict=True))

        def weigh(name: str, features: Tensor) -> Tensor:
            return torch.einsum("b...f,bf->b...", features, query[name])

        def rank(name: str, score: Tensor) -> Tensor:
            return _relative(score) + weigh(name, layout.own_features(_counted(score)))

        def likeliest(score: Tensor) -> _Marks:
            best, indices = score.topk(min(_MOST_MARKS, score.shape[-1]))
            return _Marks(best.log_softmax(-1), indices, layout.pair_features(indices))

        def relate(name: str, marks: _Marks) -> Tensor:
            return (marks.log_p[:, :, None] + weigh(name, marks.features)).logsumexp(-1)

        # Through a mismatch's large penalty, a slot's gradient would drown all the others.
        shares = slots.sigmoid()
        shares = torch.lerp(shares.detach(), shares, _SLOT_GRADIENT)
        fits = (shares.transpose(1, 2) @ log_fit)[:, :, None].expand(-1, -1, 2, -1)
        target, a, b = fits.unbind(1)
        b_marks = likeliest(rank("first_b", b))
        a_score = rank("first_a", a + relate("a_to_b", b_marks))
        a_marks = likeliest(a_score)

        pairs = a_marks.log_p[..., None] + b_marks.log_p[..., None, :]
        between = weigh("between", layout.between_features(a_marks.indices, b_marks.indices))
        related = relate("to_a", a_marks) + relate("to_b", b_marks)
        related = related + (pairs[:, :, None] + between).flatten(-2).logsumexp(-1)
        related = related + weigh("company", layout.company(_counted(a_score)))

        # Two passes, for "of the two nearest you, the left one".
        target = _relative(target + log_prior[:, None])
        narrowed = rank("narrow", target) + related
        score = narrowed + weigh("choose", layout.own_features(_counted(narrowed)))
        nothing = query["nothing"][:, None].expand(-1, 2, -1) - 3
        view = query["view"].log_softmax(-1)
        log_p = (view[..., None] + torch.cat([score, nothing], dim=-1).log_softmax(-1)).logsumexp(1)
        return Choice(log_p, slots)


def _relative(score: Tensor) -> Tensor:
    return score - score.amax(-1, keepdim=True)


def _counted(score: Tensor) -> Tensor:
    """How far each object counts in a ranking. Ranks are too jagged to learn through."""
    return (1.5 * _relative(score).detach().exp()).clamp(max=1)
