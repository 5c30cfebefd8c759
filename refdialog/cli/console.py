"""The web console."""

import shlex
import signal
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from refdialog.cli.common import add_command, add_device, show
from refdialog.cli.talk import add_dialogue_options, load_scene_and_picture
from refdialog.ros.main import has_ros
from refdialog.world.errors import RefdialogError

if TYPE_CHECKING:
    from refdialog.console.app import Robot

_HOW_TO_INSTALL = 'The web console needs its extra: pip install ".[console]"'
_OFFLINE_OPTIONS = ["tasks", "max_error", "profile", "device"]


def add_commands(commands: Any) -> None:
    parser = add_command(commands, console)
    parser.add_argument(
        "scene", type=Path, nargs="?", help="a scene file or a picture; default: the running nodes"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on (default: %(default)s, which is this machine alone)",
    )
    parser.add_argument(
        "--port", type=int, default=8642, help="0 takes any free port (default: %(default)s)"
    )
    live = parser.add_argument_group("with the running nodes")
    live.add_argument("--namespace", default="/", help="theirs (default: %(default)s)")
    live.add_argument("--image", metavar="TOPIC", help="default: the one that perception reads")
    offline = parser.add_argument_group("with a scene file or a picture")
    add_dialogue_options(offline)
    add_device(offline)
    parser.set_defaults(default_of=parser.get_default)


def console(options: Namespace) -> None:
    """Watch the robot think, and talk to it, in a web browser."""
    if not _is_installed():
        raise RefdialogError(_HOW_TO_INSTALL)
    from refdialog.console.server import serving

    crashed = Event()
    running = _offline(options) if options.scene else _live(options, crashed)
    with (
        suppress(KeyboardInterrupt),
        running as robot,
        serving(robot, options.host, options.port) as address,
    ):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        show(f"The console is at {address} (Ctrl-C ends it)")
        while not crashed.is_set():
            time.sleep(0.25)


@contextmanager
def offering_console(namespace: str | None, kitchen_file: Path) -> Iterator[None]:
    """For a demo, whose nodes are in this namespace, or which has none."""
    if not _is_installed():
        show(_HOW_TO_INSTALL)
        yield
    elif namespace is None:
        file = shlex.quote(str(kitchen_file))
        show(f"To see it think in a browser: scripts/ros-env refdialog console {file}")
        yield
    else:
        from refdialog.console.server import serving
        from refdialog.ros.console_node import ConsoleNode
        from refdialog.ros.spinning import spinning

        node = ConsoleNode(namespace)
        with spinning([node]), serving(node) as address:
            show(f"Or watch and talk in a browser: {address}")
            yield


def _is_installed() -> bool:
    return all(map(find_spec, ("starlette", "uvicorn")))


def _offline(options: Namespace) -> "AbstractContextManager[Robot]":
    from refdialog.console.offline import OfflineRobot
    from refdialog.dialogue import Dialogue

    _refuse(options, ["namespace", "image"], "is for the running nodes, so name no file with it")
    settings = {name: getattr(options, name) for name in _OFFLINE_OPTIONS}
    scene, photograph = load_scene_and_picture(options.scene)
    return nullcontext(
        OfflineRobot(options.scene.name, scene, photograph, partial(Dialogue, **settings))
    )


def _live(options: Namespace, crashed: Event) -> "AbstractContextManager[Robot]":
    _refuse(options, _OFFLINE_OPTIONS, "is for a scene file or a picture; the nodes have their own")
    if not has_ros():
        raise RefdialogError(
            "rclpy or refdialog_interfaces is not installed, so there are no nodes to watch. "
            "Source your ROS workspace, or name a scene file or a picture."
        )
    from refdialog.ros.console_node import watching

    return watching(options.namespace, options.image, crashed)


def _refuse(options: Namespace, names: list[str], because: str) -> None:
    for name in names:
        if getattr(options, name) != options.default_of(name):
            raise RefdialogError(f"--{name.replace('_', '-')} {because}.")
