"""What the listener, tracker and speaker nodes share."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node
from std_msgs.msg import String

from refdialog.ros import qos
from refdialog.ros.scene_messages import scene_from_ros
from refdialog.world.acts import NBest
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Scene
from refdialog_interfaces import msg


class DialogueNode(Node):
    """Follows `scene`, which is empty until perception has started."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.scene = Scene()
        self.scene_message = msg.Scene()
        self.create_subscription(msg.Scene, "scene", self._on_scene, qos.STATE)

    def scene_changed(self, restarted: bool) -> None:
        """`restarted` says that this scene is from a new run of perception."""
        raise NotImplementedError

    def listen(self, on_words: Callable[[NBest, int], None]) -> None:
        """Follow `utterance` and `utterance_nbest`, with the time at which each was published."""

        def on_text(text: String, info: Any) -> None:
            on_words([(text.data, 1.0)], info["source_timestamp"])

        def on_nbest(nbest: msg.NBest, info: Any) -> None:
            on_words([(t.text, t.confidence) for t in nbest.transcripts], info["source_timestamp"])

        self.create_subscription(String, "utterance", on_text, qos.EVENTS)
        self.create_subscription(msg.NBest, "utterance_nbest", on_nbest, qos.EVENTS)

    def serve(self, kind: Any, name: str, answer: Callable[[Any], dict[str, Any]]) -> None:
        """A service that responds with `success`, `message` and the fields that `answer` gives."""

        def respond(request: Any, _: Any) -> Any:
            try:
                return kind.Response(success=True, **answer(request))
            except RefdialogError as error:
                return kind.Response(success=False, message=str(error))

        self.create_service(kind, name, respond)

    def _on_scene(self, message: msg.Scene) -> None:
        restarted = self.scene_message.epoch not in (0, message.epoch)
        self.scene, self.scene_message = scene_from_ros(message), message
        self.scene_changed(restarted)
