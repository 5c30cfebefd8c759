"""Fitting how people name like kinds, on top of what the listener already makes of the words."""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from tqdm import tqdm

from refdialog.lab.corpora.alfred import Step, kind_scene
from refdialog.listener.listener import Listener
from refdialog.semantics.kind_usage import KINDS, KindUsage, usage_columns, usage_features

_PENALTY = 0.7
_ITERATIONS = 150


def train_usage(pickups: Sequence[Step], untrained: Listener) -> KindUsage:
    """`untrained` is a listener whose usage weights are all zero."""
    features, log_fits, answers = [], [], []
    for step in tqdm(pickups, "kind usage", leave=False):
        scene = kind_scene(step.present)
        columns = dict(zip(step.present, usage_columns(step.present), strict=True))
        listener = untrained.in_scene(scene)
        phrase = listener.wanted(step.text)[0].phrase
        if columns[step.kind] < 0 or not phrase:
            continue
        fit = listener.grounder.ground(phrase).likelihoods
        log_fit = np.full(len(KINDS) + 1, -np.inf)
        log_fit[list(columns.values())] = np.log(np.maximum([fit[kind] for kind in columns], 1e-30))
        features.append(usage_features([word.text for word in phrase]))
        log_fits.append(log_fit[:-1])
        answers.append(columns[step.kind])

    bags = torch.tensor(list(chain.from_iterable(features)))
    offsets = torch.tensor([0, *accumulate(map(len, features[:-1]))])
    base, truth, usage = (
        torch.tensor(np.array(log_fits)).float(),
        torch.tensor(answers),
        KindUsage(),
    )
    optimizer = torch.optim.LBFGS(
        usage.parameters(), max_iter=_ITERATIONS, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        surprise = cross_entropy(base + usage(bags, offsets), truth, reduction="none")
        # Some steps name the wrong thing altogether, and no weight should strain to explain them.
        total = (
            -((-surprise).exp() + 0.002).log().sum()
            + _PENALTY * usage.weights.weight.square().sum()
        )
        total.backward()
        return total

    optimizer.step(loss)
    return usage.requires_grad_(False)
