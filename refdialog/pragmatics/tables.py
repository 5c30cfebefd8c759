"""Tables shaped [..., objects, terms], and how they become distributions."""

import math

import torch
from torch import Tensor

OBJECTS = -2
TERMS = -1

_TINY = torch.finfo(torch.float32).tiny


def normalize(weights: Tensor, dim: int) -> Tensor:
    """Each slice sums to 1, except that one with no weight at all stays at zero and is not NaN."""
    return weights / weights.sum(dim, keepdim=True).clamp_min_(_TINY)


def log_normalize(log_weights: Tensor, dim: int) -> Tensor:
    """The same in log space, where a sharp speaker's small probabilities do not underflow."""
    return log_weights.log_softmax(dim).nan_to_num(nan=-math.inf, neginf=-math.inf)
