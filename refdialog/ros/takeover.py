"""A restarted tracker's wait to learn how the step of the one that died has ended."""

import time

from refdialog.posg import handover
from refdialog.posg.tracker import BeliefTracker
from refdialog.ros.dialogue_messages import belief_from_ros
from refdialog.ros.skill_client import SkillClient
from refdialog.world.exchange import Belief
from refdialog.world.scene import Scene
from refdialog_interfaces import msg

_LONGEST_WAIT = 10.0  # seconds


def step_label(epoch: int, steps_done: int) -> str:
    """By which a later tracker can ask how a step ended."""
    return f"{epoch} {steps_done}"


class Takeover:
    def __init__(self, tracker: BeliefTracker, perform: SkillClient) -> None:
        self._tracker, self._perform = tracker, perform
        self.previous: Belief | None = None  # until it has been taken over
        self._deadline = 0.0

    def offer(self, message: msg.Handover) -> None:
        if message.epoch == self._tracker.stamp.epoch and not self._tracker.moves_made:
            self.previous = belief_from_ros(message.previous)
            self._deadline = time.monotonic() + _LONGEST_WAIT

    def carry_on(self, scene: Scene, scene_epoch: int, is_heard: bool) -> None:
        """It also waits for someone to hear that the robot has lost track."""
        if (previous := self.previous) is None:
            return
        label = step_label(previous.stamp.epoch, previous.steps_done)
        succeeded = self._perform.has_succeeded(label)
        is_known = succeeded is not None or not previous.acting
        if (is_known and is_heard) or time.monotonic() > self._deadline:
            ids_hold = previous.stamp.scene_revision >= scene_epoch
            held = handover.held_object(previous, bool(succeeded), scene, ids_hold)
            self._tracker.take_over(held, handover.was_busy(previous))
            self.previous = None
