"""Where the models run."""

from typing import Any

import torch
from torch import Tensor

from refdialog.world.errors import RefdialogError, suggest

CPU = torch.device("cpu")
DEVICES = ("auto", "cpu", "cuda")


def resolve_device(name: str, training: bool = False) -> torch.device:
    """`auto` trains on a GPU if there is one. A turn's few small steps would not repay the trip."""
    if name not in DEVICES:
        raise RefdialogError(f"Unknown device {name!r}. {suggest(name, DEVICES)}")
    if name == "auto":
        name = "cuda" if training and torch.cuda.is_available() else "cpu"
    if name == "cuda" and not torch.cuda.is_available():
        raise RefdialogError(
            "The device is 'cuda', but torch finds no CUDA GPU. "
            "Use 'auto' or 'cpu', or install a CUDA build of torch."
        )
    return torch.device(name)


def upload(values: Any, device: torch.device) -> Tensor:
    """As `torch.as_tensor(values, device=device)`, but with no wait for the GPU's queued work."""
    tensor = torch.as_tensor(values)
    return (tensor.pin_memory() if device.type == "cuda" else tensor).to(device, non_blocking=True)
