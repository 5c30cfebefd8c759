"""The robot's lines: always on `speech`, and to a synthesiser's action if one is chosen."""

import re
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import Bool, String

from refdialog.ros import qos
from refdialog.ros.adapters import interface
from refdialog.ros.parameters import Setting, check_ros_name

# Each action's type and usual name.
_ACTIONS = {
    "say": ("communication_skills/action/Say", "skill/say"),
    "tts": ("audio_common_msgs/action/TTS", "say"),
}
_NORMAL_PRIORITY = 128
_MOST_WAITING = 3
_STALE_AFTER = 10.0  # seconds; a line is not said later than this
_SECONDS_A_WORD = 1.0  # at the very most
_NOT_SPOKEN = re.compile(r"[^\w ,.?!:\N{RIGHT SINGLE QUOTATION MARK}-]")


def plain_speech(text: str) -> str:
    """`Say` obeys markup, and audio_common pastes its text between quotes in a shell command."""
    return _NOT_SPOKEN.sub(" ", text.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}")).lstrip(" -")


@dataclass
class _Line:
    text: str
    deadline: float
    handle: Any = None
    is_cut_short: bool = False


class SpeechOut:
    """`on_talking` is told when the voice begins and ends, and with which line, if known."""

    def __init__(self, node: Node, on_talking: Callable[[bool, str], None]) -> None:
        self._node, self._on_talking = node, on_talking
        self._choice = Setting(
            node, "speech_out", "topic", "How the robot speaks.", choices=["topic", *_ACTIONS]
        )
        self._name = Setting(
            node,
            "speech_out_name",
            "",
            "The synthesiser's action. Empty: the usual one.",
            check=check_ros_name,
        )

    def configure(self) -> None:
        self._kind: Any = None
        if self._choice.value in _ACTIONS:
            kind, usual = _ACTIONS[self._choice.value]
            self._kind = interface(kind, self._choice)
            self._action = self._node.resolve_topic_name(self._name.value or usual)

    def activate(self) -> None:
        self._speech = self._node.create_publisher(String, "speech", qos.EVENTS)
        self._node.create_subscription(
            Bool, "robot_speaking", lambda flag: self._on_talking(flag.data, ""), qos.EVENTS
        )
        self._client: Any = self._kind and ActionClient(self._node, self._kind, self._action)
        self._waiting: deque[_Line] = deque(maxlen=_MOST_WAITING)
        self._current: _Line | None = None

    @property
    def is_heard(self) -> bool:
        if self._client:
            return bool(self._client.server_is_ready())
        return bool(self._speech.get_subscription_count())

    def trouble(self) -> str:
        is_missing = self._client and not self._client.server_is_ready()
        return f"Nothing serves the speech action {self._action}." if is_missing else ""

    def say(self, text: str) -> None:
        self._speech.publish(String(data=text))
        if self._client:
            self._waiting.append(_Line(text, time.monotonic() + _STALE_AFTER))
            self.carry_on()

    def hush(self) -> None:
        self._waiting.clear()
        if (line := self._current) and not line.is_cut_short:
            line.is_cut_short = True
            if line.handle:
                line.handle.cancel_goal_async()

    def carry_on(self) -> None:
        """One line at a time, since a synthesiser may drop a line for the next."""
        now = time.monotonic()
        if self._current and now > self._current.deadline:
            self._end(self._current)
        while self._waiting and self._waiting[0].deadline < now:
            self._waiting.popleft()
        if self._waiting and self._current is None and self._client.server_is_ready():
            self._current = line = self._waiting.popleft()
            line.deadline = now + _STALE_AFTER + _SECONDS_A_WORD * len(line.text.split())
            response = self._client.send_goal_async(self._goal(plain_speech(line.text)))
            response.add_done_callback(lambda future: self._on_response(line, future))

    def _goal(self, text: str) -> Any:
        if self._choice.value == "tts":
            return self._kind.Goal(text=text)
        goal = self._kind.Goal(input=text)
        goal.meta.caller = self._node.get_fully_qualified_name()
        goal.meta.priority = _NORMAL_PRIORITY  # left at 0, it would give way to anything
        return goal

    def _on_response(self, line: _Line, future: Future) -> None:
        if not (self._node.is_active and line is self._current):
            return
        if not (handle := future.result()).accepted:
            self._end(line)
            return
        line.handle = handle
        self._on_talking(True, line.text)
        if line.is_cut_short:
            handle.cancel_goal_async()
        handle.get_result_async().add_done_callback(lambda _: self._end(line))

    def _end(self, line: _Line) -> None:
        if self._node.is_active and line is self._current:
            self._current = None
            self._on_talking(False, "")
            self.carry_on()
