"""Other packages' speech and intents. Those that need the packages run with `-m adapters`."""

import json
import shlex
from importlib import import_module

import pytest
from rclpy.action import ActionServer, CancelResponse
from rclpy.node import Node
from robot_rig import GET_KETTLE, wait_for
from support import tell

from refdialog.ros.adapters.intents import intents_for
from refdialog.ros.adapters.speech_in import Finals
from refdialog.ros.adapters.speech_out import plain_speech


def test_only_finals_count_and_each_once():
    finals = Finals()
    results = [
        ("", "get the cat", 1),
        ("get the kettle", "get the kettle", 2),
        ("get the kettle", "get the kettle", 2),  # sent again
        ("get the kettle", "and the", 3),  # left in the field
        ("no", "", 4),
        ("no", "", 9),
    ]
    assert [r[0] for r in results if finals.is_new(*r)] == ["get the kettle", "no", "no"]


def test_a_line_stays_text_in_markup_and_in_a_shell():
    spoken = plain_speech("-I couldn't find <do wave> '; $(reboot) `x` \\")
    assert shlex.split(f"espeak '{spoken}'") == ["espeak", spoken]
    assert spoken.split() == ["I", "couldn\u2019t", "find", "do", "wave", "\u2019", "reboot", "x"]


@pytest.mark.parametrize(
    ("request_", "intents"),
    [
        ("get the mixing bowl", [("BRING_OBJECT", "mixing_bowl", "partner")]),
        ("pick up the kettle", [("GRAB_OBJECT", "kettle")]),
        (
            "put the kettle on the shelf",
            [("GRAB_OBJECT", "kettle"), ("PLACE_OBJECT", "kettle", "shelf")],
        ),
        ("come here", [("MOVE_TO", "partner")]),
        ("open the cupboard", [("open", "cupboard")]),
    ],
)
def test_a_plan_becomes_intents(dialogue, request_, intents):
    found = intents_for(tell(dialogue, request_).actions)
    assert [(name, *roles.values()) for name, roles in found] == intents


@pytest.mark.adapters
def test_ros4hri_voices_are_followed(robot):
    hri = import_module("hri_msgs.msg")
    robot.start_all(speech_in="ros4hri").health("belief_tracker", "No recogniser publishes")
    tracked = robot.publisher(hri.IdsList, "humans/voices/tracked")
    for batch in range(3):
        tracked.publish(hri.IdsList(ids=["not a name", *(f"v{batch}_{n}" for n in range(10))]))
    voice = robot.publisher(hri.LiveSpeech, "humans/voices/v2_9/speech")
    tracked.publish(hri.IdsList())
    voice.publish(hri.LiveSpeech(incremental="open the cupboard", confidence=1.0))
    for _ in range(2):
        voice.publish(hri.LiveSpeech(final="get the kettle", confidence=float("nan")))
    wait_for(lambda: robot.person.belief.steps_done == 3)
    robot.publisher(hri.LiveSpeech, "humans/voices/anonymous_speaker/speech").publish(
        hri.LiveSpeech(incremental="stop", final="stop", confidence=1.0)
    )
    robot.hears("Stopped.")
    assert robot.arm.goals == GET_KETTLE


@pytest.mark.adapters
def test_whisper_ros_is_followed(robot):
    whisper = import_module("whisper_msgs.msg")
    robot.start_all(speech_in="whisper_ros", speech_in_name="/ears/transcription")
    transcriptions = robot.publisher(whisper.Transcription, "/ears/transcription")
    for text in ("", " [BLANK_AUDIO]", " Thank you.", " Get the kettle."):
        transcriptions.publish(whisper.Transcription(text=text))
    wait_for(lambda: robot.arm.goals == GET_KETTLE)
    assert robot.person.speech == ["Getting the kettle."]


@pytest.mark.adapters
@pytest.mark.parametrize(
    ("choice", "package", "kind", "name", "field"),
    [
        ("say", "communication_skills", "Say", "skill/say", "input"),
        ("tts", "audio_common_msgs", "TTS", "say", "text"),
    ],
)
def test_a_speech_action_gets_one_line_at_a_time(robot, choice, package, kind, name, field):
    kind = getattr(import_module(f"{package}.action"), kind)
    robot.start_all(speech_out=choice).health("belief_tracker", "Nothing serves the speech action")
    mouth, goals = Node("mouth", namespace=robot.namespace), []

    def conclude(goal):
        (goal.canceled if goal.is_cancel_requested else goal.succeed)()
        return kind.Result()

    accept = {"handle_accepted_callback": goals.append}
    ActionServer(
        mouth, kind, name, conclude, cancel_callback=lambda _: CancelResponse.ACCEPT, **accept
    )
    robot.run("mouth", mouth)
    robot.health("belief_tracker", "OK")
    question = robot.tell("get the blue mug")
    wait_for(lambda: goals)
    assert robot.tell("the light blue one") == ""  # its own voice, since it is still talking
    robot.tell("where is the plate?")
    robot.tell("stop")
    wait_for(lambda: goals[0].is_cancel_requested)
    assert len(goals) == 1
    goals[0].execute()
    wait_for(lambda: len(goals) == 2)
    assert [getattr(goal.request, field) for goal in goals] == [question, "Stopped."]


@pytest.mark.adapters
def test_intents_take_the_place_of_perform(robot):
    intent = import_module("hri_actions_msgs.msg").Intent
    robot.start_all(actions_out="intents")
    intents = robot.collect(intent, "intents")
    robot.tell("get the red mug")
    robot.tell("no, the kettle")
    robot.tell("stop")
    wait_for(lambda: len(intents) >= 5)
    assert [(i.intent, json.loads(i.data)) for i in intents] == [
        (intent.BRING_OBJECT, {"object": "red_mug", "recipient": "partner"}),
        (intent.STOP_ACTIVITY, {}),
        (intent.PLACE_OBJECT, {"object": "red_mug", "recipient": "counter"}),
        (intent.BRING_OBJECT, {"object": "kettle", "recipient": "partner"}),
        (intent.STOP_ACTIVITY, {}),
    ]
    assert robot.arm.goals == []
