"""The four nodes, each in its own process, around the built-in kitchen."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event
from uuid import uuid4

import rclpy
from rclpy.signals import SignalHandlerOptions

from refdialog.ros.kitchen_node import KitchenNode
from refdialog.ros.main import DIALOGUE_NODES
from refdialog.ros.partner_node import PartnerNode
from refdialog.ros.processes import NodeProcesses
from refdialog.ros.spinning import spinning
from refdialog.sim.kitchen import Kitchen
from refdialog.sim.scenario import Scenario
from refdialog.sim.transcript import Transcript
from refdialog.world.errors import RefdialogError

_PATIENT = {"ready_timeout": 20.0}  # a busy machine renders the opened cupboard slowly


@contextmanager
def running_nodes(
    scenario: Scenario, kitchen: Kitchen, transcript: Transcript, composed: bool
) -> Iterator[PartnerNode]:
    # On loopback and in a namespace of its own, the demo cannot move a real robot.
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    os.environ.pop("ROS_STATIC_PEERS", None)
    namespace = f"/demo_{uuid4().hex[:8]}"
    files = {"map_file": str(scenario.map_file), "tasks_file": str(scenario.tasks_file or "")}
    processes, crashed = NodeProcesses(namespace, files | _PATIENT), Event()

    def check() -> None:
        processes.check()
        if crashed.is_set():
            raise RefdialogError("The built-in kitchen has stopped.")

    with ExitStack() as cleanup:
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        cleanup.callback(rclpy.shutdown)
        partner = PartnerNode(namespace, transcript.robot, check)
        robot = KitchenNode(kitchen, transcript.step, namespace)
        cleanup.enter_context(spinning([partner, robot], crashed))
        cleanup.callback(processes.stop)
        processes.start(["composed"] if composed else DIALOGUE_NODES)
        if kitchen.frame().detections:  # the first frames may come before the detector is found
            partner.wait_for(
                lambda: any(t.visible and t.kind for t in partner.scene.objects), "kinds"
            )
        partner.wait_until_ready()
        yield partner
