"""Probability in log space, where a sharp speaker's small probabilities do not underflow."""

import math

import torch
from torch import Tensor

OBJECTS = -2
TERMS = -1


def normalize(log_weights: Tensor, dim: int) -> Tensor:
    """Log softmax, except that a slice with no weight at all stays at zero and is not NaN."""
    return log_weights.log_softmax(dim).nan_to_num(nan=-math.inf, neginf=-math.inf)


def log1mexp(log_p: Tensor) -> Tensor:
    """log(1 - p), accurate for p near 1."""
    return torch.log(-torch.expm1(log_p))
