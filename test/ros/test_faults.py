"""Skill servers, cameras, nodes and messages that misbehave."""

import math
from threading import Event

import pytest
from robot_rig import GET_KETTLE, wait_for
from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from refdialog import Listener, Speaker
from refdialog.ros import qos
from refdialog.world.profile import ProfileFile
from refdialog_interfaces import msg

UNRESPONSIVE = "My skills aren't responding."


def test_a_missing_skill_server_is_reported_and_the_request_can_be_tried_again(robot):
    robot.start_all(without=["arm"], ready_timeout=0.1)
    reply = robot.tell("get the kettle")
    assert reply.endswith(f"{UNRESPONSIVE} Sorry, I couldn't go to the counter.")
    robot.start("arm").health("belief_tracker", "OK")
    robot.tell("try again")
    assert robot.arm.goals == GET_KETTLE


@pytest.mark.parametrize(
    ("manner", "excuse"), [("reject", ""), ("fail", ""), ("slow", "That's taking too long. ")]
)
def test_a_step_that_goes_wrong_is_reported_and_ends_the_plan(robot, manner, excuse):
    robot.start_all(step_timeout=0.2 if manner == "slow" else 60)
    robot.arm.manner["goto counter"] = manner
    reply = robot.tell("get the kettle")
    assert reply == f"Getting the kettle. {excuse}Sorry, I couldn't go to the counter."
    assert robot.arm.goals == GET_KETTLE[:1]


@pytest.mark.parametrize(
    ("line", "reply", "goals"),
    [
        ("pick up the plate", "no longer holding", ["goto counter", "pickup plate"]),
        ("put it on the counter", "Sorry, I couldn't", []),
    ],
)
def test_a_thing_that_was_taken_out_of_the_gripper_is_not_held(robot, line, reply, goals):
    robot.start_all().tell("get the kettle")
    robot.arm.manner["putdown kettle counter"] = "empty"
    said = robot.tell(line)
    assert reply in said
    assert ("Sorry" in said) == (not goals)
    assert robot.arm.goals[3:] == ["goto counter", "putdown kettle counter", *goals]
    assert robot.person.belief.held != "kettle"


def test_nothing_more_is_sent_to_a_server_that_hangs(robot):
    robot.start_all().begin_slow_step("hang")
    robot.set(answer_timeout=0.2, ready_timeout=0.2)
    assert UNRESPONSIVE in robot.tell("stop")
    assert UNRESPONSIVE in robot.tell("open the cupboard")
    assert robot.arm.goals == GET_KETTLE[:2]
    robot.set(answer_timeout=60, ready_timeout=60)
    robot.arm.manner["pickup kettle"] = "slow"
    robot.tell("try again")
    assert robot.arm.goals[2:] == ["goto cupboard", "open cupboard"]


@pytest.mark.parametrize("has_planned_anew", [False, True])
def test_a_step_that_succeeds_after_it_was_given_up_still_counts(robot, has_planned_anew):
    robot.start_all().begin_slow_step("hang")
    robot.set(answer_timeout=0.2)
    assert UNRESPONSIVE in robot.tell("stop")
    robot.set(answer_timeout=60)
    if has_planned_anew:
        robot.say("try again")
        wait_for(lambda: robot.person.belief.acting)
    robot.arm.manner.clear()
    wait_for(lambda: robot.person.belief.held == "kettle")
    robot.tell("pick up the plate")
    assert robot.arm.goals[2:] == ["goto counter", "putdown kettle counter", "pickup plate"]


def test_a_goal_that_a_frozen_server_has_yet_to_read_is_not_sent_again(robot):
    robot.start_all().tell("come here")
    robot.set(answer_timeout=0.2, ready_timeout=0.2)
    robot.arm.manner["goto counter"] = "slow"
    with robot.arm.frozen:
        assert UNRESPONSIVE in robot.tell("get the kettle")
        assert UNRESPONSIVE in robot.tell("try again")
    wait_for(lambda: robot.arm.ended == ["succeed", "canceled"])
    robot.set(answer_timeout=60, ready_timeout=60)
    robot.arm.manner.clear()
    robot.tell("open the cupboard")
    assert robot.arm.goals == ["goto partner", "goto counter", "goto cupboard", "open cupboard"]


def test_a_server_that_dies_in_mid_step_is_reported(robot):
    robot.start_all().begin_slow_step("hang")
    robot.end("arm")
    robot.start("arm").hears("Sorry, I couldn't pick up the kettle.")
    robot.tell("open the cupboard")
    assert robot.arm.goals == ["goto cupboard", "open cupboard"]


def test_no_step_starts_once_the_camera_has_died(robot):
    robot.start_all().begin_slow_step()
    robot.eyes.is_blind = True
    robot.set(scene_timeout=0.2, ready_timeout=0.1)
    robot.health("belief_tracker", "no image lately")
    robot.arm.manner.clear()
    robot.hears("My camera isn't working.")
    assert "My camera isn't working." in robot.tell("open the cupboard")
    assert robot.arm.goals == GET_KETTLE[:2]
    robot.set(ready_timeout=60)
    robot.eyes.is_blind = False
    robot.tell("try again")
    assert robot.arm.goals[2:] == ["goto cupboard", "open cupboard"]


