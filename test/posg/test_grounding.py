"""Answers, corrections, carrying on, and silence."""

from collections import Counter

import pytest
from support import scene_of, steps, tell, thing

from refdialog import Dialogue

NOISE = ["Thank you.", "you", "uh", "nice weather today", "", [("yes", 0.1), ("yeah", 0.05)]]


@pytest.fixture
def guessing(dialogue):
    assert tell(dialogue, "let's bake a cake", "get the bowl").say == "The mixing bowl?"
    return dialogue


@pytest.mark.parametrize(
    ("answer", "meant"),
    [("yes", "mixing_bowl"), ("green", "mixing_bowl"), ("no, the yellow one", "serving_bowl")],
)
def test_answers_to_a_guess(guessing, answer, meant):
    assert guessing.hear(answer).referent == meant


def test_yes_picks_nothing_from_a_choice(dialogue):
    before = dialogue.hear("get the blue mug")
    after = dialogue.hear("yes")
    assert (after.belief, after.actions) == (before.belief, [])
    assert after.question != before.question


def test_carrying_on_confirms_a_guess(guessing):
    assert steps(guessing.hear("put it on the counter"))[-1] == "putdown mixing_bowl counter"


def test_asking_for_more_confirms_a_guess(guessing):
    assert guessing.hear("and the kettle too").referent == "mixing_bowl"
    assert guessing.finish().referent == "kettle"


@pytest.mark.parametrize("noise", NOISE)
def test_noise_confirms_no_guess(guessing, noise):
    before, after = guessing.tick(0), guessing.hear(noise)
    assert (after.belief, after.question, after.actions) == (before.belief, before.question, [])


def test_carrying_on_confirms_what_was_brought_and_noise_does_not(dialogue):
    doubted = tell(dialogue, "get the blue mug", "the first one")
    meant = doubted.referent
    assert [dialogue.hear(noise).belief[meant] for noise in NOISE] == [doubted.belief[meant]] * 6
    assert dialogue.hear("okay").belief[meant] > 0.995 > doubted.belief[meant]


def test_a_correction_before_any_action(dialogue):
    turn = dialogue.hear("get the red mug, no, the light blue one")
    assert steps(turn) == ["goto counter", "pickup sky_mug", "goto partner"]


@pytest.mark.parametrize(
    "words", ["no, the pink one", "no, get the sugar", "I meant the sugar", "no, the other jar"]
)
def test_after_a_correction_the_wrong_thing_goes_back(dialogue, words):
    tell(dialogue, "get the flour")
    back = ["goto shelf", "putdown flour shelf"]
    assert steps(dialogue.hear(words)) == [*back, "pickup sugar", "goto partner"]


def test_a_wrong_thing_that_was_put_down_is_picked_up_and_put_back(dialogue):
    tell(dialogue, "put the flour on the counter")
    assert steps(dialogue.hear("no, the sugar")) == [
        *["goto counter", "pickup flour", "goto shelf", "putdown flour shelf"],
        *["pickup sugar", "goto counter", "putdown sugar counter"],
    ]


@pytest.mark.parametrize("words", ["no", "that's the wrong one"])
def test_a_bare_no_asks_before_anything_moves(dialogue, words):
    turn = tell(dialogue, "get the flour", words)
    assert (turn.question.options, turn.actions) == ([["sugar"]], [])
    assert steps(dialogue.hear("yes"))[1:3] == ["putdown flour shelf", "pickup sugar"]


def test_a_bare_no_stops_the_plan_and_then_asks(dialogue):
    dialogue.hear("get the flour")
    assert steps(dialogue.hear("no")) == ["stop"]
    assert dialogue.finish(success=False, step=1).question.options == [["sugar"]]


def test_the_wrong_thing_goes_back_even_if_the_right_one_is_missing(dialogue):
    turn = tell(dialogue, "get the flour", "no, the whisk")
    assert steps(turn) == ["goto shelf", "putdown flour shelf"]


def test_a_refused_object_is_not_taken_when_the_request_is_repeated(dialogue):
    lines = ["get the kettle next to the toaster", "no"] * 4
    assert not any(dialogue.hear(line).actions for line in lines)


STATES = [[], ["get the blue mug"], ["get the kettle"], ["get the kettle and the plate", "no"]]


@pytest.mark.parametrize("lines", STATES)
def test_stop_halts_from_any_state(dialogue, lines):
    for line in lines:
        dialogue.hear(line)
    turn = dialogue.hear("stop")
    assert (steps(turn), turn.question) == (["stop"], None)
    assert not dialogue.finish(success=False).actions
    assert not dialogue.hear("yes").actions


def test_never_mind_drops_the_request(guessing):
    assert guessing.hear("never mind").question is None
    assert not guessing.hear("yes").actions


def test_silence_gets_one_reminder_and_no_action(dialogue):
    question = dialogue.hear("get the blue mug", now=0).say
    turns = [dialogue.tick(now) for now in (5, 20, 40, 1000)]
    assert [turn.say for turn in turns] == [None, question, None, None]
    assert not any(turn.actions for turn in turns)


def test_a_yes_long_after_a_question_is_checked(guessing):
    guessing.tick(0)
    late = guessing.hear("okay", now=600)
    assert (late.say, late.actions) == ("The mixing bowl?", [])
    assert guessing.hear("yes", now=602).actions


@pytest.mark.parametrize("reply", ["no", "neither", "the mug", "I don't know", "get the mug"])
def test_the_same_question_is_not_asked_over_and_over(kitchen, reply):
    dialogue = Dialogue(kitchen)
    turns = [dialogue.hear(line) for line in ["get the mug", *[reply] * 12]]
    assert max(Counter(turn.say for turn in turns if turn.question and turn.say).values()) <= 2


