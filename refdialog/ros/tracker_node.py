"""The `belief_tracker` node, which alone speaks and acts.

Subscribes to `scene`, `interpretation` and `proposal`, and for stop words to `utterance` and
`utterance_nbest`. Publishes `belief`, `context` and `speech`. Serves `stop`. Calls `perform`.
"""

from typing import Any

from std_msgs.msg import String
from std_srvs.srv import Trigger

from refdialog.posg.partner.mind import Partner
from refdialog.posg.tracker import BeliefTracker
from refdialog.ros import qos
from refdialog.ros.dialogue_messages import (
    belief_to_ros,
    commitment_to_ros,
    context_to_ros,
    interpretation_from_ros,
    proposal_from_ros,
)
from refdialog.ros.dialogue_node import DialogueNode
from refdialog.ros.parameters import declare
from refdialog.ros.skill_client import SkillClient, goal_for
from refdialog.world.actions import Action, Verb
from refdialog.world.acts import NBest
from refdialog.world.exchange import Stamp
from refdialog.world.profile import ProfileFile
from refdialog.world.tasks import load_tasks
from refdialog_interfaces import msg

_TICK_PERIOD = 0.2  # seconds
_TIME_TO_LOOK = 1.0  # for perception to report what an opened place holds


class TrackerNode(DialogueNode):
    def __init__(self) -> None:
        super().__init__("belief_tracker")
        tasks_file = declare(self, "tasks_file", "", "The partner's possible tasks. Empty: none.")
        profile_file = declare(
            self, "profile_file", "", "Where to keep the partner's words. Empty: nothing is saved."
        )
        max_error = declare(self, "max_error", 0.02, "The acceptable rate of wrong objects.")
        verbs = declare(
            self,
            "verbs",
            [str(verb) for verb in Verb if verb is not Verb.STOP],
            "What this robot can do. It asks the partner for the rest.",
        )
        step_timeout = declare(
            self, "step_timeout", 120.0, "Seconds after which a perform goal is cancelled."
        )
        self._ready_timeout = declare(
            self,
            "ready_timeout",
            3.0,
            "Seconds that a step waits for the perform server, and a pickup to see its object.",
        )
        tasks = load_tasks(tasks_file) if tasks_file else ()
        self._file = ProfileFile(profile_file) if profile_file else None
        partner = Partner(tasks, self._file.profile if self._file else None)
        moves = self.create_publisher(msg.Commitment, "commitment", qos.EVENTS)
        self._tracker = BeliefTracker(
            self.scene, partner, max_error, verbs, lambda m: moves.publish(commitment_to_ros(m))
        )
        self._skills = SkillClient(self, step_timeout, self._on_step_end)
        self._step_due_since: float | None = None
        self._looking_until: float | None = None
        self._published: Stamp | None = None

        self._contexts = self.create_publisher(msg.Context, "context", qos.STATE)
        self._beliefs = self.create_publisher(msg.Belief, "belief", qos.STATE)
        self._speech = self.create_publisher(String, "speech", qos.EVENTS)
        # When several messages are ready, rclpy takes them in this order: stop words come first.
        self.listen(self._on_words)
        self.create_subscription(
            msg.Interpretation, "interpretation", self._on_interpretation, qos.EVENTS
        )
        self.create_subscription(msg.Proposal, "proposal", self._on_proposal, qos.EVENTS)
        self.serve(Trigger, "stop", self._on_stop)
        self.create_timer(_TICK_PERIOD, self._on_tick)
        self._carry_on()

    def scene_changed(self, restarted: bool) -> None:
        if restarted:
            self._tracker.forget_objects()
        self._tracker.observe(self.scene, self.scene_message.revision)
        self._carry_on()

    def wind_down(self) -> bool:
        """Once this node has gone, nothing could stop the robot. True when it is at rest."""
        if self._tracker.body.acting and not self._tracker.body.halted:
            self._tracker.stop()
            self._carry_on()
        return not self._skills.busy

    def _on_words(self, heard: NBest, said_at: int) -> None:
        self._tracker.overhear(heard, said_at)
        self._carry_on()

    def _on_interpretation(self, interpretation: msg.Interpretation) -> None:
        self._tracker.hear(interpretation_from_ros(interpretation))
        self._carry_on()

    def _on_proposal(self, proposal: msg.Proposal) -> None:
        self._tracker.commit(proposal_from_ros(proposal))
        self._carry_on()

    def _on_stop(self, _: Trigger.Request) -> dict[str, Any]:
        self._tracker.stop()
        self._carry_on()
        return {}

    def _on_tick(self) -> None:
        self._tracker.tick(self._now())
        self._skills.check_deadline(self._now())
        self._carry_on()

    def _on_step_end(self, failure: str | None) -> None:
        body = self._tracker.body
        if failure is not None:
            self._fail(failure)
        elif body.is_looking and len(body.steps) == 1:
            self._looking_until = self._now() + _TIME_TO_LOOK
        else:
            self._tracker.step_done()
        self._carry_on()

    def _carry_on(self) -> None:
        """Bring the skills, the latched state and the speech up to date with the tracker."""
        body = self._tracker.body
        if body.halted:
            self._skills.cancel(self._now())
        if self._looking_until is not None:
            if body.halted or not 0 < self._looking_until - self._now() <= _TIME_TO_LOOK:
                self._looking_until = None
                self._tracker.step_done()
        elif body.next_step and not self._skills.busy:
            self._start(body.next_step)
        say = self._tracker.take_turn().say
        belief = self._tracker.belief()
        if say or belief.stamp != self._published:
            self._published = belief.stamp
            # Before the speech, so that the listener knows of a question when the answer comes.
            self._contexts.publish(context_to_ros(self._tracker.context()))
            self._beliefs.publish(belief_to_ros(belief))
        if say:
            self._speech.publish(String(data=say))
        if self._file:
            self._file.keep(self._tracker.partner.profile)

    def _start(self, step: Action) -> None:
        now = self._now()
        if self._step_due_since is None:
            self._step_due_since = now
        overdue = now - self._step_due_since >= self._ready_timeout
        target = self.scene.by_id.get(step.target or "")
        # A cupboard that has just been opened needs a frame or two to show where things are.
        looking = step.verb is Verb.PICKUP and not (target and target.visible)
        if self._tracker.body.halted:
            self._fail("it was stopped")
        elif self._tracker.body.plan_is_outdated:
            self._fail("the object has moved")
        elif (looking or not self._skills.has_server) and not overdue:
            return
        elif not self._skills.has_server:
            self._fail(f"nothing serves the action {self.resolve_topic_name('perform')}")
        elif looking and not self._tracker.world.knows_of(step.target or ""):
            self._fail("the object has gone")
        else:
            self._skills.send(
                goal_for(step, self._tracker.world.scene, self.scene_message.header), now
            )
        self._step_due_since = None

    def _fail(self, reason: str) -> None:
        if not self._tracker.body.halted:
            self.get_logger().warning(f"'{self._tracker.body.next_step}' failed: {reason}.")
        self._tracker.step_failed()

    def _now(self) -> float:
        return float(self.get_clock().now().nanoseconds) / 1e9
