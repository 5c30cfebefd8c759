"""What the listener, tracker and speaker nodes share."""

from collections.abc import Callable
from typing import Any

from std_msgs.msg import String

from refdialog.posg.surroundings import in_order
from refdialog.ros import qos
from refdialog.ros.dialogue_messages import transcripts_from_ros
from refdialog.ros.managed_node import ManagedNode
from refdialog.ros.scene_messages import scene_from_ros
from refdialog.world.errors import RefdialogError
from refdialog.world.exchange import Utterance
from refdialog.world.scene import Scene, checked
from refdialog_interfaces import msg


class DialogueNode(ManagedNode):
    """Follows `scene`, which is empty until perception has started."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.scene = Scene()
        self.scene_message = msg.Scene()

    def activate(self) -> None:
        self.create_subscription(msg.Scene, "scene", self._on_scene, qos.STATE)

    def scene_changed(self, restarted: bool) -> None:
        """`restarted` says that this scene is from a new run of perception."""
        raise NotImplementedError

    def listen(self, on_words: Callable[[Utterance], None], depth: int) -> None:
        """Follow `utterance` and `utterance_nbest`. Past `depth` unread, the oldest are lost."""

        def on_text(text: String, info: Any) -> None:
            on_words(Utterance(((text.data, 1.0),), info["source_timestamp"]))

        def on_nbest(nbest: msg.NBest, info: Any) -> None:
            on_words(Utterance(transcripts_from_ros(nbest.transcripts), info["source_timestamp"]))

        self.create_subscription(String, "utterance", on_text, depth)
        self.create_subscription(msg.NBest, "utterance_nbest", on_nbest, depth)

    def serve(self, kind: Any, name: str, answer: Callable[[Any], dict[str, Any]]) -> None:
        """A service that responds with `success`, `message` and the fields that `answer` gives."""

        def respond(request: Any, _: Any) -> Any:
            try:
                return kind.Response(success=True, **answer(request))
            except RefdialogError as error:
                return kind.Response(success=False, message=str(error))

        self.create_service(kind, name, respond)

    def lacks(self, **topics: str) -> str:
        """Which of these nodes, known by a topic that each publishes, is not there."""
        away = [node for node, topic in topics.items() if not self.has_publisher(topic)]
        return f"Waiting for {' and '.join(away)}." if away else ""

    def has_publisher(self, topic: str) -> bool:
        return bool(self.count_publishers(self.resolve_topic_name(topic)))

    def _on_scene(self, message: msg.Scene) -> None:
        latest = self.scene_message
        if message.epoch == latest.epoch and message.revision < latest.revision:
            raise RefdialogError("This scene is older than the one before it.")
        self.scene, self.scene_message = in_order(checked(scene_from_ros(message))), message
        self.scene_changed(restarted=latest.epoch not in (0, message.epoch))
