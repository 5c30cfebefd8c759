"""The `resolve_reference` action: words in, dialogue as needed, and an object and its pose out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.node import Node
from std_msgs.msg import Header

from refdialog.posg.query import Outcome, Query
from refdialog.posg.runner import BLIND
from refdialog.posg.tracker import BeliefTracker
from refdialog.ros.dialogue_messages import weights_to_ros
from refdialog.ros.scene_messages import object_to_ros
from refdialog.ros.skill_client import pose_at
from refdialog.world.errors import RefdialogError
from refdialog_interfaces.action import ResolveReference

_Result = ResolveReference.Result
_RESULTS_KEPT = 60  # seconds
_MESSAGES = {
    Outcome.NOT_FOUND: "Nothing in the scene fits.",
    Outcome.UNCLEAR: "The partner's answers did not single out an object.",
    Outcome.NO_ANSWER: "The partner did not answer.",
    Outcome.CALLED_OFF: "The request was called off.",
}


@dataclass
class _Goal:
    handle: Any
    query: Query
    since: float | None = None  # when it began to wait for a fresh scene
    footing: object = None  # what its answer then rested on
    feedback: Any = None


class Resolver:
    """A goal is executed only once its result is known, so nothing waits inside a callback.

    The server outlasts deactivation, to deliver the last result. Until `open` it rejects goals.
    """

    def __init__(self, node: Node, on_change: Callable[[], None]) -> None:
        self._on_change, self._is_open = on_change, False
        self._goal: _Goal | None = None
        self._results_owed = 0
        ActionServer(
            node,
            ResolveReference,
            node.resolve_topic_name("resolve_reference"),
            execute_callback=lambda _: _Result(),
            goal_callback=lambda _: GoalResponse.ACCEPT if self._is_open else GoalResponse.REJECT,
            handle_accepted_callback=self._on_goal,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            result_timeout=_RESULTS_KEPT,
        )

    @property
    def is_at_rest(self) -> bool:
        return self._goal is None and not self._results_owed

    def carry_on(self, now: float, can_see: bool, patience: float, header: Header) -> None:
        if (goal := self._goal) is None:
            return
        outcome = goal.query.outcome
        footing = self._tracker.ids_hold_from, self._tracker.body.halts
        if goal.handle.is_cancel_requested or goal.footing not in (None, footing):
            self._call_off()
        elif outcome is None:
            self._give_feedback(goal)
        elif outcome is not Outcome.RESOLVED:
            self._end(_failure(outcome))
        elif can_see:
            self._end(self._found(goal.query, header))
        elif goal.since is None:
            goal.since, goal.footing = now, footing
        elif now - goal.since >= patience:
            self._end(_Result(outcome=_Result.FAILED, message=f"{BLIND.cause.capitalize()}."))

    def open(self, tracker: BeliefTracker) -> None:
        self._tracker, self._is_open = tracker, True

    def close(self) -> None:
        self._is_open = False
        self._call_off()

    def _call_off(self) -> None:
        if self._goal:
            self._tracker.withdraw()
            self._end(_failure(Outcome.CALLED_OFF))

    def _on_goal(self, handle: Any) -> None:
        try:
            query = self._tracker.resolve(handle.request.text)
        except RefdialogError as error:
            self._reply(handle, _Result(outcome=_Result.FAILED, message=str(error)))
            return
        self._end(_failure(Outcome.CALLED_OFF))
        self._goal = _Goal(handle, query)
        self._on_change()

    def _give_feedback(self, goal: _Goal) -> None:
        if not goal.query.is_read:
            return
        belief = self._tracker.belief()
        feedback = ResolveReference.Feedback(
            question=belief.question.text if belief.question else "",
            probabilities=weights_to_ros(belief.referents),
            absent=belief.absent,
        )
        if feedback != goal.feedback:
            goal.feedback = feedback
            goal.handle.publish_feedback(feedback)

    def _found(self, query: Query, header: Header) -> Any:
        known = self._tracker.world.scene.by_id
        if not known.keys() >= set(query.referents):
            return _failure(Outcome.NOT_FOUND)
        first = known[query.referents[0]]
        return _Result(
            success=True,
            outcome=_Result.RESOLVED,
            id=first.id,
            probability=query.probability,
            pose=pose_at(first.position, header),
            objects=[object_to_ros(known[name]) for name in query.referents],
        )

    def _end(self, result: Any) -> None:
        if self._goal:
            self._reply(self._goal.handle, result)
        self._goal = None

    def _reply(self, handle: Any, result: Any) -> None:
        def conclude(_: Any) -> Any:
            self._results_owed -= 1
            if handle.is_cancel_requested:
                handle.canceled()
                return _failure(Outcome.CALLED_OFF)
            (handle.succeed if result.success else handle.abort)()
            return result

        self._results_owed += 1
        handle.execute(conclude)


def _failure(outcome: Outcome) -> Any:
    return _Result(outcome=str(outcome), message=_MESSAGES[outcome])
