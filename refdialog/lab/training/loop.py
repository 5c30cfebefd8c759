"""The training loop that the listener's networks share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

_Example = TypeVar("_Example")
_Batch = TypeVar("_Batch")


def batches(
    examples: Iterable[_Example], shape: Callable[[_Example], Hashable], size: int, rng: Random
) -> list[list[_Example]]:
    """Shuffled batches, each of one shape."""
    groups = defaultdict(list)
    for example in examples:
        groups[shape(example)].append(example)
    found = []
    for group in groups.values():
        rng.shuffle(group)
        found += [group[start : start + size] for start in range(0, len(group), size)]
    rng.shuffle(found)
    return found


def fit(
    name: str,
    network: nn.Module,
    steps: Sequence[_Batch],
    loss: Callable[[_Batch], Tensor],
    learning_rate: float,
    weight_decay: float = 0.01,
) -> None:
    """One pass over `steps`, at a rate that rises briefly and then falls to nothing."""
    network.requires_grad_(True).train()
    optimizer = torch.optim.AdamW(
        network.parameters(), learning_rate, weight_decay=weight_decay, fused=True
    )
    for step, batch in enumerate(tqdm(steps, name, leave=False, mininterval=1)):
        progress = (step + 0.5) / len(steps)
        optimizer.param_groups[0]["lr"] = learning_rate * min(20 * progress, 1 - progress)
        optimizer.zero_grad()
        loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        optimizer.step()
    network.requires_grad_(False).eval()


def scaled(amount: int, effort: float) -> int:
    return max(round(amount * effort), 1)
