from dataclasses import replace
from itertools import count
from typing import ClassVar

from alone import REVISION, WithScene
from suite import under_launch

from refdialog.ros import qos
from refdialog.ros.dialogue_messages import belief_to_ros, proposal_from_ros
from refdialog.world.acts import ActKind
from refdialog.world.exchange import Belief, Cue, Move, Stamp
from refdialog_interfaces import msg

IN_DOUBT = Belief(
    cue=Cue.REQUEST,
    request=ActKind.FETCH,
    noun="mug",
    referents={"sky_mug": 0.5, "royal_mug": 0.5},
    most_doubt=0.05,
)


class TestSpeaker(WithScene):
    arguments: ClassVar = {"nodes": "speaker"}

    def test_a_belief_in_doubt_becomes_a_question(self):
        beliefs, turns = self.partner.create_publisher(msg.Belief, "belief", qos.STATE), count(1)
        proposals = self.collect(msg.Proposal, "proposal")

        def believe():
            beliefs.publish(belief_to_ros(replace(IN_DOUBT, stamp=Stamp(1, next(turns), REVISION))))

        self.repeat(believe, until=lambda: proposals)
        proposal = proposal_from_ros(proposals[0])
        assert proposal.move is Move.ASK
        assert proposal.text.endswith("?")
        assert {name for option in proposal.options for name in option} <= set(IN_DOUBT.referents)


generate_test_description, TestExitCodes = under_launch(TestSpeaker)
