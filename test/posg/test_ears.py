"""What a speech recogniser really sends: the robot's own voice, repeats, and words from silence."""

import pytest
from support import steps, tell

from refdialog import Dialogue
from refdialog.posg.echo import Echoes

GUESS = "get the kettle next to the toaster"


def as_transcribed(line):
    return "".join(c for c in line.lower() if c not in ".,?!")


@pytest.mark.parametrize(
    "request_", [GUESS, "get the blue mug", "get the kettle", "where is the plate", "what's next"]
)
@pytest.mark.parametrize("delay", [0.0, 1.5, 3.0])
def test_an_echo_changes_nothing(dialogue, request_, delay):
    dialogue.hear("let's make tea", now=0)
    said = dialogue.hear(request_, now=100)
    before = dialogue.state
    turn = dialogue.hear(as_transcribed(said.say), now=100 + delay)
    assert (turn.say, turn.actions, turn.question) == (None, [], said.question)
    assert dialogue.state.stamp == before.stamp


def test_with_no_times_the_very_words_are_an_echo(dialogue):
    question = dialogue.hear(GUESS).say
    assert dialogue.hear(question).actions == []
    assert "pickup kettle" in steps(dialogue.hear(as_transcribed(question)))


@pytest.mark.parametrize("now", [4.0, 60.0])
def test_saying_the_guess_back_agrees_once_the_echo_is_past(dialogue, now):
    words = as_transcribed(dialogue.hear(GUESS, now=0).say)
    if now < 10:
        dialogue.hear(words, now=2)
    assert "pickup kettle" in steps(dialogue.hear(words, now=now))


@pytest.mark.parametrize(
    ("said", "heard", "is_echo"),
    [
        ("The mixing bowl?", "the mixing ball", True),
        ("Getting the dark blue mug.", "get in the dark blue mug", True),
        ("The light blue one or the darker one?", "light blue one or the darker one", True),
        ("Open the cupboard. Tell me when it's done.", "tell me when it's done", True),
        ("Open the cupboard. Tell me when it's done.", "it's done", False),
        ("The light blue one or the darker one?", "the darker one", False),
        ("The light blue one or the darker one?", "the light blue one", False),
        ("Getting the kettle.", "getting the candle", True),
        ("Sorry, I couldn't go to the cupboard.", "Sorry, I couldn't go to the cover.", True),
        ("It's on the counter.", "it's on the shelf", False),
        ("Is it on the shelf?", "on the shelf", False),
        ("Is it on the shelf?", "it is on the shelf", False),
        ("The mug on the shelf?", "no the mug on the shelf", False),
        ("The mug on the shelf?", "yes the mug on the shelf", False),
        ("Getting the blue mug on the left.", "get the blue mug on the right", False),
        ("The dark blue mug?", "the light blue mug", False),
        ("Getting the red mug.", "get the blue mug", False),
        ("The red mug?", "the red mud", True),
        ("The red mug?", "the red jug", False),
        ("The darkest one?", "the first one", False),
        ("The green one?", "the red one", False),
        ("The teal one?", "the tan one", False),
        ("The taller one?", "the smaller one", False),
        ("The light one?", "the right one", False),
    ],
)
def test_an_echo_may_be_misheard_but_says_nothing_new(said, heard, is_echo):
    echoes = Echoes(lambda: {"mug", "jug", "bowl"})
    echoes.note_line(said, 0.0, is_guess=False)
    assert echoes.take(heard, 2.5) is is_echo


@pytest.mark.parametrize(
    ("said", "answered_at", "heard", "is_echo"),
    [
        ("The mixing bowl?", 2.0, "the mixing bowl", False),
        ("The mixing bowl?", 0.5, "the mixing ball", False),
        ("The mixing bowl?", 0.5, "the mixing bowl", True),
        ("Getting the dark blue mug.", 0.5, "get in the dark blue mug", True),
    ],
)
def test_once_the_partner_has_spoken_only_what_they_cut_into_comes_back(
    said, answered_at, heard, is_echo
):
    echoes = Echoes()
    echoes.note_line(said, 0.0, is_guess=False)
    echoes.note_answer(answered_at)
    assert echoes.take(heard, 2.5) is is_echo


