"""A `perform` server. Both simulated robots use it, and it is the one to copy for your own.

It knows nothing of any robot: `Skills` does the work, a little at a time, and this runs it as an
action with feedback and cancellation. It never blocks, so the node's other callbacks go on.
"""

from collections.abc import Callable
from dataclasses import replace

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.node import Node
from rclpy.task import Future

from refdialog.ros.diagnostics import steady_clock
from refdialog.ros.dialogue_messages import step_from_ros
from refdialog.ros.scene_messages import point_from_ros
from refdialog.sim.skills import EmptyGripperError, Progress, SkillError, Skills
from refdialog.world.actions import Action
from refdialog.world.errors import RefdialogError
from refdialog_interfaces.action import Perform

_TICK = 0.025  # seconds


class PerformServer:
    def __init__(self, node: Node, skills: Skills, on_done: Callable[[Action], None]) -> None:
        self._node, self._skills, self._on_done = node, skills, on_done
        self._is_busy, self._clock = False, steady_clock()
        self._server = ActionServer(
            node,
            Perform,
            "perform",
            self._perform,
            goal_callback=self._admit,
            handle_accepted_callback=self._begin,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )

    def destroy(self) -> None:
        self._server.destroy()

    def _admit(self, _: Perform.Goal) -> GoalResponse:
        """A robot can do only one thing at a time."""
        return GoalResponse.REJECT if self._is_busy else GoalResponse.ACCEPT

    def _begin(self, goal: ServerGoalHandle) -> None:
        self._is_busy = True
        goal.execute()

    async def _perform(self, goal: ServerGoalHandle) -> Perform.Result:
        """`success` says whether the step had its effect, however the goal ended.

        A pickup that is cancelled with the object already in hand has succeeded. Were it reported
        as failed, the tracker would take the gripper to be empty.
        """
        progress, reported, trouble, is_empty = Progress(0), None, "", False
        try:
            step = _step_of(goal.request)
            for progress in self._skills.steps(step):
                if progress.share != reported:
                    goal.publish_feedback(Perform.Feedback(progress=float(progress.share)))
                    reported = progress.share
                if goal.is_cancel_requested and not progress.firm:
                    trouble = "it was cancelled"
                    for _ in self._skills.halt():
                        await self._tick()
                    break
                await self._tick()
        except (SkillError, RefdialogError) as error:
            trouble, is_empty = str(error), isinstance(error, EmptyGripperError)
        finally:
            self._is_busy = False
        if success := progress.achieved or not trouble:
            self._on_done(step)
        if not trouble:
            goal.succeed()
        elif goal.is_cancel_requested:
            goal.canceled()
        else:
            goal.abort()
        return Perform.Result(success=success, message=trouble, gripper_empty=is_empty)

    async def _tick(self) -> None:
        elapsed = Future(executor=self._node.executor)
        timer = self._node.create_timer(_TICK, lambda: elapsed.set_result(None), clock=self._clock)
        await elapsed
        self._node.destroy_timer(timer)


def _step_of(goal: Perform.Goal) -> Action:
    position = point_from_ros(goal.pose.pose.position, known=bool(goal.pose.header.frame_id))
    return replace(step_from_ros(goal), position=position)
