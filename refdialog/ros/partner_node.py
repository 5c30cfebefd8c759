"""A partner who talks to the running nodes over their topics."""

import time
from collections.abc import Callable
from threading import Condition
from typing import Any

from builtin_interfaces.msg import Time
from rclpy.node import Node
from std_msgs.msg import String

from refdialog.ros import qos
from refdialog.world.errors import RefdialogError
from refdialog.world.exchange import Cue
from refdialog_interfaces import msg

_PATIENCE = 300.0  # seconds; a busy machine is slow to load torch, and to run Gazebo
_POLL_PERIOD = 0.05  # for what no message announces, such as discovery


class PartnerNode(Node):
    """`check` is called while waiting, and raises if the wait has become hopeless."""

    def __init__(
        self, namespace: str, on_speech: Callable[[str], None], check: Callable[[], None]
    ) -> None:
        super().__init__("partner", namespace=namespace)
        self._on_speech = on_speech
        self._check = check
        self._changed = Condition()
        self._lines_spoken = 0
        self.belief = msg.Belief()
        self.scene = msg.Scene()
        self._utterances = self.create_publisher(String, "utterance", qos.EVENTS)
        self._speech = self.create_subscription(String, "speech", self._hear, qos.EVENTS)
        self.create_subscription(msg.Belief, "belief", self._keeper("belief"), qos.STATE)
        self.create_subscription(msg.Scene, "scene", self._keeper("scene"), qos.STATE)

    def say(self, text: str) -> None:
        self._utterances.publish(String(data=text))

    def tell(self, text: str, until: Callable[[], bool] = lambda: False) -> bool:
        """Wait until the robot has said and done all that it will. True if it asked a question."""
        heard = self.belief.lines_heard
        self.say(text)
        self.wait_for(lambda: self._is_idle(heard + 1) or until(), f"a reply to {text!r}")
        return bool(self.belief.question)

    def wait_until_ready(self, with_camera: bool = True) -> None:
        def ready() -> bool:
            return bool(
                self._utterances.get_subscription_count() >= 2  # the listener and the tracker
                and self._speech.get_publisher_count()
                and self.count_publishers("proposal")
                and (self.scene.header.stamp != Time() if with_camera else self.scene.revision)
                and self.belief.stamp.scene_revision == self.scene.revision
            )

        self.wait_for(ready, "the nodes to start and see the kitchen")

    def wait_for(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        with self._changed:
            while not self._changed.wait_for(condition, _POLL_PERIOD):
                self._check()
                if time.monotonic() > deadline:
                    raise RefdialogError(f"Gave up waiting for {what} after {_PATIENCE:g} s.")

    def _is_idle(self, lines_heard: int) -> bool:
        belief = self.belief
        caught_up = belief.lines_heard >= lines_heard and belief.lines_spoken <= self._lines_spoken
        return bool(caught_up and belief.cue == Cue.NONE and not belief.acting)

    def _hear(self, speech: String) -> None:
        with self._changed:
            self._on_speech(speech.data)
            self._lines_spoken += 1
            self._changed.notify_all()

    def _keeper(self, name: str) -> Callable[[Any], None]:
        def keep(message: Any) -> None:
            with self._changed:
                setattr(self, name, message)
                self._changed.notify_all()

        return keep
