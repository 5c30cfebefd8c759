"""Learned RSA for choosing attributes, after Monroe & Potts (2015).

A message is a set of the target's attributes. Its cost, and how far the listener trusts each
attribute, are learned by gradient descent through the listener and the speaker.
"""

from collections.abc import Sequence
from itertools import product

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, one_hot

from refdialog.lab.corpora.tuna import Trial
from refdialog.pragmatics import rsa
from refdialog.speaker.models import ATTRIBUTE_SETS

_LEAST_USES = 0.04  # of the trials; a rarer attribute is never chosen
_SHRINKAGE = 0.3
_STEPS = 40
_OURS = {
    "type": "kind",
    "colour": "color",
    "size": "size",
    "x-dimension": "location",
    "y-dimension": "location",
}


class AttributeSpeaker(nn.Module):
    """`earlier` holds trials whose speakers' habits it may go by. Without, everyone is alike."""

    def __init__(self, trials: Sequence[Trial], earlier: Sequence[Trial] = ()) -> None:
        super().__init__()
        said = [name for trial in trials for name in trial.said]
        self.names = sorted(n for n in set(said) if said.count(n) >= _LEAST_USES * len(trials))
        self._values = sorted(
            {(n, t.entities[0].get(n)) for t in trials for n in self.names}, key=str
        )
        self._earlier = earlier
        n = len(self.names)
        self.messages = torch.tensor(list(product([0.0, 1.0], repeat=n)))
        self.doubt = nn.Parameter(torch.zeros(n))
        self.rationality = nn.Parameter(torch.zeros(()))
        self.pairs = nn.Parameter(torch.zeros(n, n))
        self.lengths = nn.Parameter(torch.zeros(n + 1))
        self.context = nn.Parameter(torch.zeros(n, 3))
        self.values = nn.Parameter(torch.zeros(len(self._values), n))
        self.habits = nn.Parameter(torch.zeros(n, n))
        self.own_habit = nn.Parameter(torch.zeros(()))

    def features(self, trials: Sequence[Trial]) -> list[Tensor]:
        shared = torch.tensor(
            [
                [[e.get(n) == t.entities[0].get(n) for n in self.names] for e in t.entities]
                for t in trials
            ]
        ).float()
        is_unique = (shared.sum(1) == 1).float()
        located = torch.tensor([[t.may_locate - 1.0] for t in trials]).expand_as(is_unique)
        context = torch.stack([located, is_unique, 1 - 2 * shared.mean(1)], dim=-1)
        values = [
            [t.entities[0].get(name) == value for name, value in self._values] for t in trials
        ]
        habits = torch.stack([self._habits(trial) for trial in trials])
        return [shared, context, torch.tensor(values).float(), habits]

    def forward(self, shared: Tensor, context: Tensor, values: Tensor, habits: Tensor) -> Tensor:
        """log S1(message | target), [trials, messages]."""
        log_lexicon = ((1 - shared) * logsigmoid(self.doubt - 2)) @ self.messages.T
        listener = rsa.listener(log_lexicon)[:, 0]
        cost = self.cost(context, values, habits)
        return rsa.speaker(self.rationality.exp() * listener, cost)

    def cost(self, context: Tensor, values: Tensor, habits: Tensor) -> Tensor:
        messages = self.messages
        appeal = (context * self.context).sum(-1) + _SHRINKAGE * values @ self.values
        appeal = appeal + habits @ self.habits + 5 * self.own_habit * habits
        pairs = ((messages @ self.pairs) * messages).sum(-1)
        return -(appeal @ messages.T + pairs + self.lengths[messages.sum(-1).long()])

    def fit(self, trials: Sequence[Trial]) -> "AttributeSpeaker":
        features = self.features(trials)
        said = torch.stack([self._said(trial) for trial in trials])
        chosen = one_hot(
            (said[:, None] == self.messages).all(-1).long().argmax(1), len(self.messages)
        )
        optimizer = torch.optim.LBFGS(
            self.parameters(), max_iter=_STEPS, line_search_fn="strong_wolfe"
        )

        def loss() -> Tensor:
            optimizer.zero_grad()
            penalty = sum(parameter.square().sum() for parameter in self.parameters())
            total = (_SHRINKAGE * penalty - (self(*features) * chosen).sum()) / len(trials)
            total.backward()
            return total

        optimizer.step(loss)
        return self.requires_grad_(False)

    def choose(self, trials: Sequence[Trial]) -> list[list[str]]:
        best = self.messages[self(*self.features(trials)).argmax(-1)]
        return [[n for n, used in zip(self.names, row, strict=True) if used] for row in best]

    def _said(self, trial: Trial) -> Tensor:
        return torch.tensor([float(name in trial.said) for name in self.names])

    def _habits(self, trial: Trial) -> Tensor:
        """How much more than most people this speaker used each attribute, in other trials."""
        own = [t for t in self._earlier if t.speaker == trial.speaker and t is not trial]
        if not own:
            return torch.zeros(len(self.names))
        usual = torch.tensor([sum(n in t.said for t in self._earlier) for n in self.names])
        used = torch.stack([self._said(t) for t in own])
        return (used - usual / len(self._earlier)).sum(0) / (len(own) + 1)


def attribute_costs(furniture: Sequence[Trial]) -> dict[str, float]:
    """What each of our attribute sets costs, against the noun alone, in an average trial."""
    speaker = AttributeSpeaker(furniture).fit(furniture)
    _, *features = speaker.features([trial for trial in furniture if trial.may_locate])
    costs = speaker.cost(*features).mean(0)
    ours = [
        {_OURS.get(name) for name, used in zip(speaker.names, message, strict=True) if used}
        for message in speaker.messages
    ]
    found = {
        name: -float((-costs[[words == set(name.split()) for words in ours]]).logsumexp(0))
        for name in ATTRIBUTE_SETS
    }
    return {name: round(cost - found["kind"], 3) for name, cost in found.items()}