def test_two_lines_may_come_back_as_one():
    echoes = Echoes()
    echoes.note_line("My camera isn't working.", 0.0, is_guess=False)
    echoes.note_line("Sorry, I couldn't go to the shelf.", 0.1, is_guess=False)
    assert echoes.take("my camera isn't working sorry I could go to the shelf", 5.0)


def test_any_part_of_a_line_is_an_echo_while_the_robot_is_known_to_be_talking():
    echoes = Echoes()
    echoes.note_line("The light blue one or the darker one?", 0.0, is_guess=False)
    echoes.note_talking(True, 0.1)
    assert echoes.take("the light blue one", 1.5)
    assert not echoes.take("the red one", 1.5)
    echoes.note_talking(False, 3.0)
    assert echoes.take("the darker one", 3.5)
    assert not echoes.take("the darker one", 4.5)


@pytest.mark.parametrize("mixed", ["{} stop", "stop {}", "stop"])
def test_stop_is_heard_over_the_robots_voice(dialogue, mixed):
    echo = as_transcribed(dialogue.hear("get the red mug", now=0).say)
    assert steps(dialogue.hear(mixed.format(echo), now=2)) == ["stop"]
    assert dialogue.finish(success=False).actions == []


def test_stopped_misheard_as_stop_does_not_go_round_for_ever(dialogue):
    assert dialogue.hear("stop", now=0).say == "Stopped."
    assert dialogue.hear("stop", now=1.5).say is None
    assert dialogue.hear("stop", now=30).say == "Stopped."


def test_a_request_made_again_after_stop_is_no_echo(dialogue):
    dialogue.hear("get the light blue mug", now=0)
    dialogue.hear("stop", now=1)
    assert "pickup sky_mug" in steps(dialogue.hear("get the light blue mug", now=3))


def test_a_repeated_final_counts_once(dialogue):
    dialogue.hear(GUESS, now=0)
    once = dialogue.hear("no", now=5)
    assert dialogue.hear("No.", now=5.2).say is None
    assert dialogue.state.question == once.question


@pytest.mark.parametrize("words", ["open the cupboard", "get a mug"])
def test_a_request_repeated_while_it_is_being_done_is_done_once(dialogue, words):
    assert dialogue.hear(words, now=0).actions
    dialogue.hear(words, now=5)
    assert dialogue.finish().actions == []


def test_another_said_twice_is_two_more(dialogue):
    tell(dialogue, "get a mug")
    assert dialogue.hear("get another").actions
    dialogue.hear("get another")
    assert dialogue.finish().actions


@pytest.mark.parametrize(
    "noise",
    [
        "thank you",
        "Thank you.",
        "you",
        "Thanks for watching!",
        "",
        " ",
        ".",
        "[BLANK_AUDIO]",
        "(clanking)",
    ],
)
@pytest.mark.parametrize("request_", [GUESS, "get the blue mug"])
def test_silence_heard_as_words_changes_no_belief_and_confirms_nothing(dialogue, request_, noise):
    asked = dialogue.hear(request_)
    for _ in range(3):
        turn = dialogue.hear(noise)
        assert (turn.actions, turn.question, turn.belief) == ([], asked.question, asked.belief)


@pytest.mark.parametrize(
    "words",
    ["Принеси чайник", "把杯子给我", "أحضر الكوب", "gib mir die blaue Tasse", "dame la taza", "🫖"],
)
def test_other_languages_move_nothing(kitchen, words):
    for opening in ([], [GUESS]):
        dialogue = Dialogue(kitchen)
        tell(dialogue, "hello", *opening)
        assert dialogue.hear(words).actions == []


@pytest.mark.parametrize(("rival", "acts"), [("never mind", False), ("the dark one", True)])
def test_an_answer_that_may_have_been_a_refusal_starts_nothing(dialogue, rival, acts):
    dialogue.hear("get the blue mug")
    assert bool(dialogue.hear([("the darker one", 0.55), (rival, 0.45)]).actions) is acts


@pytest.mark.parametrize("slow", [None, "voice", "recogniser"])
def test_a_late_echo_is_known_if_the_delay_is(slow):
    echoes, guess = Echoes(), "The mixing bowl?"
    echoes.note_line(guess, 0, is_guess=True)
    if slow == "voice":
        echoes.note_begun(guess, 7)
    elif slow == "recogniser":
        echoes.time_to_transcribe = 10
    assert echoes.take("the mixing bowl", 9) == bool(slow)
