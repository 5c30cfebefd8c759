"""The rules on stale messages, acting once and stopping, with messages in awkward orders."""

from dataclasses import replace

import pytest
from support import steps

from refdialog import Listener, Speaker
from refdialog.posg.tracker import BeliefTracker
from refdialog.world.exchange import Interpretation, Move


@pytest.fixture
def tracker(kitchen):
    return BeliefTracker(kitchen)


def interpret(tracker, text, said_at=1):
    context = tracker.context()
    readings = Listener().interpret(text, tracker.world.scene, context)
    return Interpretation(context.stamp, tuple(readings), said_at)


def propose(tracker):
    return Speaker().propose(tracker.belief(), tracker.world.scene)


def test_a_proposal_is_taken_up_once(tracker):
    tracker.hear(interpret(tracker, "pick up the kettle"))
    proposal = propose(tracker)
    assert [tracker.commit(proposal), tracker.commit(proposal)] == [True, False]
    assert steps(tracker.take_turn()) == ["goto counter", "pickup kettle"]
    assert steps(tracker.take_turn()) == []


@pytest.mark.parametrize("field", ["epoch", "turn", "scene_revision"])
def test_a_proposal_for_another_state_is_dropped(tracker, field):
    tracker.hear(interpret(tracker, "get the kettle"))
    proposal = propose(tracker)
    stamp = replace(proposal.stamp, **{field: getattr(proposal.stamp, field) + 1})
    assert not tracker.commit(replace(proposal, stamp=stamp))
    assert tracker.commit(proposal)


def test_the_speaker_cannot_make_it_act_on_an_unsettled_referent(tracker):
    tracker.hear(interpret(tracker, "get the blue mug"))
    assert not tracker.commit(replace(propose(tracker), move=Move.ACT, referent="sky_mug"))
    assert steps(tracker.take_turn()) == []


def test_an_interpretation_for_an_earlier_tracker_is_dropped(tracker, kitchen):
    tracker.hear(interpret(BeliefTracker(kitchen), "get the kettle"))
    assert propose(tracker) is None


def test_a_yes_from_before_a_question_does_not_answer_it(tracker):
    tracker.hear(interpret(tracker, "get the kettle next to the toaster"))
    early = interpret(tracker, "yes")
    tracker.commit(propose(tracker))
    tracker.hear(early)
    assert tracker.belief().question.options == [["kettle"]]
    tracker.hear(interpret(tracker, "yes"))
    assert propose(tracker).move is Move.ACT


@pytest.mark.parametrize(
    "stop", [BeliefTracker.stop, lambda tracker: tracker.overhear([("STOP!", 1)], said_at=2)]
)
def test_a_request_that_stop_overtook_never_starts(tracker, stop):
    tracker.overhear([("get the kettle", 1)], said_at=1)
    stop(tracker)
    tracker.hear(interpret(tracker, "get the kettle", said_at=1))
    assert propose(tracker) is None
    tracker.hear(interpret(tracker, "get the kettle", said_at=3))
    assert propose(tracker).move is Move.ACT


@pytest.mark.parametrize("listener_first", [True, False])
def test_a_stop_word_is_answered_once(tracker, listener_first):
    events = [
        lambda: tracker.overhear([("stop", 1)], said_at=1),
        lambda: tracker.hear(interpret(tracker, "stop", said_at=1)),
    ]
    for event in reversed(events) if listener_first else events:
        event()
    assert tracker.take_turn().say == "Stopped."


def test_a_new_plan_waits_until_the_stopped_step_has_ended(tracker):
    tracker.hear(interpret(tracker, "get the kettle"))
    tracker.commit(propose(tracker))
    tracker.step_done()
    tracker.stop()
    tracker.take_turn()
    tracker.hear(interpret(tracker, "pick up the plate", said_at=5))
    assert propose(tracker) is None
    tracker.step_done()  # the pickup finished before it could be cancelled
    tracker.step_failed()
    tracker.commit(propose(tracker))
    assert steps(tracker.take_turn()) == ["goto counter", "putdown kettle counter", "pickup plate"]


def test_a_question_does_not_outlive_the_ids_that_it_is_about(tracker):
    tracker.hear(interpret(tracker, "get the blue mug"))
    tracker.commit(propose(tracker))
    tracker.forget_objects()
    assert tracker.belief().question is None
    assert "lost track" in propose(tracker).text


def test_a_publisher_whose_clock_is_behind_is_still_heard(tracker):
    tracker.overhear([("stop", 1)], said_at=100)
    tracker.overhear([("get the kettle", 1)], said_at=5)
    tracker.hear(interpret(tracker, "get the kettle", said_at=5))
    assert tracker.commit(propose(tracker))
    tracker.overhear([("stop", 1)], said_at=6)
    assert tracker.body.halted


def test_a_held_object_does_not_hide_the_one_that_inherits_its_id(tracker, kitchen):
    tracker.hear(interpret(tracker, "pick up the kettle"))
    tracker.commit(propose(tracker))
    tracker.step_done()
    tracker.step_done()
    tracker.forget_objects()
    tracker.observe(kitchen, revision=2)
    assert tracker.world.scene.object("kettle") == kitchen.object("kettle")
    assert tracker.world.held.kind == "kettle"
