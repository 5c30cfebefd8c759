"""A robot whose eyes and skills the test scripts, around real dialogue nodes."""

import time
from contextlib import ExitStack, contextmanager
from importlib import import_module
from threading import Lock
from uuid import uuid4

import rclpy
from action_msgs.msg import GoalStatus, GoalStatusArray
from diagnostic_msgs.msg import DiagnosticArray
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from rcl_interfaces.srv import SetParameters
from rclpy.action import ActionClient, ActionServer, CancelResponse, GoalResponse
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.qos import qos_profile_action_status_default
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import Header, String
from support import CONFIG, on_executor

from refdialog import Scene
from refdialog.ros import qos
from refdialog.ros.dialogue_messages import step_from_ros
from refdialog.ros.kitchen_node import KitchenNode
from refdialog.ros.processes import NodeProcesses
from refdialog.ros.scene_messages import scene_to_ros
from refdialog.ros.spinning import spinning
from refdialog.sim.kitchen import Kitchen
from refdialog_interfaces import msg
from refdialog_interfaces.action import Perform

PATIENT = {"ready_timeout": 60, "reply_timeout": 120, "answer_timeout": 60, "scene_timeout": 60}
MAP = str(CONFIG / "kitchen_map.yaml")
GET_KETTLE = ["goto counter", "pickup kettle", "goto partner"]


def wait_for(condition, patience=120):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "a condition of the test never came true"
        time.sleep(0.01)
    return result


class Eyes(Node):
    """Publishes the true kitchen, as perception would."""

    def __init__(self, namespace):
        super().__init__("eyes", namespace=namespace)
        self.is_blind, self.epoch = False, time.time_ns()
        self.revision = self.epoch
        self.scenes = self.create_publisher(msg.Scene, "scene", qos.STATE)
        self._heartbeats = self.create_publisher(msg.SceneHeartbeat, "scene_heartbeat", qos.EVENTS)
        self.show(Scene.load(CONFIG / "kitchen.yaml"))
        self.create_timer(0.1, self._beat)

    def show(self, scene):
        self.revision += 1
        self.scenes.publish(scene_to_ros(scene, self._header(), self.epoch, self.revision))

    def _beat(self):
        if not self.is_blind:
            beat = msg.SceneHeartbeat(header=self._header(), revision=self.revision)
            self._heartbeats.publish(beat)

    def _header(self):
        return Header(stamp=self.get_clock().now().to_msg(), frame_id="map")


class Arm(Node):
    """A `perform` server. A step succeeds at once, unless `manner` names another way for it."""

    def __init__(self, namespace):
        super().__init__("arm", namespace=namespace)
        # By step: "reject", "fail", "empty" (nothing is held), "slow" (until cancelled),
        # "too late" (the same, but it has its effect) or "hang".
        self.manner = {}
        self.goals, self.ended, self._running = [], [], []
        self.frozen = Lock()  # while a test holds this, the server answers nothing
        ActionServer(
            self,
            Perform,
            "perform",
            self._conclude,
            goal_callback=self._on_goal,
            handle_accepted_callback=self._running.append,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )
        self.create_timer(0.02, self._work)

    def _manner(self, goal):
        return self.manner.get(str(step_from_ros(goal)))

    def _on_goal(self, goal):
        with self.frozen:
            self.goals.append(str(step_from_ros(goal)))
        return GoalResponse.REJECT if self._manner(goal) == "reject" else GoalResponse.ACCEPT

    def _work(self):
        for goal in list(self._running):
            manner = self._manner(goal.request)
            waits = manner in ("slow", "too late") and not goal.is_cancel_requested
            if manner != "hang" and not waits:
                self._running.remove(goal)
                goal.execute()

    def _conclude(self, goal):
        manner = self._manner(goal.request)
        ending = {None: "succeed", "fail": "abort", "empty": "abort"}.get(manner, "canceled")
        getattr(goal, ending)()
        self.ended.append(ending)
        success = manner in (None, "too late")
        return Perform.Result(
            success=success, message="it slipped", gripper_empty=manner == "empty"
        )


class Person(Node):
    def __init__(self, namespace):
        super().__init__("person", namespace=namespace)
        self.speech, self.belief, self.health = [], msg.Belief(), {}
        self.words = self.create_publisher(String, "utterance", 1000)
        self._ears = self.create_subscription(
            String, "speech", lambda line: self.speech.append(line.data), 1000
        )
        self.create_subscription(
            msg.Belief, "belief", lambda belief: setattr(self, "belief", belief), qos.STATE
        )
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, 100)

    @property
    def is_connected(self):
        return self.words.get_subscription_count() and self._ears.get_publisher_count()

    def _on_health(self, report):
        self.health.update({status.name: status for status in report.status})


