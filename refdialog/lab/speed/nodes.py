"""The running nodes, through their topics, services and actions, beside a bare relay."""

import os
import subprocess
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from uuid import uuid4

from refdialog.lab.evaluation.table import Table
from refdialog.lab.speed import usage, workload
from refdialog.lab.speed.timing import Stopwatch, Timing, table
from refdialog.ros.graph import PATIENT, Graph, Parameters, Program
from refdialog.ros.main import DIALOGUE_NODES
from refdialog.ros.processes import NodeProcesses
from refdialog.ros.timing import relay
from refdialog.ros.timing.probe import Probe, probing
from refdialog.sim.random_kitchen import ROOM, random_kitchen
from refdialog.world.scene import Scene

REPLY, RELAY = "utterance to reply", "the same hops, by a bare relay"

_IN_VIEW = 20  # objects; a larger scene comes from the map, with no camera
_FRAMES_TO_SETTLE = 5
_BREATH = 0.05  # seconds between calls, so that each finds the nodes asleep, as speech does
_LONGER_THAN_A_STUTTER = 1.1  # the same words any sooner would count once
_IDLE = 5.0


@dataclass(frozen=True)
class Setup:
    objects: int
    scenes: int
    composed: bool = False
    requests: int = 20  # in each scene, each for another object


SETUPS = {
    "20 objects": Setup(20, scenes=12),
    "20, composed": Setup(20, scenes=6, composed=True),
    "2,000 objects": Setup(2000, scenes=2),
}


@dataclass(frozen=True)
class Run:
    timings: dict[str, Timing]
    megabytes: float
    idle_cpu: float  # of one core, with no camera and no talk


@dataclass(frozen=True)
class Figures:
    runs: dict[str, Run]


def measure(data: Path, setups: Mapping[str, Setup] = SETUPS, seed: str = workload.SEED) -> Figures:
    """It reads no data, and stays on this machine."""
    os.environ |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_STATIC_PEERS": ""}
    return Figures({name: _run(setup, Random(seed)) for name, setup in setups.items()})


def tables(figures: Figures) -> list[Table]:
    columns = {
        name: {**run.timings, "memory, MB": round(run.megabytes), "idle CPU": f"{run.idle_cpu:.1%}"}
        for name, run in figures.runs.items()
    }
    return [table("The nodes", columns)]


def _run(setup: Setup, rng: Random) -> Run:
    namespace, watch = f"/bench_{uuid4().hex[:8]}", Stopwatch()
    nodes = ["composed"] if setup.composed else list(DIALOGUE_NODES)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        processes = NodeProcesses(namespace, {})
        stack.callback(processes.stop)
        for name in relay.ROUTES:
            stack.callback(
                stack.enter_context(subprocess.Popen(relay.command(name, namespace))).kill
            )
        probe = stack.enter_context(probing(namespace, processes.check))
        for _ in range(setup.scenes):
            # Perception, the first, starts again so that it remembers nothing of the last scene.
            programs = _programs(nodes[:1] if processes.running else nodes, setup, rng, folder)
            if processes.running:
                processes.stop([program.executable for program in programs])
            processes.start_graph(Graph(namespace, programs, {}, {}))
            scene = probe.next_scene(_FRAMES_TO_SETTLE * (setup.objects <= _IN_VIEW))
            probe.connect()
            probe.pause(1)
            _talk(probe, scene, setup.requests, rng, watch)
        if probe.image_delays:
            watch.seconds["image to scene"] = probe.image_delays
        processes.stop(["builtin_kitchen"])
        pids = [processes.running[name].pid for name in nodes]
        return Run(watch.timings(), sum(map(usage.megabytes, pids)), _idle_cpu(probe, pids))


def _programs(nodes: list[str], setup: Setup, rng: Random, folder: Path) -> list[Program]:
    """The robot takes so long over a step that nothing moves."""
    if has_camera := setup.objects <= _IN_VIEW:
        truth = random_kitchen(rng, setup.objects, gap=0.02)
        known = ROOM.with_objects([t for t in truth.objects if t.place in ROOM.closed_places])
    else:
        truth, known = ROOM, workload.crowded_kitchen(rng, setup.objects)
    map_file = workload.save(known, folder / "map.yaml")
    kitchen_file = workload.save(truth, folder / "truth.yaml")
    settings: Parameters = {"map_file": str(map_file), **PATIENT}
    robot: Parameters = {"kitchen_file": str(kitchen_file), "step_duration": 9e9}
    unplugged = () if has_camera else ("--ros-args", "-r", "image:=unused", "--")
    return [*(Program(n, settings) for n in nodes), Program("builtin_kitchen", robot, unplugged)]


def _talk(probe: Probe, scene: Scene, requests: int, rng: Random, watch: Stopwatch) -> None:
    def timed(name: str, call: Callable[..., object], *arguments: str, **fields: str) -> object:
        probe.pause(_BREATH)
        return watch(name, partial(call, *arguments, **fields))

    things, said = [t for t in scene.objects if t.position and t.color and t.size], ""
    scene = replace(scene, objects=tuple(things))
    targets = rng.sample(things, min(requests, len(things)))
    for target, other in zip(targets, rng.sample(things, len(targets)), strict=True):
        for line in workload.exchange(target, scene, rng, lambda: probe.question):
            probe.pause(_LONGER_THAN_A_STUTTER * (line == said))
            if not timed(REPLY, probe.say, said := line):
                watch.seconds[REPLY].pop()  # with nothing said, it made one hop fewer
            timed(RELAY, probe.relay, line)
        timed("stop", probe.call, "stop")
        timed("ground", probe.call, "ground", text=workload.phrase(target, scene, rng))
        timed("describe", probe.call, "describe", id=other.id)
        timed("resolve_reference", probe.resolve, workload.phrase(target, scene, rng))
        probe.call("stop")


def _idle_cpu(probe: Probe, pids: list[int]) -> float:
    probe.pause(1)
    before = sum(map(usage.cpu_seconds, pids))
    probe.pause(_IDLE)
    return (sum(map(usage.cpu_seconds, pids)) - before) / _IDLE
