import math
from itertools import pairwise

from nav_msgs.msg import Odometry
from suite import Suite, under_launch
from support import CAKE_BATTER

from refdialog.ros.main import DIALOGUE_NODES
from refdialog.sim.gazebo.gantry import SPEED
from refdialog.sim.runner import play
from refdialog.sim.scenario import Scenario


class TestGazeboDialogue(Suite):
    launch_file = "kitchen"

    @classmethod
    def begin(cls):
        cls.partner.wait_for_kitchen()
        cls.poses = cls.collect(Odometry, "simulation/poses")
        cls.report = play(Scenario.load(CAKE_BATTER), cls.partner, cls.transcript)

    def test_the_cake_batter_scenario_ends_as_it_should(self):
        assert self.report.shortfalls == []
        assert self.report.met == 3
        assert not self.partner.truth().place("cupboard").closed

    def test_the_bowl_is_carried_and_never_jumps(self):
        track = [
            (p.header.stamp.sec + p.header.stamp.nanosec / 1e9, (at.x, at.y, at.z))
            for p in list(self.poses)
            if p.child_frame_id.endswith("mixing_bowl") and (at := p.pose.pose.position)
        ]
        moves = [(t1 - t0, math.dist(a, b)) for (t0, a), (t1, b) in pairwise(track)]
        assert sum(distance for _, distance in moves) > 2
        assert all(distance <= 2 * SPEED * time for time, distance in moves)

    def test_no_dialogue_node_hears_the_ground_truth(self):
        for node in DIALOGUE_NODES:
            heard = self.partner.get_subscriber_names_and_types_by_node(node, self.namespace)
            assert heard
            assert not [name for name, _ in heard if "simulation/" in name or "gantry/" in name]


generate_test_description, TestExitCodes = under_launch(TestGazeboDialogue)
