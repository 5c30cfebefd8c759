from typing import ClassVar

from alone import REVISION, WithScene
from suite import under_launch

from refdialog.ros import qos
from refdialog.ros.dialogue_messages import context_to_ros, interpretation_from_ros
from refdialog.world.exchange import Context, Stamp
from refdialog_interfaces import msg


class TestListener(WithScene):
    arguments: ClassVar = {"nodes": "listener", "device": "cpu"}

    def test_an_utterance_becomes_readings_grounded_in_the_scene(self):
        contexts = self.partner.create_publisher(msg.Context, "context", qos.STATE)
        contexts.publish(context_to_ros(Context(Stamp(1, 0, REVISION))))
        heard = self.collect(msg.Interpretation, "interpretation")

        def grounded():
            acts = [interpretation_from_ros(one).readings[0].acts[0] for one in heard]
            return [act for act in acts if act.mention and act.mention.likelihoods]

        self.repeat(lambda: self.partner.say("get the red mug"), until=grounded)
        act = grounded()[0]
        assert act.kind == "fetch"
        assert max(act.mention.likelihoods, key=act.mention.likelihoods.get) == "red_mug"


generate_test_description, TestExitCodes = under_launch(TestListener)
