"""The `listener` node.

Subscribes to `utterance`, `utterance_nbest`, `scene` and `context`.
Publishes `interpretation`. Serves `ground`.
"""

import time
from collections import deque
from typing import Any

from refdialog.listener.listener import Listener
from refdialog.ros import qos
from refdialog.ros.dialogue_messages import context_from_ros, interpretation_to_ros, weights_to_ros
from refdialog.ros.dialogue_node import DialogueNode
from refdialog.ros.parameters import device_setting
from refdialog.world.acts import Act, ActKind, NBest, Reading
from refdialog.world.errors import RefdialogError
from refdialog.world.exchange import Context, Interpretation
from refdialog_interfaces import msg, srv

_LONGEST_WAIT = 3.0  # seconds; words older than this should not set a robot moving
_RETRY_PERIOD = 0.1


class ListenerNode(DialogueNode):
    def __init__(self) -> None:
        super().__init__("listener")
        self._listener = Listener(device_setting(self).value)
        self._context: Context | None = None
        self._waiting: deque[tuple[NBest, int, float]] = deque()
        self._interpretations = self.create_publisher(
            msg.Interpretation, "interpretation", qos.EVENTS
        )
        self._retry = self.create_timer(_RETRY_PERIOD, self._interpret_waiting, autostart=False)
        self.create_subscription(msg.Context, "context", self._on_context, qos.STATE)
        self.listen(self._on_words)
        self.serve(srv.Ground, "ground", self._ground)

    def scene_changed(self, restarted: bool) -> None:
        self._interpret_waiting()

    def _on_context(self, context: msg.Context) -> None:
        self._context = context_from_ros(context)
        self._interpret_waiting()

    def _on_words(self, heard: NBest, said_at: int) -> None:
        self._waiting.append((heard, said_at, time.monotonic() + _LONGEST_WAIT))
        self._retry.reset()
        self._interpret_waiting()

    def _interpret_waiting(self) -> None:
        """Words wait, briefly, until the tracker is there and we have caught up with its scene."""
        while self._waiting:
            heard, said_at, deadline = self._waiting[0]
            if time.monotonic() > deadline:
                self.get_logger().warning("Dropped an utterance: is belief_tracker running?")
            elif context := self._usable_context():
                interpretation = Interpretation(context.stamp, self._read(heard, context), said_at)
                self._interpretations.publish(interpretation_to_ros(interpretation))
            else:
                return
            self._waiting.popleft()
        self._retry.cancel()
        if (context := self._usable_context()) and context.unread:
            regrounded = self._listener.reground(self.scene, context)
            self._interpretations.publish(interpretation_to_ros(regrounded))

    def _usable_context(self) -> Context | None:
        if self._context is None or not self._interpretations.get_subscription_count():
            return None
        behind = self.scene_message.revision < self._context.stamp.scene_revision
        return None if behind else self._context

    def _read(self, heard: NBest, context: Context) -> tuple[Reading, ...]:
        try:
            return tuple(self._listener.interpret(heard, self.scene, context))
        except RefdialogError as error:
            self.get_logger().warning(str(error))
            return (Reading(1.0, (Act(ActKind.UNKNOWN),)),)

    def _ground(self, request: srv.Ground.Request) -> dict[str, Any]:
        grounding = self._listener.ground(request.text, self.scene)
        return {
            "best": grounding.best or "",
            "probabilities": weights_to_ros(grounding.probabilities),
            "absent": grounding.absent,
        }
