"""Running nodes, each on a thread of its own, so that a busy model never holds up "stop"."""

import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread

from rclpy.action import ActionClient, ActionServer
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node

from refdialog.ros.managed_node import ManagedNode
from refdialog.world.errors import RefdialogError

_TIME_TO_WIND_DOWN = 2.0  # seconds


@contextmanager
def spinning(nodes: Sequence[Node], stop: Event | None = None) -> Iterator[None]:
    """Start and spin the nodes during the block, then destroy them. A crash sets `stop`."""
    for node in nodes:
        if isinstance(node, ManagedNode):
            node.start()
    stop = stop or Event()
    executors = [SingleThreadedExecutor() for _ in nodes]
    # An executor's own `wake` makes it look again, but does not make `spin_once` return.
    alarms = [node.create_guard_condition(lambda: None) for node in nodes]
    crashes: list[Exception] = []

    def spin_once(node: Node, executor: SingleThreadedExecutor, timeout: float | None) -> None:
        try:
            executor.spin_once(timeout)
        except RefdialogError as error:  # one bad message does not end the node
            _note_dropped(node, error)
        except Exception as error:
            if isinstance(node, ManagedNode) and node.is_stateless:
                # It would only meet the same latched message when it started again.
                node.diagnostics.note_dropped(traceback.format_exc())
            else:
                crashes.append(error)
                stop.set()

    def spin(node: Node, executor: SingleThreadedExecutor) -> None:
        executor.add_node(node)
        while not stop.is_set():
            spin_once(node, executor, None)
        wind_down = getattr(node, "wind_down", lambda: True)
        deadline = time.monotonic() + _TIME_TO_WIND_DOWN
        while not wind_down() and time.monotonic() < deadline:
            spin_once(node, executor, 0.05)

    threads = [Thread(target=spin, args=pair) for pair in zip(nodes, executors, strict=True)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for node, executor, thread, alarm in zip(nodes, executors, threads, alarms, strict=True):
            alarm.trigger()
            thread.join()
            executor.shutdown()
            _destroy(node)
    if crashes:
        raise crashes[0]


def _note_dropped(node: Node, error: RefdialogError) -> None:
    if isinstance(node, ManagedNode):
        node.diagnostics.note_dropped(error)
    else:
        node.get_logger().warning(f"Dropped a message. {error}", throttle_duration_sec=5)


def _destroy(node: Node) -> None:
    """rclpy leaves actions alive, and with them the DDS participant and its threads."""
    node.destroy_node()
    for waitable in list(node.waitables):
        if isinstance(waitable, ActionClient | ActionServer):
            waitable.destroy()
