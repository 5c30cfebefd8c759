"""What every trained network shares: a file of plain arrays."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numpy as np
import torch
from torch import nn

from refdialog import weights

_Network = TypeVar("_Network", bound=nn.Module)


def save(network: nn.Module, path: Path, half: bool = True) -> None:
    state = {name: value.cpu() for name, value in network.state_dict().items()}
    np.savez(path, **{name: (v.half() if half else v).numpy() for name, v in state.items()})


def read(network: _Network, path: Path) -> _Network:
    with np.load(path, allow_pickle=False) as arrays:
        state = {name: torch.from_numpy(arrays[name]) for name in arrays}
    if not all(value.isfinite().all() for value in state.values()):
        raise ValueError("some weights are not finite")
    network.load_state_dict(state)
    return network.requires_grad_(False).eval()


def load(build: Callable[[], _Network], name: str, device: torch.device) -> _Network:
    """The shipped network, read once for each device."""
    return cast(_Network, _load(build, name, device))


@weights.kept
def _load(build: Callable[[], nn.Module], name: str, device: torch.device) -> nn.Module:
    return weights.load(name, lambda path: read(build(), path)).to(device)
