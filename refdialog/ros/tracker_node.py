"""The `belief_tracker` node, which alone speaks and acts.

Subscribes to `scene`, `scene_heartbeat`, `interpretation`, `proposal`, `handover`, `utterance`,
`utterance_nbest` and `robot_speaking`. Publishes `belief`, `context`, `commitment` and `speech`.
Serves `stop` and `resolve_reference`. Calls `perform`.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from std_msgs.msg import Header
from std_srvs.srv import Trigger

from refdialog.posg.partner.mind import Partner
from refdialog.posg.patience import Patience
from refdialog.posg.runner import BLIND, PlanRunner, Sight, Skills
from refdialog.posg.tracker import BeliefTracker
from refdialog.ros import dialogue_messages as messages
from refdialog.ros import qos
from refdialog.ros.adapters import interface
from refdialog.ros.adapters.intents import IntentPublisher
from refdialog.ros.adapters.speech_in import SpeechIn
from refdialog.ros.adapters.speech_out import SpeechOut
from refdialog.ros.diagnostics import Health, Level, steady_clock
from refdialog.ros.dialogue_node import DialogueNode
from refdialog.ros.profile_saver import ProfileSaver
from refdialog.ros.resolver import Resolver
from refdialog.ros.skill_client import SkillClient, goal_for
from refdialog.ros.stopwatch import Stopwatch
from refdialog.ros.takeover import Takeover, step_label
from refdialog.ros.tracker_settings import TrackerSettings
from refdialog.world.actions import Action, skills
from refdialog.world.exchange import Commitment, Utterance
from refdialog.world.tasks import load_tasks
from refdialog_interfaces import msg

_TICK_PERIOD, _BRISK_PERIOD = 1.0, 0.1  # seconds; the second only while it waits for something
_WORDS_KEPT = 1000  # unread, so that a flood does not wash "stop" away


class TrackerNode(DialogueNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("belief_tracker", **options)
        # rclpy calls the earliest of these last, once the settings have their new values.
        self.add_post_set_parameters_callback(lambda _: self._carry_on())
        self._settings = TrackerSettings(self)
        self._speech_in, self._speech_out = SpeechIn(self), SpeechOut(self, self._on_talking)
        # It outlasts deactivation, to see a running goal cancelled.
        self._perform = SkillClient(self, self._goal_for, self._carry_on, self._on_late_success)
        self._resolver = Resolver(self, self._carry_on)
        self._stopwatch, self._sight, self._saver = Stopwatch(self), Sight(), ProfileSaver()
        self._header, self._last_failure = Header(), ""

    def configure(self) -> None:
        settings = self._settings
        self._speech_in.configure()
        self._speech_out.configure()
        self._intent = None
        if settings.actions_out.value == "intents":
            self._intent = interface("hri_actions_msgs/msg/Intent", settings.actions_out)
        tasks = load_tasks(settings.tasks_file.value) if settings.tasks_file.value else ()
        partner = Partner(tasks, self._saver.open(settings.profile_file.value))
        self._tracker = BeliefTracker(self.scene, partner)
        self._runner = PlanRunner(self._tracker)
        self._takeover = Takeover(self._tracker, self._perform)

    def activate(self) -> None:
        super().activate()
        self._contexts = self.create_publisher(msg.Context, "context", qos.STATE)
        self._beliefs = self.create_publisher(msg.Belief, "belief", qos.STATE)
        self._commitments = self.create_publisher(msg.Commitment, "commitment", qos.EVENTS)
        self._speech_in.activate()
        self._speech_out.activate()
        self._skills: Skills = (
            IntentPublisher(self, self._intent) if self._intent else self._perform
        )
        self._resolver.open(self._tracker)
        self._patience = Patience(self._tracker)
        self._published: object = None
        # When several messages are ready, rclpy takes them in this order: stop words come first.
        self.listen(self._on_words, _WORDS_KEPT)
        self._follow(msg.Interpretation, "interpretation", self._on_interpretation, qos.EVENTS)
        self._follow(msg.Proposal, "proposal", self._on_proposal, qos.EVENTS)
        self.create_subscription(msg.SceneHeartbeat, "scene_heartbeat", self._on_heartbeat, 1)
        self._follow(msg.Handover, "handover", self._takeover.offer, qos.STATE)
        self.serve(Trigger, "stop", self._on_stop)
        self.create_timer(_TICK_PERIOD, self._on_tick, clock=steady_clock())
        self._brisk = self.create_timer(_BRISK_PERIOD, self._on_tick, clock=steady_clock())
        self._update()

    def deactivate(self) -> None:
        self._come_to_rest()

    def wind_down(self) -> bool:
        """Once this node has gone, nothing could stop the robot. True when it is at rest."""
        if self.is_active:
            self._come_to_rest()
        return self._perform.is_at_rest and self._resolver.is_at_rest and self._saver.is_at_rest

    def health(self) -> Health:
        tracker, hindrance = self._tracker, self._skills.hindrance()
        values = {
            "lines heard": tracker.ears.lines_heard,
            "steps done": tracker.body.steps_done,
            "running step": tracker.body.next_step or "",
            "last failure": self._last_failure,
        }
        can_see = self._can_see(self._stopwatch.read())
        errors = [
            self.lacks(color_perception="scene", listener="interpretation", speaker="proposal"),
            "" if can_see else f"Cannot act: {BLIND.cause}.",
            f"Cannot act: {hindrance.cause}." if hindrance and self._runner.is_idle else "",
            self._speech_in.trouble(),
            self._speech_out.trouble(),
            self._saver.trouble,
        ]
        if any(errors):
            return Health(Level.ERROR, " ".join(filter(None, errors)), values)
        if self._perform.server_count > 1:
            return Health(Level.WARN, "Several nodes serve perform, and each will act.", values)
        return Health(values=values)

    def scene_changed(self, restarted: bool) -> None:
        self._header = self.scene_message.header
        self._sight.note_scene(is_from_camera=self._header.stamp != Header().stamp)
        if restarted:
            self._tracker.forget_objects()
        self._tracker.observe(self.scene, self.scene_message.revision)
        self._carry_on()

    def _follow(self, kind: type, topic: str, take: Callable[[Any], None], profile: Any) -> None:
        def on_message(message: Any) -> None:
            self._tracker.ears.now = time.monotonic()
            take(message)
            self._carry_on()

        self.create_subscription(kind, topic, on_message, profile)

    def _on_words(self, utterance: Utterance) -> None:
        tracker, halts = self._tracker, self._tracker.body.halts
        tracker.ears.now = time.monotonic()
        tracker.overhear(utterance.transcripts, utterance.said_at)
        if tracker.body.halts != halts:  # else there is nothing to do, which matters in a flood
            self._speech_out.hush()
            self._carry_on()

    def _on_talking(self, is_talking: bool, line: str) -> None:
        self._tracker.ears.echoes.note_begun(line, time.monotonic())
        self._tracker.ears.echoes.note_talking(is_talking, time.monotonic())

    def _on_interpretation(self, interpretation: msg.Interpretation) -> None:
        self._tracker.hear(messages.interpretation_from_ros(interpretation))

    def _on_proposal(self, proposal: msg.Proposal) -> None:
        self._take_over(is_heard=True)  # someone is talking to it
        if self._takeover.previous:
            return  # what the gripper holds is not known yet, and the speaker will propose again
        is_watched = self._commitments.get_subscription_count()
        self._tracker.on_commit = self._on_commit if is_watched else None
        self._tracker.commit(messages.proposal_from_ros(proposal))

    def _on_commit(self, commitment: Commitment) -> None:
        self._commitments.publish(messages.commitment_to_ros(commitment))

    def _on_heartbeat(self, heartbeat: msg.SceneHeartbeat) -> None:
        self._sight.note_image(heartbeat.revision, self._stopwatch.read())
        if heartbeat.revision == self.scene_message.revision:
            # A pose is as new as the last image that bore it out.
            self._header = Header(stamp=heartbeat.header.stamp, frame_id=self._header.frame_id)
        if self._runner.is_idle and not self._brisk.is_canceled():  # a step may be waiting for it
            self._carry_on()

    def _on_late_success(self, step: Action) -> None:
        self._tracker.step_done_late(step)
        self._carry_on()

    def _on_stop(self, _: Trigger.Request) -> dict[str, Any]:
        self._tracker.stop()
        self._speech_out.hush()
        self._carry_on()
        return {}

    def _on_tick(self) -> None:
        timeout = self._settings.reply_timeout.value
        if node := self._patience.check(time.monotonic(), timeout):
            self._note_failure(f"The {node} did not answer within {timeout:g} s.")
        self._take_over(self._speech_out.is_heard)
        self._speech_out.carry_on()
        self._carry_on()

    def _take_over(self, is_heard: bool) -> None:
        if self.scene_message.revision:
            self._takeover.carry_on(self.scene, self.scene_message.epoch, is_heard)

    def _come_to_rest(self) -> None:
        self._resolver.close()
        if self._tracker.is_busy:
            self._tracker.stop()
        self._tracker.body.brake()
        self._tracker.ears.give_up()
        self._carry_on()

    def _carry_on(self) -> None:
        if self.is_active:
            self._update()

    def _update(self) -> None:
        """Bring the skills, the latched state and the speech up to date with the tracker."""
        tracker, settings, now = self._tracker, self._settings, self._stopwatch.read()
        tracker.budget.set_rate(settings.max_error.value)
        tracker.body.verbs = skills(settings.verbs.value)
        tracker.ears.drops_echoes, tracker.ears.now = settings.drop_echoes.value, time.monotonic()
        tracker.ears.echoes.time_to_transcribe = settings.echo_timeout.value
        if self._stopwatch.take_jump_back():
            self.get_logger().warning("Time has jumped back, so the dialogue starts afresh.")
            tracker.world.let_go()
            tracker.forget_objects()
        tracker.tick(now)
        can_see, patience = self._can_see(now), settings.ready_timeout.value
        if failure := self._runner.carry_on(self._skills, now, can_see, patience):
            self._note_failure(failure)
        self._resolver.carry_on(now, can_see, patience, self._header)
        self._publish(tracker.take_turn().say)
        self._saver.keep(tracker.partner.profile)
        if not self._is_waiting():
            self._brisk.cancel()
        elif self._brisk.is_canceled():
            self._brisk.reset()

    def _publish(self, say: str | None) -> None:
        tracker, settings, unanswered = self._tracker, self._settings, self._patience.unanswered
        limits = settings.verbs.value, settings.max_error.value
        state = tracker.stamp, tracker.ears.lines_heard, unanswered, limits
        if not say and state == self._published:
            return
        self._published = state
        context = replace(tracker.context(), unanswered=unanswered)
        if say:  # the listener must know of a question by the time that its answer comes
            self._contexts.publish(messages.context_to_ros(context))
            self._speech_out.say(say)
        self._beliefs.publish(messages.belief_to_ros(tracker.belief()))
        if not say:
            self._contexts.publish(messages.context_to_ros(context))

    def _is_waiting(self) -> bool:
        """For something that no message announces, or that has a short timeout."""
        tracker = self._tracker
        is_pending = self._takeover.previous is not None or not self._resolver.is_at_rest
        return is_pending or tracker.body.acting or self._patience.is_waiting

    def _can_see(self, now: float) -> bool:
        timeout = self._settings.scene_timeout.value
        return self._sight.is_fresh(self.scene_message.revision, now, timeout)

    def _goal_for(self, step: Action) -> tuple[Any, str]:
        tracker = self._tracker
        label = step_label(tracker.stamp.epoch, tracker.body.steps_done)
        return goal_for(step, tracker.world.scene, self._header), label

    def _note_failure(self, failure: str) -> None:
        self._last_failure = failure
        self.get_logger().warning(failure)
