"""Mixtures of speakers: smoothing, EM, and which speaker said what."""

from collections.abc import Sequence
from functools import reduce
from operator import add

import torch
from torch import Tensor

from refdialog.pragmatics.tables import Table, normalize

_EM_TOLERANCE = 1e-6


def mix(components: Sequence[Table], weights: Sequence[float]) -> Table:
    return reduce(add, (weight * p for p, weight in zip(components, weights, strict=True)))


def smooth(p: Table, fallback: Table, weight: float) -> Table:
    """Jelinek-Mercer smoothing: `weight` of the speaker, and the rest from the fallback."""
    return weight * p + (1 - weight) * fallback


def strategy_posterior(components: Tensor, weights: Tensor) -> Tensor:
    """P(speaker | what was said), which is also the expectation step of EM. Speakers come last."""
    return normalize(components * weights, -1)


def fit_weights(components: Tensor) -> Tensor:
    """The likeliest mixture weights for observations shaped [observations, speakers], by EM."""
    # On the CPU, because each small step waits for the test of the one before.
    components = components.to("cpu", torch.float64)
    weights = torch.full_like(components[0], 1 / components.shape[-1])
    while True:
        previous, weights = weights, strategy_posterior(components, weights).mean(0)
        # Written so that NaN ends the loop too.
        if not (weights - previous).abs().sum() >= _EM_TOLERANCE:
            return weights
