"""The nodes as plain subprocesses, for where there is no `ros2 launch`."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ament_index_python import get_package_prefix

from refdialog.ros.graph import Graph, Parameters, Program
from refdialog.world.errors import RefdialogError

_TIME_TO_EXIT = 20.0  # seconds


class NodeProcesses:
    def __init__(self, namespace: str, parameters: Parameters) -> None:
        self._namespace, self._parameters = namespace, parameters
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, names: Sequence[str]) -> None:
        programs = [Program(name, self._parameters) for name in names]
        self.start_graph(Graph(self._namespace, programs, {}, {}))

    def start_graph(self, graph: Graph) -> None:
        for program in graph.programs:
            self.running[program.executable] = subprocess.Popen(
                command_line(program, graph),
                stdin=subprocess.DEVNULL,
                env=os.environ | graph.environment,
            )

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


def command_line(program: Program, graph: Graph) -> list[str]:
    path = Path(get_package_prefix(program.package), "lib", program.package, program.executable)
    command = [sys.executable] if program.package == "refdialog" else []
    command += [str(path), *program.arguments, "--ros-args"]
    for name, target in {"__ns": "/" + graph.namespace.strip("/"), **graph.remappings}.items():
        command += ["-r", f"{name}:={target}"]
    if program.params_file:
        command += ["--params-file", program.params_file]
    for name, value in program.parameters.items():
        # ROS reads the value as YAML, of which JSON is a part: a path stays text.
        command += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
    return command
