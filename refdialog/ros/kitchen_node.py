"""The `builtin_kitchen` node, which stands in for a robot.

Publishes `image`, `depth`, `camera_info` and `labeled_boxes`. Serves `perform`.
"""

from collections.abc import Callable
from dataclasses import replace

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import Header

from refdialog.ros.dialogue_messages import step_from_ros
from refdialog.ros.images import frame_to_ros
from refdialog.ros.parameters import declare
from refdialog.ros.scene_messages import point_from_ros
from refdialog.sim.kitchen import Kitchen
from refdialog.sim.skills import SkillError
from refdialog.world.actions import Action
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Scene
from refdialog_interfaces.action import Perform

_FRAME_PERIOD = 0.2  # seconds
_PROGRESS_PERIOD = 0.05


class KitchenNode(Node):
    def __init__(
        self,
        kitchen: Kitchen | None = None,
        on_step: Callable[[Action], None] | None = None,
        namespace: str | None = None,
    ) -> None:
        super().__init__("builtin_kitchen", namespace=namespace)
        kitchen_file = declare(self, "kitchen_file", "", "The scene file to simulate.")
        self.step_duration = declare(self, "step_duration", 0.4, "Seconds that each step takes.")
        if kitchen is None and not kitchen_file:
            raise RefdialogError("Name a scene: --ros-args -p kitchen_file:=config/kitchen.yaml")
        self._kitchen = kitchen or Kitchen(Scene.load(kitchen_file))
        self._on_step = on_step or (lambda step: self.get_logger().info(f"Did: {step}"))
        self._cameras = {
            topic: self.create_publisher(type(message), topic, 2)
            for topic, message in frame_to_ros(self._kitchen.frame(), Header()).items()
        }
        self.create_timer(_FRAME_PERIOD, self._publish_frame)
        self._server = ActionServer(
            self, Perform, "perform", self._perform, cancel_callback=lambda _: CancelResponse.ACCEPT
        )

    def destroy_node(self) -> None:
        self._server.destroy()
        super().destroy_node()

    def _publish_frame(self) -> None:
        header = Header(stamp=self.get_clock().now().to_msg(), frame_id="camera_optical_frame")
        for topic, message in frame_to_ros(self._kitchen.frame(), header).items():
            self._cameras[topic].publish(message)

    async def _perform(self, goal: ServerGoalHandle) -> Perform.Result:
        ticks = max(round(self.step_duration / _PROGRESS_PERIOD), 1)
        for tick in range(ticks):
            goal.publish_feedback(Perform.Feedback(progress=tick / ticks))
            await self._sleep(_PROGRESS_PERIOD)
            if goal.is_cancel_requested:
                goal.canceled()
                return Perform.Result(success=False, message="it was cancelled")
        pose = goal.request.pose
        try:
            position = point_from_ros(pose.pose.position, known=bool(pose.header.frame_id))
            step = replace(step_from_ros(goal.request), position=position)
            self._kitchen.perform(step)
        except (SkillError, RefdialogError) as error:
            goal.abort()
            return Perform.Result(success=False, message=str(error))
        self._on_step(step)
        goal.succeed()
        return Perform.Result(success=True)

    async def _sleep(self, seconds: float) -> None:
        """Lets the camera and cancel requests run meanwhile."""
        elapsed = Future(executor=self.executor)
        timer = self.create_timer(seconds, lambda: elapsed.set_result(None))
        await elapsed
        self.destroy_timer(timer)
