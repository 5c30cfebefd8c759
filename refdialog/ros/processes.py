"""The nodes as plain subprocesses, for where there is no `ros2 launch`."""

import json
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence

from refdialog.world.errors import RefdialogError

_TIME_TO_EXIT = 20.0  # seconds


class NodeProcesses:
    def __init__(self, namespace: str, parameters: Mapping[str, str | float]) -> None:
        self._arguments = ["--ros-args", "-r", f"__ns:={namespace}"]
        for name, value in parameters.items():
            # ROS reads the value as YAML, of which JSON is a part: a path stays text.
            self._arguments += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, names: Sequence[str]) -> None:
        for name in names:
            command = [sys.executable, "-m", "refdialog.ros.main", name, *self._arguments]
            self.running[name] = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def check(self) -> None:
        for name, process in self.running.items():
            if process.poll() is not None:
                raise RefdialogError(f"The {name} node exited with code {process.returncode}.")

    def stop(self, names: Sequence[str] | None = None) -> dict[str, int]:
        """Interrupt these nodes, or all of them, and give their exit codes."""
        stopping = {name: self.running.pop(name) for name in names or list(self.running)}
        for process in stopping.values():
            process.send_signal(signal.SIGINT)
        for process in stopping.values():
            try:
                process.wait(_TIME_TO_EXIT)
            except subprocess.TimeoutExpired:
                process.kill()
        return {name: process.wait() for name, process in stopping.items()}
