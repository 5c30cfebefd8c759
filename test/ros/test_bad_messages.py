"""Each field of each message between the nodes, in turn, holds something that it should not."""

import math
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

import pytest
from std_msgs.msg import Header

from refdialog import Listener, RefdialogError, Speaker
from refdialog.posg.surroundings import in_order
from refdialog.posg.tracker import BeliefTracker
from refdialog.ros import dialogue_messages as messages
from refdialog.ros.scene_messages import scene_from_ros, scene_to_ros
from refdialog.ros.skill_client import goal_for
from refdialog.world.exchange import Interpretation

BAD = {float: [math.nan, math.inf, -1.0], str: ["", "no such thing"]}
LINES = ["pick up the red mug", "put the blue mug by the kettle", "the darker one"]


def spoilt(message):
    """Yields the message again and again, each time with one field spoilt."""
    for name in message.get_fields_and_field_types():
        value = getattr(message, name)
        for bad in BAD.get(type(value), [[], value[:1] * 2] if isinstance(value, list) else []):
            setattr(message, f"_{name}", bad)  # past the setter's checks, as the wire is
            yield message
            setattr(message, f"_{name}", value)
        for part in value[:1] if isinstance(value, list) else [value]:
            if hasattr(part, "get_fields_and_field_types"):
                yield from (message for _ in spoilt(part))


def interpret(tracker, text, scene):
    context = tracker.context()
    readings = tuple(Listener().interpret(text, scene, context))
    return Interpretation(context.stamp, readings, tracker.ears.lines_heard + 1, words=text)


def respond(tracker, scene):
    belief = tracker.belief()
    assert all(0 <= p <= 1 + 1e-9 for p in (*belief.referents.values(), belief.absent))
    if proposal := Speaker().propose(belief, scene):
        tracker.commit(proposal)
    for step in tracker.body.steps:
        point = goal_for(step, tracker.world.scene, Header()).pose.pose.position
        assert math.isfinite(point.x + point.y + point.z)
    while tracker.body.acting:
        tracker.step_done()


@pytest.fixture(scope="module")
def scene(kitchen):
    kept = ("sky_mug", "royal_mug", "red_mug", "kettle")
    return replace(kitchen, objects=tuple(kitchen.object(name) for name in kept))


@pytest.fixture(params=[1, 2], ids=["request", "answer"])
def moment(request, scene):
    """A tracker that holds a mug, and the next line."""
    tracker = BeliefTracker(scene)
    for text in LINES[: request.param]:
        tracker.hear(interpret(tracker, text, scene))
        respond(tracker, scene)
    return tracker, LINES[request.param]


def test_an_interpretation(scene, moment):
    tracker, line = moment
    for message in spoilt(messages.interpretation_to_ros(interpret(tracker, line, scene))):
        with suppress(RefdialogError):
            heard, victim = messages.interpretation_from_ros(message), deepcopy(tracker)
            victim.hear(heard)
            respond(victim, scene)


def test_a_context(scene, moment):
    tracker, line = moment
    for message in spoilt(messages.context_to_ros(tracker.context())):
        with suppress(RefdialogError):
            readings = Listener().interpret(line, scene, messages.context_from_ros(message))
            assert sum(reading.weight for reading in readings) == pytest.approx(1)


def test_a_belief_and_a_proposal(scene, moment):
    tracker, line = moment
    tracker.hear(interpret(tracker, line, scene))
    speaker = Speaker()
    for message in spoilt(messages.belief_to_ros(tracker.belief())):
        with suppress(RefdialogError):
            speaker.propose(messages.belief_from_ros(message), scene)
    for message in spoilt(messages.proposal_to_ros(speaker.propose(tracker.belief(), scene))):
        with suppress(RefdialogError):
            (victim := deepcopy(tracker)).commit(messages.proposal_from_ros(message))
            assert {step.target for step in victim.body.steps}.isdisjoint({"sky_mug", "kettle"})


def test_a_scene(scene):
    for message in spoilt(scene_to_ros(scene, Header(), 1, 1)):
        with suppress(RefdialogError):
            tracker = BeliefTracker(seen := in_order(scene_from_ros(message)))
            tracker.hear(interpret(tracker, "get the lightest mug on the left", seen))
            respond(tracker, seen)
