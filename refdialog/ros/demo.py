"""The nodes and a simulated kitchen, each in its own process, and a partner in this one."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from uuid import uuid4

import rclpy
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import Image

from refdialog.ros.encodings import rgb_from_ros
from refdialog.ros.graph import graph
from refdialog.ros.processes import NodeProcesses
from refdialog.ros.scenario_partner import ScenarioPartner
from refdialog.ros.spinning import spinning
from refdialog.sim.film import Film
from refdialog.sim.scenario import Scenario
from refdialog.sim.transcript import Transcript


@contextmanager
def attending(
    namespace: str, transcript: Transcript, check: Callable[[], None], arguments: Sequence[str] = ()
) -> Iterator[ScenarioPartner]:
    rclpy.init(args=list(arguments), signal_handler_options=SignalHandlerOptions.NO)
    try:
        partner = ScenarioPartner(namespace, transcript, check)
        with spinning([partner]):
            yield partner
    finally:
        rclpy.shutdown()


@contextmanager
def running_nodes(
    scenario: Scenario,
    transcript: Transcript,
    gazebo: bool,
    film: Film | None = None,
    **switches: bool,
) -> Iterator[ScenarioPartner]:
    """`switches` are those of the launch files."""
    # On loopback and in a namespace of its own, the demo cannot move a real robot.
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    os.environ.pop("ROS_STATIC_PEERS", None)
    namespace = f"/demo_{uuid4().hex[:8]}"
    arguments = {"namespace": namespace, "scenario": str(scenario.path)}
    arguments |= {name: str(value) for name, value in switches.items()}
    whole = graph("kitchen" if gazebo else "dialogue", arguments, with_partner=False)
    processes = NodeProcesses(namespace, {})
    with ExitStack() as cleanup:
        for number in (signal.SIGTERM, signal.SIGHUP):  # which would leave the processes running
            cleanup.callback(
                signal.signal, number, signal.signal(number, signal.default_int_handler)
            )
        partner = cleanup.enter_context(attending(namespace, transcript, processes.check))
        cleanup.callback(processes.stop)
        processes.start_graph(whole)
        if film:
            show = film.show
            partner.create_subscription(
                Image, "simulation/overview", lambda image: show(rgb_from_ros(image)), 10
            )
        partner.wait_for_kitchen()
        yield partner
