"""The `builtin_kitchen` node, which stands in for a robot.

Publishes `image`, `depth`, `camera_info` and `labeled_boxes`, and for scoring `simulation/truth`
and `simulation/steps`. Serves `perform`.
"""

import time
from collections.abc import Callable, Iterator

from rclpy.node import Node
from std_msgs.msg import Header

from refdialog.ros.images import frame_to_ros
from refdialog.ros.parameters import declare
from refdialog.ros.perform_server import PerformServer
from refdialog.ros.simulation_reports import SimulationReports
from refdialog.sim.kitchen import Kitchen
from refdialog.sim.light import Light
from refdialog.sim.scenario import LIGHT_RANGES
from refdialog.sim.skills import Progress
from refdialog.world.actions import Action
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Scene

_FRAME_PERIOD = 0.2  # seconds


def declare_kitchen(node: Node) -> Scene:
    if not (path := declare(node, "kitchen_file", "", "The scene file to simulate.")):
        raise RefdialogError("Name a scene: --ros-args -p kitchen_file:=config/kitchen.yaml")
    return Scene.load(path)


class KitchenNode(Node):
    def __init__(
        self,
        kitchen: Kitchen | None = None,
        on_step: Callable[[Action], None] = lambda _: None,
        namespace: str | None = None,
    ) -> None:
        super().__init__("builtin_kitchen", namespace=namespace)
        self.step_duration = declare(self, "step_duration", 0.4, "Seconds that each step takes.")
        light = {
            name: declare(self, name, getattr(Light, name), f"The light's {name}.", within=within)
            for name, within in LIGHT_RANGES.items()
        }
        self._kitchen = kitchen or Kitchen(declare_kitchen(self), Light(**light))
        self._on_step = on_step
        self._cameras = {
            topic: self.create_publisher(type(message), topic, 2)
            for topic, message in frame_to_ros(self._kitchen.frame(), Header()).items()
        }
        self.create_timer(_FRAME_PERIOD, self._publish_frame)
        self._reports = SimulationReports(self, lambda: (self._kitchen.truth, time.time()))
        self._server = PerformServer(self, self, self._step_done)

    def destroy_node(self) -> None:
        self._server.destroy()
        super().destroy_node()

    def steps(self, step: Action) -> Iterator[Progress]:
        """Nothing moves until the step's time is up, and then it is done at once."""
        start = time.monotonic()
        yield Progress(0)
        while (share := (time.monotonic() - start) / self.step_duration) < 1:
            yield Progress(round(share, 1))
        self._kitchen.perform(step)
        self._publish_frame()

    def halt(self) -> Iterator[Progress]:
        return iter(())

    def _step_done(self, step: Action) -> None:
        self._on_step(step)
        self._reports.step_done(step)

    def _publish_frame(self) -> None:
        frame = self._kitchen.frame()
        header = Header(stamp=self.get_clock().now().to_msg(), frame_id="camera_optical_frame")
        for topic, message in frame_to_ros(frame, header).items():
            self._cameras[topic].publish(message)
