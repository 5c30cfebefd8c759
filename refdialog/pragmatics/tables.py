"""Tables shaped [..., objects, terms], as tensors or as NumPy arrays.

Tensors can be trained and can be on a GPU. For a few objects on the CPU, NumPy takes half the time.
What is written with operators and these functions takes either, and returns the kind it was given.
"""

import math
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

OBJECTS = -2
TERMS = -1
Array = NDArray[np.float32]
Table = TypeVar("Table", Array, Tensor)

_TINY = torch.finfo(torch.float32).tiny


def quickest(tensor: Tensor) -> Any:
    """On the CPU, NumPy's view of the same memory."""
    return tensor.numpy() if tensor.is_cpu else tensor


def on_host(table: Table) -> Array:
    return table if isinstance(table, np.ndarray) else table.numpy(force=True)


def like(table: Table, tensor: Tensor) -> Table:
    """`tensor`, as the kind that `table` is."""
    return tensor.numpy() if isinstance(table, np.ndarray) else tensor


def total(table: Table, axis: int) -> Table:
    if isinstance(table, np.ndarray):
        return np.add.reduce(table, axis, keepdims=True)
    return table.sum(axis, keepdim=True)


def largest(table: Table, axis: int) -> Table:
    if isinstance(table, np.ndarray):
        return np.maximum.reduce(table, axis, keepdims=True)
    return table.amax(axis, keepdim=True)


def cos(table: Table) -> Table:
    return np.cos(table) if isinstance(table, np.ndarray) else table.cos()


def elu(table: Table) -> Table:
    if isinstance(table, np.ndarray):
        return np.maximum(table, np.expm1(np.minimum(table, 0)))
    return torch.nn.functional.elu(table)


def sigmoid(table: Table) -> Table:
    return 1 / (1 + np.exp(-table)) if isinstance(table, np.ndarray) else table.sigmoid()


def normalize(weights: Table, axis: int) -> Table:
    """Each slice sums to 1, except that one with no weight at all stays at zero and is not NaN."""
    return weights / (total(weights, axis) + _TINY)


def log_normalize(log_weights: Tensor, dim: int) -> Tensor:
    """The same in log space, where a sharp speaker's small probabilities do not underflow."""
    return log_weights.log_softmax(dim).nan_to_num(nan=-math.inf, neginf=-math.inf)
