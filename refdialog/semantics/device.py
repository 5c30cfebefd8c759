"""Where the models run."""

import torch

from refdialog.world.errors import RefdialogError, suggest

DEVICES = ("auto", "cpu", "cuda")


def resolve_device(name: str) -> torch.device:
    """`auto` is the CPU: in a scene of ordinary size, the trip to the GPU is not repaid."""
    if name not in DEVICES:
        raise RefdialogError(f"Unknown device {name!r}. {suggest(name, DEVICES)}")
    if name == "cuda" and not torch.cuda.is_available():
        raise RefdialogError(
            "The device is 'cuda', but torch finds no CUDA GPU. "
            "Use 'auto' or 'cpu', or install a CUDA build of torch."
        )
    return torch.device("cuda" if name == "cuda" else "cpu")
