"""Mixtures of speakers: smoothing, EM, and which speaker said what.

`components` holds each speaker's probabilities, stacked along the first dimension.
"""

import torch
from torch import Tensor

from refdialog.pragmatics.tables import normalize

_EM_TOLERANCE = 1e-6


def mix(components: Tensor, weights: Tensor) -> Tensor:
    return torch.tensordot(weights, components, dims=1)


def smooth(p: Tensor, fallback: Tensor, weight: float) -> Tensor:
    """Jelinek-Mercer smoothing: `weight` of the speaker, and the rest from the fallback."""
    return fallback.lerp(p, weight)


def strategy_posterior(components: Tensor, weights: Tensor) -> Tensor:
    """P(speaker | what was said), [..., speakers], which is also the expectation step of EM."""
    return normalize(components.movedim(0, -1) * weights, -1)


def fit_weights(components: Tensor) -> Tensor:
    """The likeliest mixture weights for observations shaped [speakers, observations], by EM."""
    # On the CPU, because each small step waits for the test of the one before.
    components = components.to("cpu", torch.float64)
    weights = components.new_full([len(components)], 1 / len(components))
    while True:
        previous, weights = weights, strategy_posterior(components, weights).mean(0)
        # Written so that NaN ends the loop too.
        if not (weights - previous).abs().sum() >= _EM_TOLERANCE:
            return weights
