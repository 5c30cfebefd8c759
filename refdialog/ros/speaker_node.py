"""The `speaker` node.

Subscribes to `scene` and `belief`. Publishes `proposal`, and `handover` when the tracker restarts.
Serves `describe`.
"""

import math
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

from refdialog.pragmatics.color_speakers import STRATEGIES
from refdialog.ros import qos, rehearsal
from refdialog.ros.diagnostics import Health, Level, steady_clock
from refdialog.ros.dialogue_messages import belief_from_ros, belief_to_ros, proposal_to_ros
from refdialog.ros.dialogue_node import DialogueNode
from refdialog.ros.parameters import Setting, device_setting
from refdialog.speaker.speaker import Speaker
from refdialog.world.exchange import Belief, Cue
from refdialog.world.scene import Scene
from refdialog_interfaces import msg, srv

_RETRY_PERIOD = 0.5  # seconds
_PAUSE = 0.01  # between the steps of preparing for a scene
_HANDED_OVER_WITHIN = 60.0  # later, someone may well have emptied the gripper


class SpeakerNode(DialogueNode):
    is_stateless = True

    def __init__(self, **options: Any) -> None:
        super().__init__("speaker", **options)
        self._device = device_setting(self)
        self._strategy = Setting(
            self, "strategy", "learned", "How it picks colour terms.", choices=STRATEGIES, live=True
        )
        self._proposals_made, self._time_to_propose = 0, 0.0

    def configure(self) -> None:
        self._speakers = {name: Speaker(name, self._device.value) for name in STRATEGIES}
        rehearsal.speak(self._speaker)

    def activate(self) -> None:
        super().activate()
        self._belief, self._tracker_seen_at = Belief(), -math.inf
        self._proposals = self.create_publisher(msg.Proposal, "proposal", qos.EVENTS)
        self._handovers = self.create_publisher(msg.Handover, "handover", qos.STATE)
        # A proposal made before the tracker has discovered us is lost. It takes up only one.
        self._retry = self.create_timer(_RETRY_PERIOD, self._on_retry, clock=steady_clock())
        self._preparation: Iterator[object] = iter(())
        self._spare_time = self.create_timer(_PAUSE, self._prepare_a_little, clock=steady_clock())
        self.create_subscription(msg.Belief, "belief", self._on_belief, qos.STATE)
        self.serve(srv.Describe, "describe", self._describe)

    def health(self) -> Health:
        values = {
            "proposals": self._proposals_made,
            "last took (ms)": round(self._time_to_propose * 1e3),
        }
        away = self.lacks(color_perception="scene", belief_tracker="belief")
        return Health(Level.WARN, away, values) if away else Health(values=values)

    def scene_changed(self, restarted: bool) -> None:
        self._propose()
        self._preparation = self._speaker.preparation(self._scene_as_handled)
        self._spare_time.reset()

    def _prepare_a_little(self) -> None:
        if not list(islice(self._preparation, 1)):
            self._spare_time.cancel()

    def _on_belief(self, message: msg.Belief) -> None:
        previous, self._belief = self._belief, belief_from_ros(message)
        is_recent = time.monotonic() - self._tracker_seen_at < _HANDED_OVER_WITHIN
        if previous.stamp.epoch not in (0, message.stamp.epoch) and is_recent:
            handover = msg.Handover(epoch=message.stamp.epoch, previous=belief_to_ros(previous))
            self._handovers.publish(handover)
        self._tracker_seen_at = time.monotonic()
        self._retry.reset()
        self.scene_changed(restarted=False)

    def _on_retry(self) -> None:
        if self.has_publisher("belief"):
            self._tracker_seen_at = time.monotonic()
            self._propose()

    def _propose(self) -> None:
        belief, started = self._belief, time.monotonic()
        if belief.cue is Cue.NONE or belief.stamp.scene_revision != self.scene_message.revision:
            return
        if proposal := self._speaker.propose(belief, self.scene):
            self._proposals.publish(proposal_to_ros(proposal))
            self._proposals_made += 1
            self._time_to_propose = time.monotonic() - started

    def _describe(self, request: srv.Describe.Request) -> dict[str, Any]:
        return {"text": self._speaker.describe(request.id, self._scene_as_handled).text}

    @property
    def _speaker(self) -> Speaker:
        return self._speakers[self._strategy.value]

    @property
    def _scene_as_handled(self) -> Scene:
        return self.scene.with_objects(self._belief.handled)