def test_it_repeats_itself_when_asked(guessing):
    assert guessing.hear("sorry, say that again?").say == "The mixing bowl?"
    assert guessing.hear("yes").referent == "mixing_bowl"


HESITATIONS = ["one second", "a second", "first let me think", "it's dark in here", "one moment"]
HESITATIONS += ["okay let me think", "okay so um", "okay, hold on"]


@pytest.mark.parametrize("words", HESITATIONS)
@pytest.mark.parametrize("request_", ["get the blue mug", "get the bowl"])
def test_a_hesitation_is_no_answer(dialogue, request_, words):
    question = dialogue.hear(request_).question
    turn = dialogue.hear(words)
    assert (turn.question, turn.actions) == (question, [])


def test_transcripts_that_choose_differently_choose_nothing(dialogue):
    dialogue.hear("get the blue mug")
    assert not dialogue.hear([("the first one", 0.5), ("the second one", 0.5)]).actions


@pytest.mark.parametrize("words", ["number two", "not the first one", "I don't want the dark one"])
def test_other_ways_to_choose(dialogue, words):
    assert dialogue.hear("get the blue mug").question.options == [["royal_mug"], ["sky_mug"]]
    assert dialogue.hear(words).referent == "sky_mug"


def test_either_will_do_if_it_does_not_matter(dialogue):
    assert tell(dialogue, "get the blue mug", "doesn't matter").referent in ("royal_mug", "sky_mug")


def test_a_question_about_an_option_is_about_the_options(dialogue):
    turn = tell(dialogue, "get the blue mug", "where is the dark one?")
    assert turn.say == f"It's on the counter. {turn.question.text}"


def test_with_something_in_hand_it_asks_what_is_to_be_put(dialogue):
    turn = tell(dialogue, "get the plate", "get the bowl", "put it on the shelf")
    assert (turn.question.options, turn.actions) == ([["plate"], ["serving_bowl"]], [])


def test_of_two_objects_the_right_one_is_corrected(dialogue):
    dialogue.hear("get the red mug and the plate")
    dialogue.hear("no, the light blue mug")
    assert set(dialogue.finish(success=False, step=0).referents) == {"plate", "sky_mug"}


def test_instead_is_a_correction(dialogue):
    dialogue.hear("get the flour")
    assert steps(dialogue.hear("get the plate instead")) == ["stop"]
    assert "putdown flour shelf" in steps(dialogue.finish(success=False, step=2))


@pytest.mark.parametrize(
    ("lines", "last_step"),
    [
        (["put the red mug in the cupboard", "no, the shelf"], "putdown red_mug shelf"),
        (["go to the shelf", "no, the cupboard"], "goto cupboard"),
        (["get the whisk", "no, the plate"], "goto partner"),
        (["get the flour", "put it on the counter", "wrong jar", "yes"], "putdown sugar counter"),
        (["get the kettle", "and the plate"], "goto partner"),
    ],
)
def test_a_fragment_keeps_the_rest_of_the_request(dialogue, lines, last_step):
    assert steps(tell(dialogue, *lines))[-1] == last_step


@pytest.mark.parametrize("words", ["no thanks", "no, that's all"])
def test_wanting_nothing_more_is_no_correction(dialogue, words):
    turn = tell(dialogue, "get the red mug", words)
    assert (turn.question, turn.actions) == (None, [])


@pytest.mark.parametrize("words", ["wait", "stop"])
def test_a_halted_plan_goes_on_when_asked(dialogue, words):
    dialogue.hear("get the kettle")
    assert steps(dialogue.hear(words)) == ["stop"]
    dialogue.finish(success=False, step=2)
    assert steps(dialogue.hear("carry on")) == ["goto partner"]


@pytest.mark.parametrize("aside", ["where is the plate?", "nice weather", ""])
def test_talk_does_not_stand_in_for_a_stopped_plans_report(dialogue, aside):
    turns = [dialogue.hear(line) for line in ("get the flour", "no, the sugar", aside)]
    assert not turns[-1].actions
    assert "putdown flour shelf" in steps(dialogue.finish(success=False, step=2))


def test_a_correction_is_about_the_running_step_and_keeps_the_rest(dialogue):
    dialogue.hear("put the red mug on the shelf, then get the plate")
    dialogue.hear("no, the light blue one")
    assert steps(dialogue.finish(success=False, step=0))[-1] == "putdown sky_mug shelf"
    assert dialogue.finish().referent == "plate"


def test_an_unknown_destination_can_be_put_right(dialogue):
    turn = tell(dialogue, "get the red mug", "put it in the dishwasher", "on the shelf")
    assert steps(turn) == ["goto shelf", "putdown red_mug shelf"]


def test_a_wrong_thing_goes_back_to_where_it_began(dialogue):
    lines = ["put the flour on the counter", "no, in the cupboard", "no, the sugar"]
    assert "putdown flour shelf" in steps(tell(dialogue, *lines))


def test_no_that_is_right_is_no_correction(dialogue):
    assert tell(dialogue, "get the kettle", "no, that's right").question is None


@pytest.mark.parametrize(("words", "asks"), [("how was your day", True), ("Thank you.", False)])
def test_among_bare_colours_one_who_insists_is_asked_but_noise_is_not(words, asks):
    dialogue = Dialogue(scene_of(thing("a", color="red"), thing("b", color="blue")))
    first, second = dialogue.hear(words), dialogue.hear(words)
    assert (first.say, bool(second.question), second.referent) == (None, asks, None)


def test_one_who_insists_after_a_slip_is_asked_again(dialogue):
    lines = ["get the kettle next to the toaster", "no", "get the kettle next to the toaster"]
    assert tell(dialogue, *lines).question
    assert dialogue.hear("the kettle").referent == "kettle"
