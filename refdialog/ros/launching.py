"""A graph as a description for `ros2 launch`."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.substitutions import LaunchConfiguration, TextSubstitution
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from launch import LaunchContext, LaunchDescription
from refdialog.ros.graph import Graph, Program, graph
from refdialog.ros.launch_arguments import ARGUMENTS
from refdialog.ros.main import BAD_CONFIGURATION

_RESPAWN_DELAY = 1.0  # seconds
_MOST_RESPAWNS = 20


def description(launch_file: str) -> LaunchDescription:
    declarations = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in ARGUMENTS[launch_file].items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=_nodes, args=[launch_file])])


def _nodes(context: LaunchContext, launch_file: str) -> list[Node]:
    given = {name: LaunchConfiguration(name).perform(context) for name in ARGUMENTS[launch_file]}
    whole = graph(launch_file, given)
    return [_node(program, whole) for program in whole.programs]


def _node(program: Program, whole: Graph) -> Node:
    parameters: list[str | Mapping[str, Any]] = [program.params_file] if program.params_file else []
    if program.parameters:
        parameters.append({name: _value(value) for name, value in program.parameters.items()})
    return Node(
        package=program.package,
        executable=program.executable,
        namespace=whole.namespace or None,
        arguments=list(program.arguments),
        parameters=parameters,
        remappings=list(whole.remappings.items()),
        additional_env=whole.environment,
        respawn=program.respawns,
        respawn_delay=_RESPAWN_DELAY,
        respawn_max_retries=_MOST_RESPAWNS,
        on_exit=partial(_on_exit, program),
        output="screen",
    )


def _value(value: object) -> object:
    """launch_ros would otherwise read text as YAML."""
    if isinstance(value, str):
        return ParameterValue(TextSubstitution(text=value), value_type=str)
    return value


def _on_exit(program: Program, event: Any, context: LaunchContext) -> list[Shutdown]:
    is_fatal = program.is_vital or event.returncode == BAD_CONFIGURATION
    reason = f"{program.executable} exited with code {event.returncode}"
    return [Shutdown(reason=reason)] if is_fatal and not context.is_shutdown else []
