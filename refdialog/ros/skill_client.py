"""Sending one step at a time to the robot's `perform` server, without ever waiting on it."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from action_msgs.msg import GoalInfo, GoalStatus, GoalStatusArray
from action_msgs.srv import CancelGoal
from geometry_msgs.msg import PoseStamped, Vector3
from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.qos import qos_profile_action_status_default
from rclpy.task import Future
from std_msgs.msg import Header
from unique_identifier_msgs.msg import UUID

from refdialog.posg.runner import Fault, Report
from refdialog.ros.diagnostics import steady_clock
from refdialog.ros.dialogue_messages import step_fields
from refdialog.ros.parameters import Setting
from refdialog.ros.scene_messages import point_to_ros
from refdialog.world.actions import Action, Verb
from refdialog.world.scene import PARTNER, Place, Scene, Vec3
from refdialog_interfaces.action import Perform

_GetResult = Perform.Impl.GetResultService
_WATCH_PERIOD = 1.0  # seconds
_UNRESPONSIVE = "My skills aren't responding."
_RUNNING = (GoalStatus.STATUS_ACCEPTED, GoalStatus.STATUS_EXECUTING, GoalStatus.STATUS_CANCELING)
_OVER = (CancelGoal.Response.ERROR_UNKNOWN_GOAL_ID, CancelGoal.Response.ERROR_GOAL_TERMINATED)


def pose_at(position: Vec3 | None, header: Header) -> PoseStamped:
    """An unknown position has no frame, and one in no frame is only a guess."""
    pose = PoseStamped()
    if position and header.frame_id:
        pose.header, pose.pose.position = header, point_to_ros(position)
    return pose


def goal_for(step: Action, scene: Scene, header: Header) -> Perform.Goal:
    """The step, with the latest pose and size of what it concerns."""
    places = {place.id: place for place in (*scene.places, Place(PARTNER, scene.partner))}
    name = (step.place if step.verb is Verb.PUTDOWN else step.target) or ""
    subject = scene.by_id.get(name) if step.verb is Verb.PICKUP else places.get(name)
    return Perform.Goal(
        **step_fields(step),
        pose=pose_at(step.position or (subject.position if subject else None), header),
        size=point_to_ros(subject.size if subject else None, Vector3),
    )


@dataclass
class _Attempt:
    step: Action
    goal_id: bytes
    sent_at: float
    servers: set[bytes]
    is_accepted: bool = False
    cancelled_at: float | None = None
    fault: Fault | None = None  # why we gave it up


class SkillClient:
    """A goal's id marks it as this node's. One that is found running unwatched, since a tracker
    died or gave it up, is cancelled, and nothing new is sent until it has ended.

    `describe` gives a step's goal, and a label by which a later tracker can ask how it ended.
    `on_late_success` is told of a step that was reported as failed, and has succeeded after all.
    """

    def __init__(
        self,
        node: Node,
        describe: Callable[[Action], tuple[Perform.Goal, str]],
        on_change: Callable[[], None],
        on_late_success: Callable[[Action], None],
    ) -> None:
        self._node, self._describe, self._on_change = node, describe, on_change
        self._on_late_success = on_late_success
        self._step_timeout = Setting(
            node, "step_timeout", 120.0, "Seconds after which a goal is cancelled.", live=True
        )
        self._answer_timeout = Setting(
            node,
            "answer_timeout",
            10.0,
            "Seconds for the perform server to accept a goal, or to end a cancelled one.",
            live=True,
        )
        self._name = node.resolve_topic_name("perform")  # Jazzy does not remap actions by itself
        self._mark = _digest(node.get_fully_qualified_name())
        self._attempt: _Attempt | None = None
        self._given_up: _Attempt | None = None
        self._report: Report | None = None
        self._statuses: dict[bytes, int] = {}
        self._unanswered: set[bytes] = set()  # given up, but a server that wakes may yet start them
        self._client = ActionClient(node, Perform, self._name)
        self._canceller = node.create_client(CancelGoal, f"{self._name}/_action/cancel_goal")
        self._result_client = node.create_client(_GetResult, f"{self._name}/_action/get_result")
        self._results: dict[bytes, Future] = {}  # of an earlier tracker's goals
        self._status_topic = f"{self._name}/_action/status"
        node.create_subscription(
            GoalStatusArray, self._status_topic, self._on_status, qos_profile_action_status_default
        )
        self._cancelling: dict[bytes, Future] = {}
        node.create_timer(_WATCH_PERIOD, self._watch, clock=steady_clock())

    @property
    def is_at_rest(self) -> bool:
        return self._attempt is None and not self._strays()

    @property
    def server_count(self) -> int:
        return len(self._servers())

    def has_succeeded(self, label: str) -> bool | None:
        """How the goal with this label ended. None if that is not known yet."""
        prefix = self._mark + _digest(label)
        statuses = {name: s for name, s in self._statuses.items() if name.startswith(prefix)}
        if not statuses or any(status in _RUNNING for status in statuses.values()):
            return None
        if GoalStatus.STATUS_SUCCEEDED in statuses.values():
            return True
        # One that was cancelled too late has had its effect, which only its result shows.
        successes = [self._reported_success(name) for name in statuses]
        return None if None in successes else any(successes)

    def hindrance(self) -> Fault | None:
        if not self._client.server_is_ready():
            return Fault(f"nothing serves the action {self._name}", _UNRESPONSIVE)
        if not self.is_at_rest:
            return Fault("the perform server has not ended a cancelled goal", _UNRESPONSIVE)
        return None

    def start(self, plan: Sequence[Action], now: float) -> None:
        goal, label = self._describe(plan[0])
        goal_id = self._mark + _digest(label) + secrets.token_bytes(4)
        self._attempt = attempt = _Attempt(plan[0], goal_id, now, self._servers())
        self._report = self._given_up = None
        response = self._client.send_goal_async(goal, goal_uuid=UUID(uuid=list(goal_id)))
        response.add_done_callback(lambda future: self._on_response(attempt, future))

    def cancel(self, now: float) -> None:
        if (attempt := self._attempt) and attempt.cancelled_at is None:
            attempt.cancelled_at = now
            self._cancel_unwanted()

    def take_report(self, now: float) -> Report | None:
        if attempt := self._attempt:
            since = attempt.cancelled_at if attempt.is_accepted else attempt.sent_at
            if since is not None and now - since > self._answer_timeout.value:
                what = "end the cancelled goal" if attempt.is_accepted else "answer the goal"
                self._end(attempt, Fault(f"the perform server did not {what}", _UNRESPONSIVE))
                self._given_up = attempt
                if not attempt.is_accepted:
                    self._unanswered.add(attempt.goal_id)
                self._cancel_unwanted()
            elif attempt.cancelled_at is None and now - attempt.sent_at > self._step_timeout.value:
                attempt.fault = Fault("it outlasted step_timeout", "That's taking too long.")
                self.cancel(now)
        report, self._report = self._report, None
        return report

    def _reported_success(self, goal_id: bytes) -> bool | None:
        """Asks the server once for an ended goal's result. None until that has come."""
        if goal_id not in self._results and self._result_client.service_is_ready():
            request = _GetResult.Request(goal_id=UUID(uuid=list(goal_id)))
            self._results[goal_id] = self._result_client.call_async(request)
        answer = self._results.get(goal_id)
        return answer.result().result.success if answer and answer.done() else None

    def _on_response(self, attempt: _Attempt, future: Future) -> None:
        if (handle := future.result()).accepted:
            attempt.is_accepted = True
            handle.get_result_async().add_done_callback(lambda done: self._on_result(attempt, done))
            self._cancel_unwanted()  # "stop" may have come before the goal was accepted
        else:
            self._end(attempt, Fault("the perform server rejected the goal"))
            self._on_change()

    def _on_result(self, attempt: _Attempt, future: Future) -> None:
        result = future.result().result
        fault = attempt.fault or Fault(result.message or "no reason was given")
        fault = replace(fault, gripper_is_empty=result.gripper_empty)
        self._forget(attempt.goal_id)
        self._end(attempt, None if result.success else fault)
        if result.success:
            self._note_success(attempt)
        self._on_change()

    def _note_success(self, attempt: _Attempt) -> None:
        if attempt is self._given_up:
            self._given_up = None
            self._on_late_success(attempt.step)

    def _end(self, attempt: _Attempt, fault: Fault | None) -> None:
        if attempt is self._attempt:
            self._attempt, self._report = None, Report(fault=fault)

    def _on_status(self, report: GoalStatusArray) -> None:
        statuses = {bytes(goal.goal_info.goal_id.uuid): goal.status for goal in report.status_list}
        self._statuses = {name: s for name, s in statuses.items() if name.startswith(self._mark)}
        self._unanswered -= self._statuses.keys()
        # This may come ahead of the result, and lets the next step start.
        if (late := self._given_up) and statuses.get(late.goal_id) == GoalStatus.STATUS_SUCCEEDED:
            self._note_success(late)
        self._cancel_unwanted()

    def _watch(self) -> None:
        """A server that has gone takes its goals with it, and so does one that has restarted."""
        servers, attempt = self._servers(), self._attempt
        if not servers:
            self._statuses, self._unanswered = {}, set()
        if attempt and attempt.servers and (not servers or servers - attempt.servers):
            self._end(attempt, Fault("the perform server has gone", _UNRESPONSIVE))
            self._given_up = attempt  # it may only be out of reach
        for request in self._cancelling.values():
            self._canceller.remove_pending_request(request)
        self._cancelling = {}
        self._cancel_unwanted()

    def _cancel_unwanted(self) -> None:
        unwanted, attempt = self._strays(), self._attempt
        # The status may show a goal whose acceptance has been lost on the way.
        is_running = attempt and (attempt.is_accepted or attempt.goal_id in self._statuses)
        if attempt and is_running and attempt.cancelled_at is not None:
            unwanted.add(attempt.goal_id)
        for goal_id in unwanted - self._cancelling.keys():
            self._send_cancel(goal_id)

    def _send_cancel(self, goal_id: bytes) -> None:
        def on_response(future: Future) -> None:
            if future.result().return_code in _OVER:
                self._forget(goal_id)

        request = CancelGoal.Request(goal_info=GoalInfo(goal_id=UUID(uuid=list(goal_id))))
        self._cancelling[goal_id] = self._canceller.call_async(request)
        self._cancelling[goal_id].add_done_callback(on_response)

    def _forget(self, goal_id: bytes) -> None:
        """It is over, though its last status may still be on its way."""
        self._unanswered.discard(goal_id)
        if self._statuses.get(goal_id) in _RUNNING:
            del self._statuses[goal_id]

    def _strays(self) -> set[bytes]:
        running = {name for name, status in self._statuses.items() if status in _RUNNING}
        return (running | self._unanswered) - {self._attempt.goal_id if self._attempt else b""}

    def _servers(self) -> set[bytes]:
        publishers = self._node.get_publishers_info_by_topic(self._status_topic)
        return {bytes(publisher.endpoint_gid) for publisher in publishers}


def _digest(text: str) -> bytes:
    return hashlib.blake2s(text.encode(), digest_size=6).digest()
