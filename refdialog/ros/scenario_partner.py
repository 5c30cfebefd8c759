"""A partner who can also see how things really stand in a simulated kitchen."""

import time
from collections.abc import Callable
from typing import Any

from std_msgs.msg import String

from refdialog.ros import qos
from refdialog.ros.camera import seconds
from refdialog.ros.partner_node import PartnerNode
from refdialog.ros.scene_messages import object_from_ros, scene_from_ros
from refdialog.ros.simulation_reports import STEPS, TRUTH
from refdialog.sim.partner import Options
from refdialog.sim.transcript import Transcript
from refdialog.world.scene import Scene, SceneObject
from refdialog_interfaces import msg

_FIRST_LOOKS = 3


class ScenarioPartner(PartnerNode):
    def __init__(self, namespace: str, transcript: Transcript, check: Callable[[], None]) -> None:
        super().__init__(namespace, transcript.robot, check)
        self._transcript = transcript
        self._steps_done = 0
        self._truth, self._truth_sent_at = msg.Scene(), 0
        self._truth_taken_at, self._looks, self._last_look = 0.0, 0, msg.SceneHeartbeat()
        self.create_subscription(msg.SceneHeartbeat, "scene_heartbeat", self._on_look, 1)
        self._steps = self.create_subscription(String, STEPS, self._on_step, qos.EVENTS)
        self.create_subscription(msg.Scene, TRUTH, self._on_truth, 1)

    def wait_for_kitchen(self) -> None:
        """The first frames may come before the depth image and the detector have been found."""
        truth = self.truth()
        shut_away = {place.id for place in truth.places if place.closed}
        if any(thing.kind and thing.place not in shut_away for thing in truth.objects):
            self.wait_for(
                lambda: any(t.visible and t.kind for t in self.scene.objects),
                "the camera to see any of the kitchen's objects",
            )
        self.wait_for(self._steps.get_publisher_count, "the robot")
        self.wait_until_ready()
        enough = self._looks + _FIRST_LOOKS
        self.wait_for(lambda: self._looks >= enough, "more frames")

    def tell(self, text: str, until: Callable[[], bool] = lambda: False) -> bool:
        """No person speaks within one frame of the robot's last movement, and nor does this one."""
        self.wait_for(self._has_looked, "the robot to look at the kitchen")
        return super().tell(text, until)

    def set_going(self, text: str) -> bool:
        done = self._steps_done
        return self.tell(text, until=lambda: self._steps_done > done)

    def options(self) -> Options:
        known = {t.id: object_from_ros(t) for t in (*self.scene.objects, *self.belief.handled)}
        options = [option.ids for question in self.belief.question for option in question.options]
        return [[known.get(name, SceneObject(name)) for name in option] for option in options]

    def truth(self) -> Scene:
        asked_at = time.time_ns()
        self.wait_for(lambda: self._truth_sent_at > asked_at, "the simulator")
        self._truth_taken_at = self.clock()
        return scene_from_ros(self._truth)

    def clock(self) -> float:
        return seconds(self._truth.header.stamp)

    def _has_looked(self) -> bool:
        look = self._last_look
        is_known = self.belief.stamp.scene_revision >= look.revision
        return bool(is_known and seconds(look.header.stamp) >= self._truth_taken_at)

    def _on_look(self, heartbeat: msg.SceneHeartbeat) -> None:
        self._looks, self._last_look = self._looks + 1, heartbeat

    def _on_step(self, step: String) -> None:
        self._transcript.step(step.data)
        self._steps_done += 1

    def _on_truth(self, scene: msg.Scene, info: Any) -> None:
        self._truth, self._truth_sent_at = scene, info["source_timestamp"]
