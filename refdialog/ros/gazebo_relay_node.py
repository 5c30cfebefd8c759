"""The `gazebo_relay` node, which follows ros_gz_bridge's file where that package is absent."""

from threading import Lock
from typing import Any

from gz import transport
from rclpy.node import Node

from refdialog.ros.gazebo_messages import CONVERSIONS, Conversion
from refdialog.ros.parameters import declare
from refdialog.world.document import Entry

_KEYS = ["gz_topic_name", "ros_topic_name", "gz_type_name", "ros_type_name", "direction"]
_OPTIONS = ["lazy", "publisher_queue", "subscriber_queue"]
_QUEUE = 10
_LAZY_PERIOD = 0.5  # seconds

# These last as long as the process. Unsubscribing waits for a callback that waits for the GIL.
_gazebo_nodes: list[Any] = []


class RelayNode(Node):
    def __init__(self) -> None:
        super().__init__("gazebo_relay")
        self._gazebo = transport.Node()
        _gazebo_nodes.append(self._gazebo)
        self._publishing, self._is_open = Lock(), True
        path = declare(self, "config_file", "", "The topics, in ros_gz_bridge's YAML format.")
        for entry in Entry.load(path).items():
            fields = entry.fields(_KEYS, _OPTIONS)
            gz_topic, ros_topic, gz_type, ros_type, direction = (fields[k].text() for k in _KEYS)
            known = {_type_names(c): c for c in CONVERSIONS.get(direction, [])}
            if (conversion := known.get((gz_type, ros_type))) is None:
                raise entry.error(
                    f"gazebo_relay cannot carry {gz_type} and {ros_type} in the direction "
                    f"{direction}. Install ros_gz_bridge."
                )
            queue = fields.get(
                "publisher_queue" if direction == "GZ_TO_ROS" else "subscriber_queue"
            )
            depth = int(queue.number()) if queue else _QUEUE
            if direction == "GZ_TO_ROS":
                publisher = self.create_publisher(conversion.ros_type, ros_topic, depth)
                lazy = "lazy" in fields and fields["lazy"].flag()
                self._to_ros(gz_topic, publisher, conversion, lazy)
            else:
                self._to_gazebo(ros_topic, gz_topic, conversion, depth)

    def destroy_node(self) -> None:
        with self._publishing:
            self._is_open = False
        super().destroy_node()

    def _to_ros(self, topic: str, publisher: Any, conversion: Conversion, lazy: bool) -> None:
        def forward(message: Any) -> None:  # on one of Gazebo's threads
            with self._publishing:
                if self._is_open:
                    publisher.publish(conversion.convert(message))

        def subscribe() -> None:
            if not lazy or publisher.get_subscription_count():
                waiting.cancel()
                self._gazebo.subscribe(conversion.gz_type, topic, forward, options)

        options = transport.SubscribeOptions()
        if conversion.most_per_second:
            options.msgs_per_sec = conversion.most_per_second
        waiting = self.create_timer(_LAZY_PERIOD, subscribe)
        subscribe()

    def _to_gazebo(self, topic: str, gz_topic: str, conversion: Conversion, depth: int) -> None:
        publisher = self._gazebo.advertise(gz_topic, conversion.gz_type)
        self.create_subscription(
            conversion.ros_type, topic, lambda m: publisher.publish(conversion.convert(m)), depth
        )


def _type_names(conversion: Conversion) -> tuple[str, str]:
    package = conversion.ros_type.__module__.partition(".")[0]
    return conversion.gz_type.DESCRIPTOR.full_name, f"{package}/msg/{conversion.ros_type.__name__}"
