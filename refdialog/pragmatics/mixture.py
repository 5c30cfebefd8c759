"""Mixtures of speakers: smoothing, EM, and which speaker said what.

`log_components` holds each speaker's log probabilities, stacked along the last dimension.
"""

import math

import torch
from torch import Tensor

_EM_TOLERANCE = 1e-6


def mix(log_components: Tensor, weights: Tensor) -> Tensor:
    return (log_components + weights.log()).logsumexp(-1)


def smooth(log_p: Tensor, log_fallback: Tensor, weight: float) -> Tensor:
    """Jelinek-Mercer smoothing: `weight` of the speaker, and the rest from the fallback."""
    return torch.logaddexp(log_p + math.log(weight), log_fallback + math.log1p(-weight))


def strategy_posterior(log_components: Tensor, weights: Tensor) -> Tensor:
    """P(speaker | what was said), which is also the expectation step of EM."""
    return (log_components + weights.log()).softmax(-1)


def fit_weights(log_components: Tensor) -> Tensor:
    """The likeliest mixture weights for observations shaped [observations, speakers], by EM."""
    log_components = log_components.double()
    weights = torch.full_like(log_components[0], 1 / log_components.shape[-1])
    while True:
        previous, weights = weights, strategy_posterior(log_components, weights).mean(0)
        # Written so that NaN ends the loop too.
        if not (weights - previous).abs().sum() >= _EM_TOLERANCE:
            return weights
