"""The rules on stale messages, acting once and stopping, with messages in awkward orders."""

from dataclasses import replace

import pytest
from support import steps

from refdialog import Listener, Speaker
from refdialog.posg import handover
from refdialog.posg.patience import Patience
from refdialog.posg.tracker import BeliefTracker
from refdialog.world.exchange import Interpretation, Move
from refdialog.world.scene import ColorShare


@pytest.fixture
def tracker(kitchen):
    return BeliefTracker(kitchen)


def interpret(tracker, text, said_at=None):
    said_at = said_at or tracker.ears.lines_heard + 1
    context = tracker.context()
    readings = Listener().interpret(text, tracker.world.scene, context)
    return Interpretation(context.stamp, tuple(readings), said_at, words=text)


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


@pytest.mark.parametrize(
    ("change", "holds"), [({"position": (1.0, 0.1, 1.0)}, True), ({"place": "shelf"}, False)]
)
def test_a_proposal_outlasts_a_scene_in_which_things_only_shift(tracker, kitchen, change, holds):
    tracker.hear(interpret(tracker, "get the kettle"))
    proposal = propose(tracker)
    tracker.observe(kitchen.with_objects([replace(kitchen.object("plate"), **change)]), 1)
    assert tracker.commit(proposal) == holds


def test_revisions_may_start_again_lower(tracker, kitchen):
    for revision in (1000, 500):
        tracker.observe(kitchen.with_door("cupboard", False), revision)
    tracker.hear(interpret(tracker, "get the kettle"))
    assert tracker.commit(propose(tracker))


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_wrong_object_that_was_taken_is_not_taken_back(tracker, kitchen, is_stopped):
    tracker.hear(interpret(tracker, "pick up the kettle"))
    tracker.commit(propose(tracker))
    while tracker.body.acting:
        tracker.step_done()
    tracker.observe(kitchen.with_objects([replace(kitchen.object("kettle"), place=None)]), 1)
    tracker.hear(interpret(tracker, "no, the plate"))
    while not tracker.body.acting:
        assert tracker.commit(propose(tracker))
    while tracker.body.next_step.verb != "putdown":
        tracker.step_done()
    if is_stopped:
        tracker.stop()
    tracker.step_failed(gripper_is_empty=True)
    assert tracker.body.may_have_lost_hold != is_stopped
    expected = [] if is_stopped else ["goto counter", "pickup plate"]
    assert list(map(str, tracker.body.steps)) == expected


@pytest.mark.parametrize("event", ["wait", "new ids"])
def test_a_controller_that_reports_nothing_is_told_to_halt(tracker, event):
    if event == "wait":
        tracker.hear(interpret(tracker, "wait"))
    else:
        tracker.forget_objects()
    assert tracker.body.halts == 1
    assert steps(tracker.take_turn()) == []


@pytest.mark.parametrize("is_given_up", [False, True])
def test_a_job_that_was_given_up_does_not_start_when_its_door_opens(kitchen, is_given_up):
    tracker = BeliefTracker(kitchen, verbs=["pickup"])
    tracker.hear(interpret(tracker, "get the mixing bowl"))
    tracker.commit(propose(tracker))
    assert tracker.is_busy
    if is_given_up:
        tracker.give_up("Sorry.")
    tracker.observe(kitchen.with_door("cupboard", False), 1)
    assert steps(tracker.take_turn()) == ([] if is_given_up else ["pickup mixing_bowl"])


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
    ("request_", "early"),
    [("get the kettle next to the toaster", "yes"), ("get the blue mug", "the first one")],
)
def test_nor_do_words_from_before_it_that_the_listener_reads_late(tracker, request_, early):
    for said_at, text in enumerate([request_, early], 1):
        tracker.overhear([(text, 1)], said_at)
    tracker.hear(interpret(tracker, request_, said_at=1))
    tracker.commit(propose(tracker))
    tracker.hear(interpret(tracker, early, said_at=2))
    assert propose(tracker) is None
    tracker.hear(interpret(tracker, early, said_at=3))
    assert propose(tracker).move is Move.ACT


@pytest.mark.parametrize("restarted", [True, False])
def test_words_grounded_in_ids_that_have_passed_on_are_read_again(tracker, kitchen, restarted):
    tracker.overhear([("get the red mug", 1)], said_at=1)
    late = interpret(tracker, "get the red mug")
    swap = {"red_mug": "kettle", "kettle": "red_mug"}
    things = tuple(replace(thing, id=swap.get(thing.id, thing.id)) for thing in kitchen.objects)
    if restarted:
        tracker.forget_objects()
    tracker.observe(replace(kitchen, objects=things), 2)
    tracker.hear(late)
    assert propose(tracker) is None
    assert tracker.ears.awaited
    tracker.hear(interpret(tracker, "get the red mug"))
    assert propose(tracker).referent == "kettle"


