"""The `listener` node.

Subscribes to `utterance`, `utterance_nbest`, `scene` and `context`.
Publishes `interpretation`. Serves `ground`.
"""

import time
from collections import deque
from typing import Any

from refdialog.listener.listener import Listener
from refdialog.ros import qos, rehearsal
from refdialog.ros.diagnostics import Health, Level, steady_clock
from refdialog.ros.dialogue_messages import context_from_ros, interpretation_to_ros, weights_to_ros
from refdialog.ros.dialogue_node import DialogueNode
from refdialog.ros.parameters import device_setting
from refdialog.world.acts import MAX_UTTERANCE_LENGTH, Act, ActKind, Reading
from refdialog.world.errors import RefdialogError
from refdialog.world.exchange import Context, Interpretation, Utterance
from refdialog.world.scene import Scene
from refdialog_interfaces import msg, srv

_LONGEST_WAIT = 3.0  # seconds; words older than this should not set a robot moving
_RETRY_PERIOD = 0.2
_MOST_WAITING = 8  # in a flood, only the latest words are read


class ListenerNode(DialogueNode):
    is_stateless = True

    def __init__(self, **options: Any) -> None:
        super().__init__("listener", **options)
        self._device = device_setting(self)
        self._lines_read, self._time_to_read = 0, 0.0

    def configure(self) -> None:
        self._listener = Listener(self._device.value)
        rehearsal.listen(self._listener)

    def activate(self) -> None:
        super().activate()
        self._context: Context | None = None
        self._waiting: deque[tuple[Utterance, float]] = deque(maxlen=_MOST_WAITING)
        self._interpretations = self.create_publisher(
            msg.Interpretation, "interpretation", qos.EVENTS
        )
        # What is sent before the tracker has discovered us is lost, and it goes on asking.
        self._retry = self.create_timer(_RETRY_PERIOD, self._on_retry, clock=steady_clock())
        self.create_subscription(msg.Context, "context", self._on_context, qos.STATE)
        self.listen(self._on_words, _MOST_WAITING)
        self.serve(srv.Ground, "ground", self._ground)

    def health(self) -> Health:
        values = {"lines read": self._lines_read, "last took (ms)": round(self._time_to_read * 1e3)}
        away = self.lacks(color_perception="scene", belief_tracker="context")
        return Health(Level.WARN, away, values) if away else Health(values=values)

    def scene_changed(self, restarted: bool) -> None:
        self._answer()
        self._listener.prepare(self._scene_as_handled())

    def _on_context(self, context: msg.Context) -> None:
        self._context = context_from_ros(context)
        self._retry.reset()
        self.scene_changed(restarted=False)

    def _on_retry(self) -> None:
        self._answer()
        if not (
            self._waiting or (self._context and (self._context.unanswered or self._context.unread))
        ):
            self._retry.cancel()

    def _on_words(self, utterance: Utterance) -> None:
        self._retry.reset()
        self._waiting.append((utterance, time.monotonic() + _LONGEST_WAIT))
        self._answer(with_backlog=False)

    def _answer(self, with_backlog: bool = True) -> None:
        """Words wait, briefly, until the tracker is there and we have caught up with its scene."""
        context = self._context
        if context is None or not self._interpretations.get_subscription_count():
            return
        if self.scene_message.revision < context.stamp.scene_revision:
            return
        missed = list(context.unanswered) if with_backlog else []
        fresh = [words for words, deadline in self._waiting if time.monotonic() < deadline]
        self._waiting.clear()
        for utterance in {u.said_at: u for u in (*missed, *fresh)}.values():
            self._publish(self._interpret(utterance, context))
        if with_backlog and context.unread:
            self._publish(self._listener.reground(self.scene, context))

    def _interpret(self, utterance: Utterance, context: Context) -> Interpretation:
        started = time.monotonic()
        try:
            readings = self._listener.interpret(utterance.transcripts, self.scene, context)
        except RefdialogError as error:
            self.diagnostics.note_dropped(error)
            readings = [Reading(1.0, (Act(ActKind.UNKNOWN),))]
        self._lines_read, self._time_to_read = self._lines_read + 1, time.monotonic() - started
        words = utterance.text[:MAX_UTTERANCE_LENGTH]
        return Interpretation(context.stamp, tuple(readings), utterance.said_at, words=words)

    def _scene_as_handled(self) -> Scene:
        return self.scene.with_objects(self._context.handled if self._context else ())

    def _publish(self, interpretation: Interpretation) -> None:
        self._interpretations.publish(interpretation_to_ros(interpretation))

    def _ground(self, request: srv.Ground.Request) -> dict[str, Any]:
        grounding = self._listener.ground(request.text, self._scene_as_handled())
        return {
            "best": grounding.best or "",
            "probabilities": weights_to_ros(grounding.probabilities),
            "absent": grounding.absent,
        }
