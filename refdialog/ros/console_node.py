"""The web console's node.

Subscribes to `scene`, `belief`, `commitment`, `speech`, `utterance`, `utterance_nbest`,
`/diagnostics` and perception's camera. Publishes what is typed on `utterance`.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event
from uuid import uuid4

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.exceptions import NameValidationException
from rclpy.node import Node, NodeNameNonExistentError
from rclpy.qos import QoSProfile
from rclpy.signals import SignalHandlerOptions
from rclpy.subscription import Subscription
from rclpy.validate_namespace import validate_namespace
from rclpy.validate_topic_name import validate_topic_name
from std_msgs.msg import String

from refdialog.console.board import Board
from refdialog.ros import qos
from refdialog.ros.console_camera import ConsoleCamera
from refdialog.ros.dialogue_messages import belief_from_ros, commitment_from_ros
from refdialog.ros.main import DIALOGUE_NODES
from refdialog.ros.scene_messages import scene_from_ros
from refdialog.ros.spinning import spinning
from refdialog.world.errors import RefdialogError
from refdialog_interfaces import msg

_FRAME_PERIOD, _CHECK_PERIOD = 0.15, 0.5  # seconds
_REPORT_LASTS = 3.0  # a node reports its health once a second
# Not only the latest, since a short plan would be missed.
_EVERY_STATE = QoSProfile(depth=qos.EVENTS.depth, durability=qos.STATE.durability)


class ConsoleNode(Node):
    def __init__(self, namespace: str, image_topic: str | None = None) -> None:
        super().__init__(f"console_{uuid4().hex[:8]}", namespace=namespace)
        self.board = board = Board(f"Live, in the namespace {self.get_namespace()}", is_live=True)
        self._camera = ConsoleCamera(self, board, image_topic)
        self._reporters = {f"{self.resolve_topic_name(n)}: status": n for n in DIALOGUE_NODES}
        self._complaints: dict[str, tuple[str, float]] = {}  # by node, with when each came
        self._talk: list[Subscription] = []
        self._follow(*map(self.resolve_topic_name, ("utterance", "speech")))
        self.create_subscription(msg.Scene, "scene", self._on_scene, qos.STATE)
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_reports, qos.EVENTS)
        self.create_timer(_FRAME_PERIOD, self._camera.show)
        self.create_timer(_CHECK_PERIOD, self._check)

    def say(self, text: str) -> None:
        """The line is logged when it comes back, as anyone else's is."""
        if self._utterances.get_subscription_count() < 2:
            raise RefdialogError(f"No node listens on {self._utterances.topic_name} yet.")
        self._utterances.publish(String(data=text))

    def restart(self) -> None:
        raise RefdialogError("Only a scene file or a picture can be started again.")

    def _follow(self, utterance: str, speech: str) -> None:
        for subscription in self._talk:
            self.destroy_subscription(subscription)
        self._topics = utterance, speech
        self._utterances = self.create_publisher(String, utterance, qos.EVENTS)
        # When several messages are ready, rclpy takes them in this order: causes come first.
        self._talk = [
            self.create_subscription(String, utterance, lambda m: self._heard(m.data), qos.EVENTS),
            self.create_subscription(msg.NBest, "utterance_nbest", self._on_nbest, qos.EVENTS),
            self.create_subscription(msg.Commitment, "commitment", self._on_commitment, qos.EVENTS),
            self.create_subscription(String, speech, self._on_speech, qos.EVENTS),
            self.create_subscription(msg.Belief, "belief", self._on_belief, _EVERY_STATE),
        ]

    def _follow_remaps(self) -> None:
        """The tracker reads one topic of plain text, and has one more of its own."""
        tracker = "belief_tracker", self.get_namespace()
        with suppress(NodeNameNonExistentError):
            read = _text_topics(self.get_subscriber_names_and_types_by_node(*tracker))
            written = _text_topics(self.get_publisher_names_and_types_by_node(*tracker)) - read
            if len(read) == len(written) == 1 and (*read, *written) != self._topics:
                self._follow(*read, *written)

    def _heard(self, text: str) -> None:
        if text.strip():
            with self.board.logging() as log:
                log.partner(text)

    def _on_nbest(self, nbest: msg.NBest) -> None:
        if nbest.transcripts:
            self._heard(max(nbest.transcripts, key=lambda heard: heard.confidence).text)

    def _on_speech(self, speech: String) -> None:
        with self.board.logging() as log:
            log.speech(speech.data)

    def _on_commitment(self, commitment: msg.Commitment) -> None:
        self.board.show_commitment(commitment_from_ros(commitment))

    def _on_belief(self, belief: msg.Belief) -> None:
        self.board.show_belief(belief_from_ros(belief))

    def _on_scene(self, scene: msg.Scene) -> None:
        self.board.show_scene(scene_from_ros(scene))

    def _on_reports(self, reports: DiagnosticArray) -> None:
        for report in reports.status:
            if name := self._reporters.get(report.name):
                complaint = "" if report.level == DiagnosticStatus.OK else report.message
                self._complaints[name] = complaint, time.monotonic()

    def _check(self) -> None:
        self._camera.connect()
        self._follow_remaps()
        fresh = time.monotonic() - _REPORT_LASTS
        complaints = [
            f"{name}: {text}"
            for name, (text, at) in self._complaints.items()
            if text and at > fresh
        ]
        troubles = [self._absentees(), *sorted(complaints), self._camera.trouble]
        self.board.show_troubles([trouble for trouble in troubles if trouble])

    def _absentees(self) -> str | None:
        running, here = set(self.get_node_names_and_namespaces()), self.get_namespace()
        missing = [name for name in DIALOGUE_NODES if (name, here) not in running]
        if not missing:
            return None
        elsewhere = sorted(where for name, where in running if name == "belief_tracker")
        is_lost = elsewhere and len(missing) == len(DIALOGUE_NODES)
        hint = f" For the robot that is running, use --namespace {elsewhere[0]}" if is_lost else ""
        return f"Waiting for {', '.join(missing)}.{hint}"


def _text_topics(topics: list[tuple[str, list[str]]]) -> set[str]:
    return {name for name, kinds in topics if "std_msgs/msg/String" in kinds}


@contextmanager
def watching(namespace: str, image_topic: str | None, crashed: Event) -> Iterator[ConsoleNode]:
    try:
        validate_namespace(namespace if namespace.startswith("/") else f"/{namespace}")
        validate_topic_name(image_topic or "image")
    except NameValidationException as error:
        raise RefdialogError(str(error)) from error
    qos.allow_large_images()
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        with spinning([node := ConsoleNode(namespace, image_topic)], crashed):
            yield node
    finally:
        rclpy.shutdown()
