"""A colour speaker fitted to people. It weighs the quantities that the paper's strategies use."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from refdialog.pragmatics import rsa
from refdialog.pragmatics.tables import OBJECTS, TERMS, Array

_FLOOR = -12.0  # of a log probability; below this, nothing is told apart
# The columns of `features`: those that depend on the colours, and log α with the habits.
_FITTED, _STEADY = [0, 1, 2, 3, 4, 5, 6, 8], [7, 9, 10, 11, 12, 13, 14]
_FIT_SCALES = (2, 2, 2, 2, 1 / 4, 1 / 4, 1 / 4, 3)
_WIDTH = 16
_MEMORY = 0.85  # how much a term counts, against the next one said


class Readiness(NamedTuple):
    """The part of the choice that does not depend on the colours."""

    terms: Tensor  # [width, terms]
    hidden: Tensor  # [..., width, terms]
    fit_weights: Tensor
    log_prior: Tensor


class LearnedSpeaker(nn.Module):
    spelling: Tensor
    word_numbers: Tensor  # of each term's first and last word
    fitted: Tensor
    steady: Tensor
    fit_scales: Tensor

    def __init__(self, terms: Sequence[str]) -> None:
        super().__init__()
        self._index = {term: k for k, term in enumerate(terms)}
        words = sorted({word for term in terms for word in term.split()})
        spelling = torch.tensor(
            [[word in term for word in words] for term in map(str.split, terms)]
        )
        self.register_buffer("spelling", spelling.float(), persistent=False)
        ends = [[words.index(term.split()[end]) for end in (0, -1)] for term in terms]
        self.register_buffer("word_numbers", torch.tensor(ends), persistent=False)
        for name, values in ("fitted", _FITTED), ("steady", _STEADY), ("fit_scales", _FIT_SCALES):
            self.register_buffer(name, torch.tensor(values), persistent=False)
        self.words = nn.Parameter(0.1 * torch.randn(len(words), _WIDTH))
        self.availability = nn.Parameter(torch.zeros(len(terms)))
        self.context = nn.Sequential(nn.Dropout(0.2), nn.Linear(3 * len(terms), _WIDTH))
        self.features = nn.Linear(len(_FITTED + _STEADY), _WIDTH)
        self.term = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.score = nn.Linear(_WIDTH, 1, bias=False)

    def tally(self, history: Sequence[str]) -> Array:
        """How often and how lately each term was said, [2, terms]. The latest comes last."""
        said = np.array([self._index[term] for term in history if term in self._index], int)
        weights = np.ones(len(said)), _MEMORY ** np.arange(len(said))[::-1]
        return np.array([np.bincount(said, w, len(self._index)) for w in weights], np.float32)

    def habits(self, tallies: Tensor) -> Tensor:
        """What the terms said so far suggest of each term: [..., terms, features]."""
        counts, recent = tallies.unbind(-2)
        said = counts.sum(TERMS, keepdim=True)
        rarest_word = (counts @ self.spelling).log1p()[..., self.word_numbers].amin(-1)
        compound = self.word_numbers[:, 0] != self.word_numbers[:, 1]
        wordiness = (counts * compound).sum(TERMS, keepdim=True) / (said + 2)
        experience = said.log1p().expand_as(counts) / 2
        variety = (counts > 0).sum(TERMS, keepdim=True) / (said + 4) * (counts == 0)
        habits = [counts.log1p(), recent, rarest_word, 2 * wordiness * compound, experience]
        return torch.stack([*habits, 2 * variety], dim=-1)

    def forward(self, log_phi: Tensor, log_alpha: Tensor, habits: Tensor) -> Tensor:
        """log P(term | target), [..., terms]. The target is the first of `log_phi`'s objects."""
        return self.choose(log_phi, self.readiness(log_alpha, habits))

    def readiness(self, log_alpha: Tensor, habits: Tensor) -> Readiness:
        terms = self.spelling @ self.words
        steady = torch.cat([(log_alpha / 4).expand(habits.shape[:-1])[..., None], habits], dim=-1)
        weight = self.features.weight[:, self.steady]
        hidden = nn.functional.linear(steady, weight, self.features.bias) + self.term(terms)
        scaled = self.features.weight[:, self.fitted] * self.fit_scales
        return Readiness(terms.T, hidden.mT.contiguous(), scaled, self.availability + log_alpha)

    def choose(self, log_phi: Tensor, ready: Readiness) -> Tensor:
        log_phi = log_phi.clamp(min=_FLOOR)
        target, others = log_phi[..., :1, :], log_phi[..., 1:, :]
        rival, runner_up = _two_best(others, torch.full_like(target, _FLOOR))
        understood = rsa.listener(log_phi)[..., :1, :]
        fits = torch.cat([target, rival, runner_up, understood], dim=OBJECTS).exp()
        lead = (fits[..., :1, :] - fits[..., 1:2, :]).relu()
        features = torch.cat([fits, target, rival, understood, lead], dim=OBJECTS)
        context = self.context(torch.cat([fits[..., :2, :], lead], dim=OBJECTS).flatten(OBJECTS))
        hidden = (ready.fit_weights @ features + ready.hidden).relu()
        score = (self.score.weight @ hidden + target)[..., 0, :] + context @ ready.terms
        return (score + ready.log_prior).log_softmax(TERMS)


def _two_best(others: Tensor, nobody: Tensor) -> tuple[Tensor, Tensor]:
    """As `topk` would give them, which is slow across so few objects and so many terms."""
    if not others.shape[OBJECTS]:
        return nobody, nobody
    best, row = others.max(OBJECTS, keepdim=True)
    return best, others.scatter(OBJECTS, row, nobody).amax(OBJECTS, keepdim=True)