def test_a_thing_keeps_its_colours_when_it_is_moved(kitchen):
    stripes = (ColorShare((200, 40, 40), 0.6), ColorShare((250, 250, 250), 0.4))
    tracker = BeliefTracker(
        kitchen.with_objects([replace(kitchen.object("kettle"), colors=stripes)])
    )
    tracker.hear(interpret(tracker, "put the kettle on the shelf"))
    tracker.commit(propose(tracker))
    while tracker.body.acting:
        tracker.step_done()
        assert tracker.world.scene.object("kettle").colors == stripes
    assert [(t.place, t.colors) for t in tracker.context().handled] == [("shelf", stripes)]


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


def test_an_utterance_is_taken_in_once(tracker):
    heard = interpret(tracker, "open the cupboard")
    tracker.hear(heard)
    tracker.commit(propose(tracker))
    tracker.step_done()
    tracker.step_done()
    tracker.hear(heard)
    assert propose(tracker) is None


def test_words_that_later_ones_have_overtaken_are_dropped(tracker):
    lines = {1: "get the kettle", 2: "never mind"}
    for said_at, text in lines.items():
        tracker.overhear([(text, 1)], said_at)
    for said_at in (2, 1):
        tracker.hear(interpret(tracker, lines[said_at], said_at))
    assert not tracker.has_request


def test_chatter_does_not_put_a_proposal_out_of_date(tracker):
    tracker.hear(interpret(tracker, "get the kettle"))
    proposal = propose(tracker)
    tracker.hear(interpret(tracker, "thank you"))
    assert tracker.commit(proposal)


def test_try_again_waits_for_the_stopped_step_to_end(tracker):
    tracker.hear(interpret(tracker, "pick up the kettle"))
    tracker.commit(propose(tracker))
    tracker.stop()
    tracker.hear(interpret(tracker, "try again"))
    assert steps(tracker.take_turn()) == ["stop"]
    tracker.step_failed()
    assert steps(tracker.take_turn()) == ["goto counter", "pickup kettle"]


def test_unanswered_words_are_offered_again_and_then_given_up(tracker):
    patience, tracker.ears.now = Patience(tracker), 0.0
    tracker.overhear([("get the kettle", 1)], said_at=1)
    assert [patience.check(now, timeout=10) for now in (0, 1)] == [None, None]
    assert [utterance.text for utterance in patience.unanswered] == ["get the kettle"]
    assert patience.check(10, timeout=10) == "listener"
    assert "say it again" in tracker.take_turn().say
    tracker.hear(interpret(tracker, "get the kettle", said_at=1))
    assert propose(tracker) is None


def ask(tracker, words):
    query = tracker.resolve(words)
    tracker.hear(Listener().reground(tracker.world.scene, tracker.context()))
    respond(tracker)
    return query


def respond(tracker):
    while proposal := propose(tracker):
        assert tracker.commit(proposal)


@pytest.mark.parametrize(
    ("words", "answers", "meant"),
    [
        ("the kettle", [], {"kettle"}),
        ("please put the kettle on the shelf", [], {"kettle"}),
        ("the blue mug", ["pick up the darker one"], {"royal_mug"}),
        ("the blue mug", ["where is the plate?", "the darker one"], {"royal_mug"}),
        ("the blue mug", ["no, the red one"], {"red_mug"}),
        ("the blue mug", ["both"], {"royal_mug", "sky_mug"}),
        ("the blue mug", ["never mind"], set()),
    ],
)
def test_a_query_finds_its_objects_and_moves_nothing(tracker, words, answers, meant):
    query = ask(tracker, words)
    for answer in answers:
        assert query.outcome is None
        tracker.hear(interpret(tracker, answer))
        respond(tracker)
    assert query.outcome == ("resolved" if meant else "called_off")
    assert set(query.referents) == meant
    assert not tracker.body.acting


def test_an_unanswered_query_ends(tracker):
    query = ask(tracker, "the blue mug")
    for now in (0, 20, 200):
        assert query.outcome is None
        tracker.tick(now)
    assert query.outcome == "no_answer"
    assert tracker.belief().question is None


@pytest.mark.parametrize(
    ("done", "succeeded", "held"),
    [(1, False, None), (1, True, "kettle"), (3, False, "kettle"), (3, True, None)],
)
def test_a_new_tracker_knows_what_is_in_the_gripper(tracker, kitchen, done, succeeded, held):
    tracker.hear(interpret(tracker, "put the kettle on the shelf"))
    tracker.commit(propose(tracker))
    for _ in range(done):
        tracker.step_done()
    successor, previous = BeliefTracker(kitchen), tracker.belief()
    in_hand = handover.held_object(previous, succeeded, kitchen, ids_hold=True)
    successor.take_over(in_hand, handover.was_busy(previous))
    assert successor.world.held_id == held
    assert "ask again" in propose(successor).text
    assert not successor.body.acting
