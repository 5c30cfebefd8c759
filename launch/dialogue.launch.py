"""The four dialogue nodes, for a robot that brings its own camera, speech and skills."""

from pathlib import Path

from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch.conditions import IfCondition
from launch.substitutions import LaunchConfiguration, PathJoinSubstitution
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue
from launch_ros.substitutions import FindPackageShare

from launch import LaunchContext, LaunchDescription
from refdialog.ros.main import DIALOGUE_NODES
from refdialog.world.errors import RefdialogError

OVERRIDES = {
    "map_file": "A scene file with the camera's pose, the places, and things out of sight.",
    "tasks_file": "A file of the tasks that the partner may be doing.",
    "device": "Where the models run: auto, cpu or cuda.",
}
TOPICS = {
    "image": "The colour image topic.",
    "depth": "The depth image topic, registered to the colour image.",
    "camera_info": "The colour camera's calibration topic.",
    "detections": "A detector's vision_msgs/Detection2DArray topic.",
}
SWITCHES = {
    "use_sim_time": "Take the time from /clock.",
    "composed": "Run the four nodes in one process.",
}


def nodes(context: LaunchContext) -> list[Node]:
    def value(name: str) -> str:
        return LaunchConfiguration(name).perform(context)

    def is_on(name: str) -> bool:
        return IfCondition(value(name)).evaluate(context)

    # launch_ros only warns of a missing file, and the robot would run on the defaults.
    if not Path(value("params_file")).is_file():
        raise RefdialogError(f"There is no params_file {value('params_file')}.")
    overrides = {
        name: ParameterValue(LaunchConfiguration(name), value_type=str)
        for name in OVERRIDES
        if value(name)
    }
    if is_on("use_sim_time"):
        overrides["use_sim_time"] = True
    return [
        Node(
            package="refdialog",
            executable=executable,
            namespace=value("namespace") or None,
            parameters=[value("params_file"), *([overrides] if overrides else [])],
            remappings=[(topic, value(topic)) for topic in TOPICS],
            output="screen",
        )
        for executable in (["composed"] if is_on("composed") else DIALOGUE_NODES)
    ]


def generate_launch_description() -> LaunchDescription:
    defaults = PathJoinSubstitution([FindPackageShare("refdialog"), "config", "dialogue.yaml"])
    arguments = [
        ("namespace", "", "The namespace of every node and topic."),
        ("params_file", defaults, "The nodes' parameters."),
        *((name, "", f"{text} Overrides params_file.") for name, text in OVERRIDES.items()),
        *((name, name, text) for name, text in TOPICS.items()),
        *((name, "false", text) for name, text in SWITCHES.items()),
    ]
    return LaunchDescription(
        [
            *(
                DeclareLaunchArgument(name, default_value=default, description=text)
                for name, default, text in arguments
            ),
            OpaqueFunction(function=nodes),
        ]
    )
