"""The node executables. `python -m refdialog.ros.main NAME[,NAME...]` runs them too."""

import faulthandler
import gc
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, NoReturn

from refdialog.world.errors import RefdialogError
from refdialog.world.image_limit import limit_decoding

DIALOGUE_NODES = ("color_perception", "listener", "belief_tracker", "speaker")
BAD_CONFIGURATION = 2

_CLASSES = {
    "color_perception": ("perception_node", "PerceptionNode"),
    "listener": ("listener_node", "ListenerNode"),
    "belief_tracker": ("tracker_node", "TrackerNode"),
    "speaker": ("speaker_node", "SpeakerNode"),
    "builtin_kitchen": ("kitchen_node", "KitchenNode"),
    "gazebo_robot": ("gazebo_robot_node", "GazeboRobotNode"),
    "gazebo_detector": ("gazebo_detector_node", "DetectorNode"),
    "gazebo_relay": ("gazebo_relay_node", "RelayNode"),
}
_REMEDIES = {
    "refdialog_interfaces": (
        "colcon does not look inside a package, so it has missed it. In your workspace run "
        "`ln -s refdialog/refdialog_interfaces src/`, build again, and source install/setup.bash."
    ),
    "rclpy": "Source your ROS 2 distribution, or run `make setup` and use scripts/ros-env.",
    "torch": "Activate the virtual environment that has it, or run `pip install torch`.",
}


def has_ros() -> bool:
    try:
        _import_ros()
    except ImportError:
        return False
    return True


def run(names: Sequence[str]) -> NoReturn:
    """Exits with 0 when interrupted, and with 2 for a fault that starting again would not cure."""
    # rclpy's own handlers shut the context down under running callbacks, which then raise. Nor may
    # ours set an Event: it would deadlock if it interrupted a wait that holds the Event's lock.
    signals: SimpleQueue[int] = SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.put(received))
    faulthandler.enable()  # a crash in native code then says where it was
    # The models are so small that a pool of threads only adds latency.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    limit_decoding()
    problem = ""
    try:
        _run_until(signals, names)
    except ImportError as error:
        missing = (error.name or "").partition(".")[0]
        if missing not in _REMEDIES:
            raise
        problem = f"{sys.executable} cannot import {missing}. {_REMEDIES[missing]}\n"
    except RefdialogError as error:
        problem = f"error: {error}\n"
    sys.stderr.write(problem)
    # All is shut down. Tearing down torch's and DDS's native threads could still crash or hang.
    gc.unfreeze()
    gc.collect()  # which frees the DDS participant's shared memory
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(BAD_CONFIGURATION if problem else 0)


def _import_ros() -> None:
    import rclpy  # noqa: F401

    # By name, since the interfaces' source folder imports too, as an empty namespace package.
    from refdialog_interfaces.msg import Scene  # noqa: F401


def make_nodes(names: Sequence[str], arguments: list[str]) -> list[Any]:
    """Starts ROS with these command-line arguments, and refuses any that are misspelt."""
    _import_ros()
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    from refdialog.ros import parameter_files

    classes = [
        getattr(import_module(f"refdialog.ros.{module}"), name)
        for module, name in map(_CLASSES.__getitem__, names)
    ]
    parameter_files.check_files(arguments)
    try:
        rclpy.init(args=arguments, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise RefdialogError(f"ROS refuses the arguments. {error}") from error
    with parameter_files.blamed(arguments):
        nodes = [node_class() for node_class in classes]
    for node in nodes:
        parameter_files.check_names(node, arguments, _CLASSES)
    return nodes


def _run_until(signals: SimpleQueue[int], names: Sequence[str]) -> None:
    _import_ros()
    import rclpy

    from refdialog.ros.spinning import spinning

    def end_on_signal() -> None:
        signals.get()
        ended.set()

    try:
        with spinning(make_nodes(names, sys.argv), ended := Event()):
            gc.freeze()  # or each full collection would go through all of torch, in mid-reply
            Thread(target=end_on_signal, daemon=True).start()
            while not ended.wait(2):  # a signal that another thread caught does not wake this one
                pass
    finally:
        rclpy.try_shutdown()


color_perception = partial(run, ["color_perception"])
listener = partial(run, ["listener"])
belief_tracker = partial(run, ["belief_tracker"])
speaker = partial(run, ["speaker"])
composed = partial(run, DIALOGUE_NODES)
builtin_kitchen = partial(run, ["builtin_kitchen"])

if __name__ == "__main__":
    run(DIALOGUE_NODES if sys.argv[1] == "composed" else sys.argv[1].split(","))
