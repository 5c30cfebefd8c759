"""What a simulated robot tells whoever is keeping score. No dialogue node listens."""

from collections.abc import Callable

from rclpy.node import Node
from rclpy.time import Time
from std_msgs.msg import Header, String

from refdialog.ros import qos
from refdialog.ros.scene_messages import scene_to_ros
from refdialog.world.actions import Action
from refdialog.world.scene import Scene
from refdialog_interfaces import msg

TRUTH, STEPS = "simulation/truth", "simulation/steps"

_PERIOD = 0.25  # seconds


class SimulationReports:
    """`truth` gives the scene and its time in seconds, or None while it is not yet known."""

    def __init__(self, node: Node, truth: Callable[[], tuple[Scene, float] | None]) -> None:
        self._truth = truth
        self._scenes = node.create_publisher(msg.Scene, TRUTH, 1)
        self._steps = node.create_publisher(String, STEPS, qos.EVENTS)
        node.create_timer(_PERIOD, self._report)

    def step_done(self, step: Action) -> None:
        self._steps.publish(String(data=str(step)))

    def _report(self) -> None:
        if self._scenes.get_subscription_count() and (known := self._truth()):
            header = Header(stamp=Time(seconds=known[1]).to_msg(), frame_id="map")
            self._scenes.publish(scene_to_ros(known[0], header, epoch=0, revision=0))
