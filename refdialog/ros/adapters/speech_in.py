"""Passing a speech recogniser's own messages on to `utterance` and `utterance_nbest`."""

import math
import re
from collections.abc import Callable
from typing import Any

from rclpy.node import Node
from std_msgs.msg import String

from refdialog.ros import qos
from refdialog.ros.adapters import interface
from refdialog.ros.parameters import Setting, check_ros_name
from refdialog_interfaces import msg

_USUAL_NAMES = {"topic": "", "ros4hri": "humans/voices", "whisper_ros": "whisper/transcription"}
_MOST_VOICES = 16
_UNTRACKED_VOICE = "anonymous_speaker"
_VOICE_ID = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")


class Finals:
    """One voice's final results, each once. Some recognisers leave the last one in the field."""

    def __init__(self) -> None:
        self._last: tuple[str, object] = ("", None)

    def is_new(self, final: str, incremental: str, stamp: object) -> bool:
        """`stamp` is None if the recogniser gives none."""
        (last, last_stamp), self._last = self._last, (final, stamp)
        is_left_over = incremental not in ("", final) or (stamp is not None and stamp == last_stamp)
        return bool(final.strip()) and not (final == last and is_left_over)


class SpeechIn:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._choice = Setting(
            node, "speech_in", "topic", "Where the words come from.", choices=list(_USUAL_NAMES)
        )
        self._name = Setting(
            node,
            "speech_in_name",
            "",
            "The recogniser's topic, or for ros4hri the voices' prefix. Empty: the usual one.",
            check=check_ros_name,
        )

    def configure(self) -> None:
        self._topic = self._name.value or _USUAL_NAMES[self._choice.value]
        self._connect: Callable[[], None] = lambda: None
        if self._choice.value == "ros4hri":
            self._ids = interface("hri_msgs/msg/IdsList", self._choice)
            self._speech = interface("hri_msgs/msg/LiveSpeech", self._choice)
            self._connect = self._follow_voices
        elif self._choice.value == "whisper_ros":
            self._speech = interface("whisper_msgs/msg/Transcription", self._choice)
            self._connect = self._follow_whisper

    def activate(self) -> None:
        self._sources: dict[str, Any] = {}
        self._connect()

    def trouble(self) -> str:
        if self._sources and not any(s.get_publisher_count() for s in self._sources.values()):
            return f"No recogniser publishes on {self._node.resolve_topic_name(self._topic)}."
        return ""

    def _follow_whisper(self) -> None:
        words = self._node.create_publisher(String, "utterance", qos.EVENTS)

        def on_transcription(transcription: Any) -> None:
            if text := transcription.text.strip():
                words.publish(String(data=text))

        self._subscribe(self._speech, self._topic, on_transcription)

    def _follow_voices(self) -> None:
        self._words = self._node.create_publisher(msg.NBest, "utterance_nbest", qos.EVENTS)
        self._subscribe(self._ids, f"{self._topic}/tracked", self._on_tracked)
        self._follow_voice(_UNTRACKED_VOICE)

    def _on_tracked(self, tracked: Any) -> None:
        """A voice is kept after it leaves the list, since its last words may be on their way."""
        for voice in filter(_VOICE_ID.fullmatch, tracked.ids[:_MOST_VOICES]):
            self._follow_voice(voice)
        for topic in list(self._sources)[2:-_MOST_VOICES]:
            self._node.destroy_subscription(self._sources.pop(topic))

    def _follow_voice(self, voice: str) -> None:
        topic, finals = f"{self._topic}/{voice}/speech", Finals()

        def on_speech(speech: Any) -> None:
            stamp = speech.header.stamp if speech.header.stamp.sec else None
            if finals.is_new(speech.final, speech.incremental, stamp):
                is_given = math.isfinite(speech.confidence) and speech.confidence > 0
                heard = msg.Transcript(text=speech.final)
                heard.confidence = speech.confidence if is_given else 0.0
                self._words.publish(msg.NBest(transcripts=[heard]))

        if topic not in self._sources:
            self._subscribe(self._speech, topic, on_speech)
        elif voice != _UNTRACKED_VOICE:
            self._sources[topic] = self._sources.pop(topic)  # it is now the latest

    def _subscribe(self, kind: Any, topic: str, callback: Callable[[Any], None]) -> None:
        self._sources[topic] = self._node.create_subscription(kind, topic, callback, qos.EVENTS)
