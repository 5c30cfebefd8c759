"""Sending one step at a time to the robot's `perform` server, without ever waiting on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from geometry_msgs.msg import Vector3
from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import Header

from refdialog.ros.dialogue_messages import step_fields
from refdialog.ros.scene_messages import point_to_ros
from refdialog.world.actions import Action, Verb
from refdialog.world.scene import PARTNER, Place, Scene
from refdialog_interfaces.action import Perform

_TIME_TO_CANCEL = 10.0  # seconds


def goal_for(step: Action, scene: Scene, header: Header) -> Perform.Goal:
    """The step, with the latest pose and size of what it concerns."""
    goal = Perform.Goal(**step_fields(step))
    places = {place.id: place for place in (*scene.places, Place(PARTNER, scene.partner))}
    name = (step.place if step.verb is Verb.PUTDOWN else step.target) or ""
    subject = scene.by_id.get(name) if step.verb is Verb.PICKUP else places.get(name)
    if position := step.position or (subject and subject.position):
        goal.pose.header, goal.pose.pose.position = header, point_to_ros(position)
    goal.size = point_to_ros(subject.size if subject else None, Vector3)
    return goal


@dataclass
class _Attempt:
    deadline: float
    handle: Any = None
    cancelling: bool = False


class SkillClient:
    """Calls `on_end` once for each goal: with None if it succeeded, and otherwise with why not."""

    def __init__(self, node: Node, timeout: float, on_end: Callable[[str | None], None]) -> None:
        self._client = ActionClient(node, Perform, "perform")
        self._timeout = timeout
        self._on_end = on_end
        self._attempt: _Attempt | None = None

    @property
    def busy(self) -> bool:
        return self._attempt is not None

    @property
    def has_server(self) -> bool:
        return bool(self._client.server_is_ready())

    def send(self, goal: Perform.Goal, now: float) -> None:
        self._attempt = attempt = _Attempt(now + self._timeout)
        response = self._client.send_goal_async(goal)
        response.add_done_callback(lambda future: self._on_response(attempt, future))

    def cancel(self, now: float) -> None:
        if (attempt := self._attempt) and not attempt.cancelling:
            attempt.cancelling, attempt.deadline = True, now + _TIME_TO_CANCEL
            if attempt.handle:
                attempt.handle.cancel_goal_async()

    def check_deadline(self, now: float) -> None:
        if (attempt := self._attempt) and now > attempt.deadline:
            if attempt.cancelling:
                self._end(
                    attempt, "the perform server answered neither the goal nor its cancelling"
                )
            else:
                self.cancel(now)

    def _on_response(self, attempt: _Attempt, future: Future) -> None:
        handle = future.result()
        if not handle.accepted:
            self._end(attempt, "the perform server rejected the goal")
            return
        attempt.handle = handle
        if attempt.cancelling:  # "stop" came before the goal was accepted
            handle.cancel_goal_async()
        handle.get_result_async().add_done_callback(lambda done: self._on_result(attempt, done))

    def _on_result(self, attempt: _Attempt, future: Future) -> None:
        result = future.result().result
        self._end(attempt, None if result.success else result.message or "no reason was given")

    def _end(self, attempt: _Attempt, failure: str | None) -> None:
        if attempt is self._attempt:
            self._attempt = None
            self._on_end(failure)
