"""The `gazebo_robot` node, which serves `perform` by moving the gantry's joints.

Subscribes to `gantry/joint_states`, `gantry/grip_state` and `simulation/poses`. Publishes the
commands under `gantry/`, and for scoring `simulation/truth` and `simulation/steps`.
"""

from collections.abc import Mapping

from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import JointState
from std_msgs.msg import Empty, Float64, String

from refdialog.ros.camera import seconds
from refdialog.ros.kitchen_node import declare_kitchen
from refdialog.ros.perform_server import PerformServer
from refdialog.ros.simulation_reports import SimulationReports
from refdialog.sim.gazebo.gantry import COMMANDS
from refdialog.sim.gazebo.gantry_skills import GantrySkills
from refdialog.sim.gazebo.readings import Readings
from refdialog.sim.gazebo.world import MOST_OBJECTS
from refdialog.world.scene import Scene


class GazeboRobotNode(Node):
    def __init__(self) -> None:
        super().__init__("gazebo_robot")
        self._readings = Readings(declare_kitchen(self))
        self._joints = {n: self.create_publisher(Float64, f"gantry/{n}", 1) for n in COMMANDS}
        self._grip = self.create_publisher(String, "gantry/grip", 1)
        self._release = self.create_publisher(Empty, "gantry/release", 1)
        self.create_subscription(JointState, "gantry/joint_states", self._on_joints, 1)
        self.create_subscription(String, "gantry/grip_state", self._on_grip_state, 1)
        self.create_subscription(Odometry, "simulation/poses", self._on_pose, MOST_OBJECTS)
        reports = SimulationReports(self, self._truth)
        self._server = PerformServer(self, GantrySkills(self._readings, self), reports.step_done)

    def destroy_node(self) -> None:
        self._server.destroy()
        super().destroy_node()

    def move(self, commands: Mapping[str, float]) -> None:
        for name, position in commands.items():
            self._joints[name].publish(Float64(data=position))

    def grip(self, model: str) -> None:
        self._grip.publish(String(data=model))

    def release(self) -> None:
        self._release.publish(Empty())

    def _on_joints(self, state: JointState) -> None:
        self._readings.joints = dict(zip(state.name, state.position, strict=True))
        self._readings.time = seconds(state.header.stamp)

    def _on_grip_state(self, state: String) -> None:
        self._readings.grip_state = state.data

    def _on_pose(self, report: Odometry) -> None:
        at, turn = report.pose.pose.position, report.pose.pose.orientation
        position, xyzw = (at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w)
        self._readings.note_pose(
            report.child_frame_id, seconds(report.header.stamp), position, xyzw
        )

    def _truth(self) -> tuple[Scene, float] | None:
        readings = self._readings
        return (readings.truth(), readings.time) if readings.are_after(0) else None
