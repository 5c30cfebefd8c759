"""A colour speaker fitted to people. It weighs the quantities that the paper's strategies use."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from refdialog.pragmatics import rsa
from refdialog.pragmatics.tables import OBJECTS, TERMS

_FLOOR = -12.0  # of a log probability; below this, nothing is told apart
_FIT_FEATURES = 9
_HABITS = 6
_WIDTH = 16
_MEMORY = 0.85  # how much a term counts, against the next one said


class LearnedSpeaker(nn.Module):
    spelling: Tensor
    word_numbers: Tensor  # of each term's first and last word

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
        self.words = nn.Parameter(0.1 * torch.randn(len(words), _WIDTH))
        self.availability = nn.Parameter(torch.zeros(len(terms)))
        self.context = nn.Sequential(nn.Dropout(0.2), nn.Linear(3 * len(terms), _WIDTH))
        self.features = nn.Linear(_FIT_FEATURES + _HABITS, _WIDTH)
        self.term = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.score = nn.Linear(_WIDTH, 1, bias=False)

    def habits(self, history: Sequence[str]) -> Tensor:
        """What the terms said so far, the latest last, suggest of each term: [terms, features]."""
        said = [self._index[term] for term in history if term in self._index]
        rows = torch.tensor(said, dtype=torch.long, device=self.spelling.device)
        ages = torch.arange(len(said)).flip(0).to(self.spelling)
        counts = torch.zeros_like(self.availability).index_add(0, rows, torch.ones_like(ages))
        recent = torch.zeros_like(counts).index_add(0, rows, _MEMORY**ages)
        rarest_word = self.spelling[rows].sum(0).log1p()[self.word_numbers].amin(-1)
        compound = (self.word_numbers[:, 0] != self.word_numbers[:, 1]).to(counts)
        wordiness = (counts @ compound) / (len(said) + 2)
        experience = counts.sum().log1p().expand_as(counts) / 2
        variety = (counts > 0).sum() / (len(said) + 4) * (counts == 0)
        habits = [counts.log1p(), recent, rarest_word, 2 * wordiness * compound, experience]
        return torch.stack([*habits, 2 * variety], dim=-1)

    def forward(self, log_phi: Tensor, log_alpha: Tensor, habits: Tensor) -> Tensor:
        """log P(term | target), [..., terms]. The target is the first of `log_phi`'s objects."""
        log_phi = log_phi.clamp(min=_FLOOR)
        target = log_phi[..., 0, :]
        nobody = torch.full_like(log_phi[..., :2, :], _FLOOR)
        others = torch.cat([log_phi[..., 1:, :], nobody, nobody], dim=OBJECTS)
        rival, runner_up = others.topk(2, dim=OBJECTS).values.unbind(OBJECTS)
        understood = rsa.listener(log_phi)[..., 0, :]
        fits = [target.exp(), rival.exp(), runner_up.exp(), understood.exp()]
        logs = [target, rival, understood, log_alpha.expand_as(target)]
        lead = (target.exp() - rival.exp()).relu()
        features = torch.stack([*(2 * f for f in fits), *(f / 4 for f in logs), 3 * lead], dim=-1)
        terms = self.spelling @ self.words
        context = self.context(torch.cat([target.exp(), rival.exp(), lead], dim=TERMS))
        hidden = self.features(torch.cat([features, habits], dim=-1)) + self.term(terms)
        score = self.score(hidden.relu())[..., 0] + context @ terms.T + self.availability
        return (score + target + log_alpha).log_softmax(TERMS)