class Robot(ExitStack):
    """Nodes run on threads of the test's own process, which has already paid for torch."""

    def __init__(self, namespace=None):
        super().__init__()
        self.namespace = namespace or f"/test_{uuid4().hex}"
        self._running = {}
        self.callback(lambda: print(*self.person.speech, sep="\n"))  # shown if the test fails
        self.callback(lambda: self.end(*reversed(self._running)))
        self.person = self.run("person", Person(self.namespace))

    def run(self, name, node):
        self._running[name] = ExitStack()
        self._running[name].enter_context(spinning([node]))
        setattr(self, name, node)
        return node

    def end(self, *names):
        with ExitStack() as stack:
            for name in reversed(names):
                stack.push(self._running.pop(name))

    def start(self, *names, **parameters):
        """`parameters` go to each node that has them."""
        for name in names:
            if name in ("eyes", "arm"):
                self.run(name, {"eyes": Eyes, "arm": Arm}[name](self.namespace))
                continue
            given = PATIENT | parameters
            if name != "tracker":  # a test sets the tracker's clock or lifecycle, and no other's
                given = {k: v for k, v in given.items() if k not in ("use_sim_time", "autostart")}
            overrides = [Parameter(key, value=value) for key, value in given.items()]
            self.run(name, _class(name)(namespace=self.namespace, parameter_overrides=overrides))
        return self

    def start_all(self, without=(), **parameters):
        names = [n for n in ("eyes", "arm", "listener", "speaker", "tracker") if n not in without]
        return self.start(*names, **parameters).when_ready()

    def start_in_kitchen(self, **parameters):
        """With real perception, and the built-in kitchen for eyes and an arm."""
        self.start_kitchen()
        self.start("perception", "listener", "speaker", "tracker", **{"map_file": MAP} | parameters)
        self.when_it_sees()

    def start_processes(self, *names, **parameters):
        """Each must exit with 0 when the test is over."""
        self.processes = processes = NodeProcesses(self.namespace, PATIENT | parameters)

        def stop():
            assert set(processes.stop().values()) <= {0}

        self.callback(stop)
        processes.start(names)

    def start_kitchen(self):
        """The built-in one, for real perception to look at."""
        self.kitchen, self.steps = Kitchen(Scene.load(CONFIG / "kitchen.yaml")), []
        self.run(
            "body", KitchenNode(self.kitchen, lambda s: self.steps.append(str(s)), self.namespace)
        )
        self.body.step_duration = 0.05
        self._scenes = []
        status = "perform/_action/status"
        self._statuses = self.collect(GoalStatusArray, status, qos_profile_action_status_default)
        self.person.create_subscription(msg.Scene, "scene", self._scenes.append, qos.STATE)

    def running_goals(self):
        goals = self._statuses[-1].status_list if self._statuses else []
        return [goal for goal in goals if goal.status <= GoalStatus.STATUS_CANCELING]

    def when_it_sees(self, after_epoch=0):
        def has_seen():
            scene = self._scenes[-1] if self._scenes else msg.Scene()
            is_current = scene.revision == self.person.belief.stamp.scene_revision
            has_kinds = any(thing.kind == "kettle" for thing in scene.objects)
            return scene.epoch > after_epoch and is_current and has_kinds and scene.epoch

        self.when_ready()
        return wait_for(has_seen)

    def when_ready(self):
        wait_for(lambda: self.person.is_connected and self.person.belief.stamp.scene_revision)
        return self

    def say(self, text):
        self.person.words.publish(String(data=text))

    def tell(self, text):
        """Gives what the robot says, once it has said and done all that it will."""
        heard, spoken = self.person.belief.lines_heard, len(self.person.speech)
        # Below 0 if we missed some lines. A line may also come ahead of the belief that counts it.
        offset = min(spoken - self.person.belief.lines_spoken, 0)
        self.say(text)

        def is_done():
            belief = self.person.belief
            has_arrived = len(self.person.speech) >= belief.lines_spoken + offset
            is_idle = belief.cue == "none" and not belief.acting
            return belief.lines_heard > heard and has_arrived and is_idle

        wait_for(is_done)
        return " ".join(self.person.speech[spoken:])

    def hears(self, words):
        return wait_for(lambda: any(words in line for line in self.person.speech))

    def begin_slow_step(self, manner="slow"):
        self.arm.manner["pickup kettle"] = manner
        self.say("get the kettle")
        wait_for(lambda: "pickup kettle" in self.arm.goals)

    def set(self, node="belief_tracker", **values):
        """Gives the reason for any refusal."""
        wanted = [Parameter(name, value=value).to_parameter_msg() for name, value in values.items()]
        results = self.call(SetParameters, f"{node}/set_parameters", parameters=wanted).results
        return "".join(result.reason for result in results if not result.successful)

    def change(self, node, transition):
        wanted = Transition(id=getattr(Transition, f"TRANSITION_{transition.upper()}"))
        return self.call(ChangeState, f"{node}/change_state", transition=wanted).success

    def health(self, node, words):
        name = f"{self.namespace}/{node}: status"
        health = self.person.health
        return wait_for(lambda: name in health and words in health[name].message and health[name])

    def publisher(self, kind, topic, profile=qos.EVENTS, listeners=1):
        publisher = self.person.create_publisher(kind, topic, profile)
        wait_for(lambda: publisher.get_subscription_count() >= listeners)
        return publisher

    def collect(self, kind, topic, profile=qos.EVENTS):
        received = []
        subscription = self.person.create_subscription(kind, topic, received.append, profile)
        wait_for(subscription.get_publisher_count)
        return received

    def call(self, kind, name, **fields):
        client = self.person.create_client(kind, name)
        wait_for(client.service_is_ready)
        return result_of(client.call_async(kind.Request(**fields)))

    def send_goal(self, kind, name, on_feedback=None, **fields):
        client = ActionClient(self.person, kind, name)
        wait_for(client.server_is_ready)
        return result_of(self.request(client.send_goal_async, kind.Goal(**fields), on_feedback))

    def request(self, method, *arguments):
        return on_executor(self.person, method, *arguments)


def result_of(future):
    wait_for(future.done)
    return future.result()


def _class(name):
    """Imported late, so that two_hosts.py loads no torch."""
    return getattr(import_module(f"refdialog.ros.{name}_node"), f"{name.title()}Node")


@contextmanager
def lone_robot(namespace=None):
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        with Robot(namespace) as robot:
            yield robot
    finally:
        rclpy.shutdown()
