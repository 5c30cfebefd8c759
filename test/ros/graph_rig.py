"""Real nodes in their own processes, and a partner and a kitchen in the test's."""

from contextlib import ExitStack
from uuid import uuid4

import rclpy
from rclpy.signals import SignalHandlerOptions
from support import CONFIG

from refdialog import Scene
from refdialog.ros.graph import PATIENT
from refdialog.ros.kitchen_node import KitchenNode
from refdialog.ros.partner_node import PartnerNode
from refdialog.ros.processes import NodeProcesses
from refdialog.ros.spinning import spinning
from refdialog.sim.kitchen import Kitchen


class Rig(ExitStack):
    def __enter__(self):
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        self.callback(rclpy.shutdown)
        self.namespace = f"/test_{uuid4().hex}"
        self.processes = NodeProcesses(
            self.namespace, PATIENT | {"map_file": str(CONFIG / "kitchen_map.yaml")}
        )
        self.speech, self.steps = [], []
        self.partner = PartnerNode(self.namespace, self.speech.append, self.processes.check)
        self.enter_context(spinning([self.partner]))
        self.callback(self._expect_clean_exits)
        return self

    def start_kitchen(self, step_duration=0.05):
        self.kitchen = Kitchen(Scene.load(CONFIG / "kitchen.yaml"))
        self.robot = KitchenNode(self.kitchen, lambda s: self.steps.append(str(s)), self.namespace)
        self.robot.step_duration = step_duration
        self.enter_context(spinning([self.robot]))

    def start_everything(self, step_duration=0.05):
        self.start_kitchen(step_duration)
        self.processes.start(["color_perception", "listener", "belief_tracker", "speaker"])
        self.partner.wait_until_ready()

    def collect(self, kind, topic, qos=10):
        received = []
        subscription = self.partner.create_subscription(kind, topic, received.append, qos)
        self.wait_for(subscription.get_publisher_count)
        return received

    def call(self, kind, name, **fields):
        client = self.partner.create_client(kind, name)
        self.wait_for(client.service_is_ready)
        response = client.call_async(kind.Request(**fields))
        self.wait_for(response.done)
        return response.result()

    def wait_for(self, condition):
        self.partner.wait_for(condition, "a condition of the test")

    def _expect_clean_exits(self):
        codes = self.processes.stop()
        assert set(codes.values()) <= {0}, codes
