"""The `speaker` node.

Subscribes to `scene` and `belief`. Publishes `proposal`. Serves `describe`.
"""

from refdialog.pragmatics.color_speakers import STRATEGIES
from refdialog.ros import qos
from refdialog.ros.dialogue_messages import belief_from_ros, proposal_to_ros
from refdialog.ros.dialogue_node import DialogueNode
from refdialog.ros.parameters import declare, device_setting
from refdialog.speaker.speaker import Speaker
from refdialog.world.exchange import Belief, Cue
from refdialog_interfaces import msg, srv

_RETRY_PERIOD = 0.5  # seconds


class SpeakerNode(DialogueNode):
    def __init__(self) -> None:
        super().__init__("speaker")
        choices = ", ".join(STRATEGIES)
        strategy = declare(self, "strategy", "learned", f"How colour terms are chosen: {choices}.")
        self._speaker = Speaker(strategy, device_setting(self).value)
        self._belief = Belief()
        self._proposals = self.create_publisher(msg.Proposal, "proposal", qos.EVENTS)
        # A proposal made before the tracker has discovered us is lost. It takes up only one.
        self._retry = self.create_timer(_RETRY_PERIOD, self._propose, autostart=False)
        self.create_subscription(msg.Belief, "belief", self._on_belief, qos.STATE)
        self.serve(
            srv.Describe,
            "describe",
            lambda request: {"text": self._speaker.describe(request.id, self.scene).text},
        )

    def scene_changed(self, restarted: bool) -> None:
        self._propose()

    def _on_belief(self, belief: msg.Belief) -> None:
        self._belief = belief_from_ros(belief)
        if self._belief.cue is Cue.NONE:
            self._retry.cancel()
        else:
            self._retry.reset()
        self._propose()

    def _propose(self) -> None:
        if self._belief.stamp.scene_revision != self.scene_message.revision:
            return
        if proposal := self._speaker.propose(self._belief, self.scene):
            self._proposals.publish(proposal_to_ros(proposal))
