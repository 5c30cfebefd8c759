"""A client of every topic, service and action. Each call returns when its answer has come."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import rclpy
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from rclpy.time import Time
from std_msgs.msg import String
from std_srvs.srv import Trigger

from refdialog.ros import qos
from refdialog.ros.scene_messages import scene_from_ros
from refdialog.world.errors import RefdialogError
from refdialog.world.exchange import Question
from refdialog.world.scene import Scene
from refdialog_interfaces import action, msg, srv

_PATIENCE = 120.0  # seconds
_SERVICES = {"ground": srv.Ground, "describe": srv.Describe, "stop": Trigger}


@contextmanager
def probing(namespace: str, check: Callable[[], None]) -> Iterator["Probe"]:
    """`check` raises if there is no point in waiting any longer."""
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        probe = Probe(namespace, check)
        yield probe
        probe.close()
    finally:
        rclpy.shutdown()


class Probe:
    def __init__(self, namespace: str, check: Callable[[], None]) -> None:
        self._node = node = Node("probe", namespace=namespace, start_parameter_services=False)
        self._check, self._executor = check, SingleThreadedExecutor()
        self._executor.add_node(node)
        self._latest: dict[str, Any] = {}
        self.image_delays: list[float] = []  # from the camera's stamp until the scene is known
        self._inputs = [
            node.create_subscription(kind, topic, partial(self._latest.__setitem__, topic), profile)
            for kind, topic, profile in [
                (String, "speech", qos.EVENTS),
                (String, "bare/speech", qos.EVENTS),
                (msg.Proposal, "proposal", qos.EVENTS),
                (msg.Scene, "scene", qos.STATE),
            ]
        ]
        node.create_subscription(msg.SceneHeartbeat, "scene_heartbeat", self._on_heartbeat, 1)
        self._outputs = {
            topic: node.create_publisher(String, topic, qos.EVENTS)
            for topic in ("utterance", "bare/utterance")
        }
        self._clients = {name: node.create_client(kind, name) for name, kind in _SERVICES.items()}
        self._resolver = ActionClient(node, action.ResolveReference, "resolve_reference")

    def close(self) -> None:
        self._resolver.destroy()
        self._node.destroy_node()

    @property
    def question(self) -> Question | None:
        proposal = self._latest["proposal"]
        options = [list(option.ids) for option in proposal.options]
        return Question(proposal.text, options) if proposal.move == "ask" else None

    def connect(self) -> None:
        self._wait_for(
            lambda: (
                all(client.service_is_ready() for client in self._clients.values())
                and all(subscription.get_publisher_count() for subscription in self._inputs)
                and self._outputs["utterance"].get_subscription_count() > 1
                and self._resolver.server_is_ready()
            ),
            "the nodes to start",
        )
        # What is sent before every hop of the relay has found the next is lost.
        self._latest.pop("bare/speech", None)
        self._wait_for(self._ping, "the bare relay")

    def next_scene(self, frames: int) -> Scene:
        """That of a new run of perception, once it has seen so many frames."""
        self._latest.pop("scene", None)
        self._wait_for(lambda: "scene" in self._latest, "a scene")
        known = len(self.image_delays)
        self._wait_for(lambda: len(self.image_delays) >= known + frames, "images")
        del self.image_delays[known:]
        return scene_from_ros(self._latest["scene"])

    def pause(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._executor.spin_once(left)

    def say(self, text: str) -> bool:
        """True once the robot speaks, and false if it has chosen to act without a word."""
        self._send("utterance", text, "proposal", "speech")
        self._wait_for(
            lambda: (
                "proposal" in self._latest
                and ("speech" in self._latest or not self._latest["proposal"].text)
            ),
            f"a reply to {text!r}",
        )
        return "speech" in self._latest

    def relay(self, text: str) -> None:
        self._send("bare/utterance", text, "bare/speech")
        self._wait_for(lambda: "bare/speech" in self._latest, "the bare relay")

    def call(self, service: str, **fields: str) -> None:
        response = self._clients[service].call_async(_SERVICES[service].Request(**fields))
        self._wait_for(response.done, f"the {service} service")
        if not response.result().success:
            raise RefdialogError(f"The {service} service failed. {response.result().message}")

    def resolve(self, text: str) -> None:
        """Until it has a result, or has asked its first question."""
        replies: list[Any] = []

        def on_feedback(message: Any) -> None:
            if message.feedback.question:
                replies.append(None)

        goal = self._resolver.send_goal_async(action.ResolveReference.Goal(text=text), on_feedback)
        self._wait_for(goal.done, "resolve_reference to accept")
        goal.result().get_result_async().add_done_callback(replies.append)
        self._wait_for(lambda: bool(replies), "resolve_reference to answer")
        result = replies[0] and replies[0].result().result
        if result and result.outcome in (result.FAILED, result.CALLED_OFF):
            raise RefdialogError(f"resolve_reference failed. {result.message}")

    def _ping(self) -> bool:
        self._outputs["bare/utterance"].publish(String())
        self.pause(0.1)
        return "bare/speech" in self._latest

    def _send(self, topic: str, text: str, *awaited: str) -> None:
        for name in awaited:
            self._latest.pop(name, None)
        self._outputs[topic].publish(String(data=text))

    def _on_heartbeat(self, heartbeat: msg.SceneHeartbeat, info: Any) -> None:
        taken = Time.from_msg(heartbeat.header.stamp).nanoseconds
        self.image_delays.append((info["received_timestamp"] - taken) / 1e9)

    def _wait_for(self, condition: Callable[[], bool], what: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not condition():
            self._check()
            if time.monotonic() > deadline:
                raise RefdialogError(f"Gave up waiting for {what}.")
            self._executor.spin_once(0.1)