@pytest.mark.parametrize("how", ["word", "service"])
def test_stop_cancels_the_step_while_both_models_are_busy(robot, monkeypatch, how):
    robot.start_all().begin_slow_step()
    busy, released = set(), Event()

    def hold_up(model, method):
        work = getattr(model, method)

        def slowly(*arguments):
            busy.add(method)
            released.wait()
            return work(*arguments)

        monkeypatch.setattr(model, method, slowly)

    robot.callback(released.set)
    hold_up(Speaker, "propose")
    robot.say("where is the plate?")
    wait_for(lambda: busy)
    hold_up(Listener, "interpret")
    contexts = robot.collect(msg.Context, "context", qos.STATE)
    robot.say("open the cupboard")
    wait_for(lambda: len(busy) == 2 and contexts and contexts[-1].unanswered)
    if how == "word":
        robot.say("Stop!")
    else:
        assert robot.call(Trigger, "stop").success
    wait_for(lambda: robot.arm.ended == ["succeed", "canceled"])
    robot.hears("Stopped.")
    released.set()
    wait_for(lambda: robot.person.belief.lines_heard == 3 + (how == "word"))
    robot.tell("come here")
    assert robot.arm.goals == [*GET_KETTLE[:2], "goto partner"]


def test_a_tracker_that_is_shut_down_cancels_its_goal(robot):
    robot.start_all().begin_slow_step()
    robot.end("tracker")
    assert robot.arm.ended == ["succeed", "canceled"]


@pytest.mark.parametrize("node", ["listener", "speaker"])
def test_a_request_that_a_dead_node_held_up_is_given_up_aloud(robot, node):
    robot.start_all(without=[node], reply_timeout=0.5)
    robot.say("get the kettle")
    robot.hears("again.")
    robot.set(reply_timeout=60)
    robot.start(node).say("open the cupboard")
    wait_for(lambda: len(robot.arm.goals) == 2)
    assert robot.arm.goals == ["goto cupboard", "open cupboard"]


def test_the_robot_ignores_its_own_voice_but_hears_stop_over_it(robot):
    robot.start_all()
    speaking = robot.publisher(Bool, "robot_speaking")
    assert robot.tell("get the kettle next to the toaster").endswith("kettle?")
    assert robot.tell(robot.person.speech[-1].lower().strip("?")) == ""
    robot.tell("never mind")
    assert "the light blue one" in robot.tell("get the blue mug").lower()
    speaking.publish(Bool(data=True))
    robot.tell("um")  # by now it knows that it is speaking
    assert robot.tell("the light blue one") == ""
    assert robot.arm.goals == []
    robot.begin_slow_step()
    assert robot.tell("getting the kettle stop").endswith("Stopped.")
    assert robot.arm.goals == GET_KETTLE[:2]


def test_a_flood_neither_hides_stop_nor_starts_anything(robot):
    robot.start_all().begin_slow_step()
    junk = ["", " ", "thank you", "Принеси чайник", "把杯子给我", "🫖", "\x01", "x" * 100_000]
    for n in range(800):
        robot.say("stop" if n == 400 else junk[n % len(junk)])
    wait_for(lambda: robot.arm.ended == ["succeed", "canceled"])
    robot.say("open the cupboard")
    wait_for(lambda: len(robot.arm.goals) == 4)
    assert robot.arm.goals == [*GET_KETTLE[:2], "goto cupboard", "open cupboard"]


def test_replayed_and_late_messages_do_nothing_again(robot):
    robot.start_all()
    topics = {"interpretation": msg.Interpretation, "proposal": msg.Proposal}
    recorded = {topic: robot.collect(kind, topic) for topic, kind in topics.items()}
    old_scenes = robot.collect(msg.Scene, "scene", qos.STATE)
    robot.tell("where is the plate?")  # by now the nodes have found our subscriptions
    robot.say("open the cupboard")
    robot.tell("open the cupboard")
    wait_for(lambda: len(robot.arm.ended) == 2 and old_scenes and all(recorded.values()))
    for topic, kind in topics.items():
        publisher = robot.publisher(kind, topic, listeners=2)
        for message in recorded[topic][::-1]:
            publisher.publish(message)
    robot.eyes.scenes.publish(msg.Scene(epoch=robot.eyes.epoch, revision=robot.eyes.epoch))
    robot.tell("get the kettle")
    assert robot.arm.goals == ["goto cupboard", "open cupboard", *GET_KETTLE]


def test_n_best_lists_are_heard_and_bad_ones_are_named(robot):
    robot.start_all()
    publisher = robot.publisher(msg.NBest, "utterance_nbest", listeners=2)

    def publish(*pairs):
        heard = robot.person.belief.lines_heard
        transcripts = [msg.Transcript(text=text, confidence=c) for text, c in pairs]
        publisher.publish(msg.NBest(transcripts=transcripts))
        wait_for(lambda: robot.person.belief.lines_heard > heard)

    publish()
    publish(("get the plate", math.nan))
    publish(("open the cupboard", -1.0))
    robot.health("listener", "finite and not negative")
    publish(("get the kettle", 0.6), ("get a kettle", 0.3))
    wait_for(lambda: robot.arm.goals == GET_KETTLE)


def test_a_profile_that_cannot_be_saved_is_reported_and_saved_later(robot, tmp_path):
    profile = tmp_path / "me.yaml"
    robot.start_all(profile_file=str(profile))
    profile.write_text("names: [")
    robot.tell("the red mug")
    robot.tell("call it Bob")
    robot.health("belief_tracker", "not valid YAML")
    profile.write_text("")
    robot.tell("the kettle")
    robot.tell("call it Alice")
    robot.end("tracker")
    assert [pact.name for pact in ProfileFile(profile).profile.pacts] == ["bob", "alice"]


def test_a_bug_in_a_model_is_reported_and_ends_no_node(robot, monkeypatch):
    robot.start_all()
    with monkeypatch.context() as patch:
        patch.setattr(Speaker, "propose", lambda *_: 1 / 0)
        robot.say("get the kettle")
        robot.health("speaker", "ZeroDivisionError")
        robot.set(reply_timeout=0.1)
        robot.hears("again.")
    robot.set(reply_timeout=60)
    robot.say("come here")
    wait_for(lambda: robot.arm.goals == ["goto partner"])
