"""Other packages' speech and intent interfaces. Each is imported only when it is chosen."""

from importlib import import_module
from typing import Any

from refdialog.ros.parameters import Setting
from refdialog.world.errors import RefdialogError


def interface(name: str, choice: Setting[str]) -> Any:
    """A type such as `hri_msgs/msg/LiveSpeech`, which this choice of adapter needs."""
    package, sort, kind = name.split("/")
    try:
        return getattr(import_module(f"{package}.{sort}"), kind)
    except (ImportError, AttributeError) as error:
        raise RefdialogError(
            f"{choice.name}:={choice.value} needs {name}, but the ROS package {package} is missing "
            f"or lacks it ({error}). Install or build {package}, and source its workspace."
        ) from error
