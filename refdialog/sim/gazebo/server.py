"""Running Gazebo on a generated world."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from refdialog.sim.gazebo.world import write_world
from refdialog.sim.light import Light
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Scene

HOW_TO_INSTALL = (
    "Run `make gazebo`, or install your ROS distribution's ros_gz: "
    "`sudo apt install ros-$ROS_DISTRO-ros-gz`."
)
_TIME_TO_EXIT = 2.0  # seconds, so that both are gone before `ros2 launch` loses patience
_POLL_PERIOD = 0.2
_LOG_LINES_SHOWN = 15


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def serve(kitchen: Scene, light: Light, headless: bool, is_stopped: Callable[[], bool]) -> None:
    """Until it is stopped, or the window is closed."""
    if not shutil.which("gz"):
        raise RefdialogError(f"There is no `gz` on the PATH. {HOW_TO_INSTALL}")
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="refdialog_")))
        world = str(write_world(kitchen, light, folder))
        commands = {"server": ["-s", "-r", *["--headless-rendering"] * headless, world]}
        if not headless:
            commands["window"] = ["-g"]
        running = {}
        for name, arguments in commands.items():
            running[name] = subprocess.Popen(
                ["gz", "sim", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=cleanup.enter_context((folder / f"{name}.log").open("w")),
                stderr=subprocess.STDOUT,
                start_new_session=True,  # `gz` is a script with children of its own
            )
            cleanup.callback(_end, running[name])
        while not is_stopped():
            for name, process in running.items():
                if (code := process.poll()) == 0 and name == "window":
                    return
                if code is not None:
                    log = (folder / f"{name}.log").read_text(errors="replace").splitlines()
                    ending = "\n".join(log[-_LOG_LINES_SHOWN:])
                    raise RefdialogError(f"Gazebo's {name} exited with code {code}:\n{ending}")
            time.sleep(_POLL_PERIOD)


def _end(process: subprocess.Popen[bytes]) -> None:
    for number in (signal.SIGINT, signal.SIGKILL):
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, number)
            process.wait(_TIME_TO_EXIT)
