"""The node executables. `python -m refdialog.ros.main NAME` runs one too."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from threading import Event

from refdialog.world.errors import RefdialogError

DIALOGUE_NODES = ("color_perception", "listener", "belief_tracker", "speaker")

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


def run(names: Sequence[str]) -> int:
    stop = Event()
    # rclpy's own handlers shut the context down under running callbacks, which then raise.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    # The models are so small that a pool of threads only adds latency.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    try:
        _run_until(stop, names)
    except ImportError as error:
        missing = (error.name or "").partition(".")[0]
        if missing not in _REMEDIES:
            raise
        print(f"{sys.executable} cannot import {missing}. {_REMEDIES[missing]}", file=sys.stderr)
        return 1
    except RefdialogError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    # All is shut down. Tearing down torch's and DDS's native threads could still crash or hang.
    gc.collect()  # which frees the DDS participant's shared memory
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)


def _import_ros() -> None:
    import rclpy  # noqa: F401

    # By name, since the interfaces' source folder imports too, as an empty namespace package.
    from refdialog_interfaces.msg import Scene  # noqa: F401


def _run_until(stop: Event, names: Sequence[str]) -> None:
    _import_ros()
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    from refdialog.ros.spinning import spinning

    classes = [
        getattr(import_module(f"refdialog.ros.{module}"), name)
        for module, name in map(_CLASSES.__getitem__, names)
    ]
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        with spinning([node_class() for node_class in classes], stop):
            # A signal may be delivered to another thread, which does not end an untimed wait.
            while not stop.wait(0.25):
                pass
    finally:
        rclpy.shutdown()


color_perception = partial(run, ["color_perception"])
listener = partial(run, ["listener"])
belief_tracker = partial(run, ["belief_tracker"])
speaker = partial(run, ["speaker"])
composed = partial(run, DIALOGUE_NODES)
builtin_kitchen = partial(run, ["builtin_kitchen"])

if __name__ == "__main__":
    sys.exit(run(DIALOGUE_NODES if sys.argv[1] == "composed" else sys.argv[1:2]))
