import time
from typing import ClassVar

from alone import KITCHEN, REVISION, WithScene
from suite import under_launch

from refdialog import Listener
from refdialog.ros import qos
from refdialog.ros.dialogue_messages import (
    belief_from_ros,
    interpretation_to_ros,
    proposal_to_ros,
)
from refdialog.world.exchange import Interpretation, Move, Proposal
from refdialog_interfaces import msg


class TestTracker(WithScene):
    arguments: ClassVar = {"nodes": "belief_tracker"}

    def test_a_reading_becomes_a_belief_and_a_proposal_becomes_speech(self):
        node = self.partner
        readings = tuple(Listener().interpret("get the blue mug", KITCHEN))
        heard = node.create_publisher(msg.Interpretation, "interpretation", qos.EVENTS)
        proposals = node.create_publisher(msg.Proposal, "proposal", qos.EVENTS)
        self.wait_for(lambda: node.belief.stamp.scene_revision == REVISION)

        def belief():
            return belief_from_ros(node.belief)

        request = interpretation_to_ros(Interpretation(belief().stamp, readings, time.time_ns()))
        self.repeat(lambda: heard.publish(request), until=lambda: belief().referents)
        assert belief().referents["sky_mug"] + belief().referents["royal_mug"] > 0.9

        def propose():
            question = Proposal(belief().stamp, Move.ASK, "The lighter one?", [["sky_mug"]])
            proposals.publish(proposal_to_ros(question))

        self.repeat(propose, until=lambda: "The lighter one?" in self.transcript.spoken)
        self.wait_for(lambda: belief().question)
        assert belief().question.options == [["sky_mug"]]


generate_test_description, TestExitCodes = under_launch(TestTracker)
