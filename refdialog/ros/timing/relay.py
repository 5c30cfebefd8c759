"""A node that only passes text on: the least that a hop between Python processes can cost."""

import sys
from collections.abc import Sequence
from contextlib import suppress

import rclpy
from rclpy.executors import ExternalShutdownException
from std_msgs.msg import String

# The way of an utterance: through the listener, the tracker, the speaker, and the tracker again.
ROUTES = {
    "listener": [("utterance", "interpretation")],
    "tracker": [("interpretation", "belief"), ("proposal", "speech")],
    "speaker": [("belief", "proposal")],
}


def command(name: str, namespace: str) -> Sequence[str]:
    return sys.executable, "-m", __name__, name, namespace


def _run(name: str, namespace: str) -> None:
    rclpy.init(args=[])
    node = rclpy.create_node(f"bare_{name}", namespace=namespace)
    for source, target in ROUTES[name]:
        onward = node.create_publisher(String, f"bare/{target}", 10)
        node.create_subscription(String, f"bare/{source}", onward.publish, 10)
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)


if __name__ == "__main__":
    _run(*sys.argv[1:])
