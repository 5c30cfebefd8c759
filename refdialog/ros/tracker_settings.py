"""The parameters of the `belief_tracker` node. Its adapters and skill client declare their own."""

from rclpy.node import Node

from refdialog.posg.echo import TIME_TO_TRANSCRIBE
from refdialog.posg.reward import ErrorBudget
from refdialog.ros.parameters import Setting
from refdialog.world.actions import Verb

_VERBS = [str(verb) for verb in Verb if verb is not Verb.STOP]


class TrackerSettings:
    def __init__(self, node: Node) -> None:
        self.tasks_file = Setting(node, "tasks_file", "", "The partner's tasks. Empty: none.")
        self.profile_file = Setting(
            node, "profile_file", "", "Where to keep the partner's words. Empty: nothing is saved."
        )
        self.actions_out = Setting(
            node,
            "actions_out",
            "perform",
            "What the robot is sent.",
            choices=["perform", "intents"],
        )
        self.max_error = Setting(
            node,
            "max_error",
            0.02,
            "The acceptable rate of wrong objects, below 1.",
            check=ErrorBudget,
            live=True,
        )
        self.verbs = Setting(
            node,
            "verbs",
            _VERBS,
            "What this robot can do. It asks the partner for the rest.",
            choices=[*map(str, Verb)],
            live=True,
        )
        self.drop_echoes = Setting(
            node,
            "drop_echoes",
            True,
            "Ignore the robot's own words when they come back.",
            live=True,
        )
        self.echo_timeout = Setting(
            node,
            "echo_timeout",
            TIME_TO_TRANSCRIBE,
            "Seconds after the robot falls silent that its words may still come back.",
            live=True,
        )
        self.ready_timeout = Setting(
            node,
            "ready_timeout",
            3.0,
            "Seconds that a step waits for its server, a fresh scene, and the object to pick up.",
            live=True,
        )
        self.scene_timeout = Setting(
            node,
            "scene_timeout",
            2.0,
            "Seconds after the last image that the scene is too old to act on. 0: never.",
            within=(0, 86400),
            live=True,
        )
        self.reply_timeout = Setting(
            node,
            "reply_timeout",
            10.0,
            "Seconds for the listener or the speaker to answer, before the robot asks again.",
            live=True,
        )
