"""Lets a robot and a person agree on which thing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from refdialog.dialogue import Dialogue
    from refdialog.listener.listener import Listener
    from refdialog.perception.perceiver import perceive
    from refdialog.speaker.speaker import Speaker
    from refdialog.world.actions import Action
    from refdialog.world.errors import RefdialogError
    from refdialog.world.scene import Scene

__all__ = ["Action", "Dialogue", "Listener", "RefdialogError", "Scene", "Speaker", "perceive"]

# Imported on first use, so that a program which needs no model does not load torch.
_MODULES = {
    "Action": "world.actions",
    "Dialogue": "dialogue",
    "Listener": "listener.listener",
    "RefdialogError": "world.errors",
    "Scene": "world.scene",
    "Speaker": "speaker.speaker",
    "perceive": "perception.perceiver",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
