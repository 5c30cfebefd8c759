"""Which programs run, and how they are wired: for the launch files, the demo and the tests."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from ament_index_python import get_package_share_directory, get_packages_with_prefixes

from refdialog.ros.launch_arguments import ARGUMENTS, OVERRIDES, TOPICS
from refdialog.ros.main import DIALOGUE_NODES
from refdialog.sim.gazebo.server import has_display
from refdialog.sim.gazebo.world import labels
from refdialog.sim.scenario import Scenario
from refdialog.world.document import Entry
from refdialog.world.errors import RefdialogError, suggest

Parameters = Mapping[str, str | float | bool]

# A busy machine renders, and loads its models, slowly.
PATIENT = {"ready_timeout": 20.0, "scene_timeout": 30.0, "reply_timeout": 60.0}


@dataclass(frozen=True)
class Program:
    executable: str
    parameters: Parameters = field(default_factory=dict)
    arguments: tuple[str, ...] = ()
    package: str = "refdialog"
    params_file: str | None = None
    respawns: bool = False
    is_vital: bool = False  # when it ends, so does everything else


@dataclass(frozen=True)
class Graph:
    namespace: str
    programs: list[Program]
    remappings: dict[str, str]
    environment: dict[str, str]


def config(name: str) -> Path:
    return Path(get_package_share_directory("refdialog"), "config", name)


def graph(launch_file: str, given: Mapping[str, str], with_partner: bool = True) -> Graph:
    """The graph of dialogue.launch.py or of kitchen.launch.py, with these arguments."""
    values = {name: default for name, (default, _) in ARGUMENTS[launch_file].items()} | {**given}
    on = {
        name: Entry({"1": "true", "0": "false"}.get(values[name], values[name]), name).flag()
        for name, (default, _) in ARGUMENTS[launch_file].items()
        if default in ("true", "false")
    }
    headless = on["headless"] or not has_display()
    remappings = {topic: values[topic] for topic in TOPICS if values[topic] not in (topic, "")}
    if values["tf"] not in ("/tf", ""):
        remappings |= {"/tf": values["tf"], "/tf_static": f"{values['tf']}_static"}
    timing = {"use_sim_time": True} if on["use_sim_time"] else {}
    parameters: dict[str, str | float | bool] = {} if on["autostart"] else {"autostart": False}
    programs, environment = [], {}
    if launch_file == "kitchen" or values["scenario"]:
        scenario = Scenario.load(_scenario_file(values["scenario"] or "cake_batter"))
        parameters |= {"map_file": str(scenario.map_file), **PATIENT}
        parameters |= {"tasks_file": str(scenario.tasks_file)} if scenario.tasks_file else {}
        if launch_file == "kitchen":
            programs += _gazebo(scenario, headless)
            # Each kitchen keeps its own time, and its own Gazebo topics.
            remappings["/clock"] = "clock"
            environment = {"GZ_IP": "127.0.0.1", "GZ_PARTITION": f"refdialog_{uuid4().hex[:8]}"}
            environment = {name: os.environ.get(name, value) for name, value in environment.items()}
        else:
            setting = {"kitchen_file": str(scenario.kitchen_file), **vars(scenario.light)}
            programs.append(Program("builtin_kitchen", setting, is_vital=True))
        if values["scenario"] and with_partner:
            programs.append(Program("scenario_partner", arguments=(str(scenario.path),)))
    parameters |= timing | {name: values[name] for name in OVERRIDES if values[name]}
    params_file = Path(values["params_file"] or config("dialogue.yaml")).expanduser()
    if not params_file.is_file():  # launch_ros would only warn, and the robot run on the defaults
        raise RefdialogError(f"There is no params_file {params_file}.")
    programs += [
        Program(name, parameters, params_file=str(params_file), respawns=on["respawn"])
        for name in _dialogue_executables(values["nodes"], on["composed"])
    ]
    if on["rviz"] and not headless:
        programs.append(Program("rviz2", timing, ("-d", str(config("refdialog.rviz"))), "rviz2"))
    return Graph(values["namespace"], programs, remappings, environment)


def _scenario_file(name: str) -> Path:
    shipped = {path.stem: path for path in sorted(config("scenarios").glob("*.yaml"))}
    if not (path := shipped.get(name, Path(name).expanduser())).is_file():
        raise RefdialogError(f"There is no scenario {name!r}. {suggest(name, shipped)}")
    return path


def _dialogue_executables(nodes: str, composed: bool) -> list[str]:
    names = list(dict.fromkeys(filter(None, map(str.strip, nodes.lower().split(",")))))
    if names == ["none"]:
        return []
    if names == ["all"]:
        return ["composed"] if composed else list(DIALOGUE_NODES)
    if composed:
        raise RefdialogError("composed runs all four nodes, so it cannot go with nodes.")
    for name in names or [nodes]:
        if name not in DIALOGUE_NODES:
            raise RefdialogError(f"Unknown node {name!r}. {suggest(name, DIALOGUE_NODES)}")
    return names


def _gazebo(scenario: Scenario, headless: bool) -> list[Program]:
    labels(scenario.kitchen)  # which refuses too full a kitchen
    topics = {"config_file": str(config("bridge.yaml"))}
    bridge = Program("gazebo_relay", topics, is_vital=True)
    if "ros_gz_bridge" in get_packages_with_prefixes():
        bridge = Program("parameter_bridge", topics, package="ros_gz_bridge", is_vital=True)
    world = (str(scenario.path), *["--headless"] * headless)
    return [
        Program("gazebo_server", arguments=world, is_vital=True),
        bridge,
        Program("gazebo_robot", {"kitchen_file": str(scenario.kitchen_file)}, is_vital=True),
    ]
