"""The robot's `perform` server, with no dialogue. Each test has objects of its own."""

import math
from typing import ClassVar

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from sensor_msgs.msg import JointState
from std_msgs.msg import Empty
from suite import Suite, under_launch
from support import on_executor

from refdialog.ros.scene_messages import point_to_ros
from refdialog_interfaces.action import Perform


class TestGazeboRobot(Suite):
    launch_file = "kitchen"
    arguments: ClassVar = {"nodes": "none"}

    @classmethod
    def begin(cls):
        cls.client = ActionClient(cls.partner, Perform, "perform")
        cls.wait_for(cls.client.server_is_ready)
        cls.joints = cls.collect(JointState, "gantry/joint_states", 1)
        cls.release = cls.partner.create_publisher(Empty, "gantry/release", 1)
        cls.wait_for(lambda: cls.joints)
        cls.partner.truth()

    def start(self, verb, target="", place="", position=None):
        goal, self.progress = Perform.Goal(verb=verb, target=target, place=place), []
        if position:
            goal.pose.header.frame_id, goal.pose.pose.position = "map", point_to_ros(position)
        response = on_executor(
            self.partner,
            self.client.send_goal_async,
            goal,
            lambda message: self.progress.append(message.feedback.progress),
        )
        self.wait_for(response.done)
        return response.result()

    def end_of(self, handle):
        outcome = on_executor(self.partner, handle.get_result_async)
        self.wait_for(outcome.done)
        return outcome.result()

    def do(self, *arguments, **fields):
        result = self.end_of(self.start(*arguments, **fields)).result
        assert result.success, result.message

    def where(self, name):
        return self.partner.truth().object(name)

    def test_it_works_the_door_with_its_hand_full_and_puts_a_thing_inside(self):
        self.do("pickup", position=self.where("tea").position)
        assert self.progress == sorted(self.progress)
        assert len(self.progress) > 1
        refusal = self.end_of(self.start("putdown", place="cupboard"))
        assert (refusal.status, refusal.result.message) == (
            GoalStatus.STATUS_ABORTED,
            "cupboard is closed",
        )
        self.do("open", "cupboard")
        self.do("putdown", place="cupboard")
        self.do("close", "cupboard")
        assert self.where("tea").place == "cupboard"
        assert self.partner.truth().place("cupboard").closed

    def test_a_cancelled_step_stops_the_arm_and_says_truly_what_it_holds(self):
        start = self.where("kettle").position
        handle = self.start("pickup", position=start)
        ended = on_executor(self.partner, handle.get_result_async)
        self.wait_for(lambda: max(map(abs, self.joints[-1].velocity)) > 0.1 or ended.done())
        on_executor(self.partner, handle.cancel_goal_async)
        outcome = self.end_of(handle)
        assert outcome.status == GoalStatus.STATUS_CANCELED
        seen = len(self.joints)
        self.wait_for(lambda: len(self.joints) > seen + 5)
        assert max(map(abs, self.joints[-1].velocity)) < 1e-3
        assert outcome.result.success == (self.where("kettle").place == "gripper")
        if outcome.result.success:
            self.do("putdown", place="counter", position=start)
        assert math.dist(self.where("kettle").position, start) < 0.1

    def test_a_grip_that_keeps_slipping_is_found_out_from_the_poses(self):
        self.wait_for(self.release.get_subscription_count)
        sabotage = self.partner.create_timer(0.02, lambda: self.release.publish(Empty()))
        outcome = self.end_of(self.start("pickup", position=self.where("red_mug").position))
        sabotage.cancel()
        assert (outcome.status, outcome.result.success) == (GoalStatus.STATUS_ABORTED, False)
        assert self.where("red_mug").place != "gripper"

    def test_steps_that_make_no_sense_fail_with_the_reason(self):
        for arguments, position, reason in [
            (("goto", "garden"), None, "there is no place 'garden'"),
            (("open", "shelf"), None, "shelf has no door"),
            (("pickup",), (0.5, 0.0, 2.0), "nothing is at that position"),
            (("putdown", "", "counter"), None, "the gripper is empty"),
        ]:
            result = self.end_of(self.start(*arguments, position=position)).result
            assert (result.success, result.message) == (False, reason)


generate_test_description, TestExitCodes = under_launch(TestGazeboRobot)
