"""Missing things, closed places, the partner's questions, and a world that changes."""

from dataclasses import replace

import pytest
from support import scene_of, steps, tell, thing, with_things, without

from refdialog import Dialogue, RefdialogError

WHISK = thing("whisk", "whisk", place="drawer")


@pytest.fixture
def unexplored():
    places = [{"id": "counter"}, *({"id": name, "closed": True} for name in ("drawer", "fridge"))]
    return scene_of(thing("mug", "mug", "red", place="counter"), places=places)


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("get the whisk", "Sorry, I don't see the whisk."),
        ("get the green mug", "Sorry, I don't see one like that."),
    ],
)
def test_it_says_when_a_thing_is_missing(dialogue, words, reply):
    turn = dialogue.hear(words)
    assert (turn.say, turn.actions, turn.referent) == (reply, [], None)


def test_it_looks_in_each_closed_place_once(unexplored):
    dialogue = Dialogue(unexplored)
    turn = dialogue.hear("get the whisk")
    assert (steps(turn), turn.referent) == (["goto drawer", "open drawer"], None)
    assert steps(dialogue.finish()) == ["goto fridge", "open fridge"]
    assert dialogue.finish().say == "Sorry, I don't see the whisk."
    assert not dialogue.hear("get the spoon").actions


@pytest.mark.parametrize("sees_first", [True, False])
@pytest.mark.parametrize("words", ["get the whisk", "get a whisk from the drawer"])
def test_what_it_finds_is_fetched(unexplored, sees_first, words):
    scene = replace(unexplored, places=unexplored.places[:2])
    dialogue = Dialogue(scene)
    dialogue.hear(words)
    events = [lambda: dialogue.observe(with_things(scene, WHISK)), dialogue.finish]
    turns = [event() for event in (events if sees_first else events[::-1])]
    assert steps(turns[-1]) == ["goto drawer", "pickup whisk", "goto partner"]


def test_a_thing_that_turns_up_later_is_left_alone(dialogue, kitchen):
    dialogue.hear("get the whisk")
    assert not dialogue.observe(with_things(kitchen, thing("whisk", "whisk"))).actions


@pytest.mark.parametrize(
    "lines",
    [
        ["get the whisk from the cupboard"],
        ["get the whisk", "it's in the cupboard"],
        ["get the whisk", "look in the cupboard"],
        ["get the whisk", "the whisk is in the cupboard"],
        ["the whisk is in the cupboard", "get the whisk"],
    ],
)
def test_it_looks_where_it_is_told(dialogue, lines):
    assert steps(tell(dialogue, *lines)) == ["goto cupboard", "open cupboard"]


def test_a_question_opens_no_doors(unexplored):
    turn = Dialogue(unexplored).hear("where is the whisk?")
    assert (turn.say, turn.actions) == ("I don't see the whisk. It may be in the drawer.", [])


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("where is the sugar?", "It's on the shelf."),
        ("where's the mug?", "It's on the counter."),
        ("where are the jars?", "They're on the shelf."),
        (
            "where is the bowl?",
            "The mixing bowl is in the cupboard and the serving bowl is on the counter.",
        ),
        ("which one is the sugar?", "The pink sugar jar."),
        ("is the kettle on the counter?", "Yes."),
        ("is the sugar in the cupboard?", "No. It's on the shelf."),
        ("is the kettle green?", "No."),
        ("is the kettle hot?", "Sorry, I can't answer that."),
    ],
)
def test_it_answers_questions(dialogue, question, answer):
    turn = dialogue.hear(question)
    assert (turn.say, turn.question, turn.actions) == (answer, None, [])


def test_it_answers_while_it_works_and_can_still_be_corrected(dialogue):
    dialogue.hear("get the flour")
    assert dialogue.hear("where is the kettle?").say == "It's on the counter."
    dialogue.hear("no, I meant the sugar")
    assert "pickup sugar" in steps(dialogue.finish(success=False, step=0))


def test_it_is_told_where_a_hidden_thing_is_but_trusts_its_eyes(dialogue):
    assert tell(dialogue, "the kettle is on the shelf").say == "I see it somewhere else."
    turn = tell(dialogue, "the mixing bowl is on the shelf", "get the mixing bowl")
    assert steps(turn)[:2] == ["goto shelf", "pickup mixing_bowl"]


def test_an_object_that_appears_can_be_the_answer(dialogue, kitchen):
    dialogue.hear("get the mug")
    dialogue.observe(with_things(kitchen, thing("new", "mug", "green", place="counter")))
    assert dialogue.hear("the green one").referent == "new"


def test_an_object_that_appears_and_does_not_fit_changes_nothing(dialogue, kitchen):
    question = dialogue.hear("get the blue mug").question
    turn = dialogue.observe(with_things(kitchen, thing("new", "fork", "blue")))
    assert (turn.question, turn.say) == (question, None)
    assert turn.belief["new"] < 0.001


def test_a_vanished_option_is_not_fetched_nor_its_rival(dialogue, kitchen):
    dialogue.hear("get the blue mug")
    turns = [dialogue.observe(without(kitchen, "royal_mug")), dialogue.hear("the second one")]
    assert not any(turn.actions for turn in turns)


def moved(scene, name, place):
    return scene.with_objects([replace(scene.object(name), place=place, position=None)])


def test_an_object_that_moves_during_a_question_is_fetched_from_its_new_place(dialogue, kitchen):
    dialogue.hear("get the blue mug")
    dialogue.observe(moved(kitchen, "royal_mug", "shelf"))
    assert steps(dialogue.hear("the darker one"))[:2] == ["goto shelf", "pickup royal_mug"]


def test_an_object_that_moves_during_a_plan_is_followed(dialogue, kitchen):
    dialogue.hear("get the kettle")
    dialogue.observe(moved(kitchen, "kettle", "shelf"))
    turn = dialogue.finish(success=False, step=1)
    assert (turn.say, steps(turn)[:2]) == ("It has moved.", ["goto shelf", "pickup kettle"])
    assert not dialogue.finish(success=False, step=1).actions


def test_a_failed_plan_is_taken_up_where_it_failed_only_when_asked(dialogue):
    dialogue.hear("put the kettle on the shelf")
    assert not dialogue.finish(success=False, step=2).actions
    assert steps(dialogue.hear("try again")) == ["goto shelf", "putdown kettle shelf"]
    dialogue.finish()
    assert not dialogue.hear("try again").actions


def test_places_may_vanish_too(dialogue):
    tell(dialogue, "put the kettle on the shelf")
    dialogue.hear("get the plate")
    dialogue.observe(scene_of())
    assert dialogue.finish(success=False, step=0).say == "Sorry, I couldn't do that."


ARM = ["pickup", "putdown"]


def test_a_fixed_arm_is_sent_only_what_it_can_do(kitchen):
    dialogue = Dialogue(kitchen, verbs=ARM)
    assert steps(tell(dialogue, "put the kettle on the shelf")) == [
        "pickup kettle",
        "putdown kettle shelf",
    ]
    assert tell(dialogue, "come here").say == "Sorry, I can't do that."


@pytest.mark.parametrize("words", ["done", "okay, it's open"])
def test_it_asks_for_a_door_to_be_opened_and_waits(kitchen, words):
    dialogue = Dialogue(kitchen, verbs=ARM)
    turn = dialogue.hear("put the mixing bowl on the counter")
    assert ("open the cupboard" in turn.say, turn.actions) == (True, [])
    assert not dialogue.hear("okay").actions
    assert steps(dialogue.hear(words)) == ["pickup mixing_bowl", "putdown mixing_bowl counter"]


@pytest.mark.parametrize("words", ["stop", "never mind", "no", "get the kettle"])
def test_a_plan_that_was_called_off_does_not_start_when_the_door_opens(kitchen, words):
    dialogue = Dialogue(kitchen, verbs=ARM)
    assert not tell(dialogue, "get the mixing bowl", words, "done").actions


def test_a_robot_with_no_arm_tells_the_partner_how(kitchen):
    turn = Dialogue(kitchen, verbs=["goto"]).hear("put the kettle on the shelf")
    assert turn.say.startswith("I can't do that myself. Please")
    assert ("kettle" in turn.say, turn.referent, turn.actions) == (True, "kettle", [])


@pytest.mark.parametrize(("verbs", "cause"), [(["pick"], "Unknown verb"), ("pickup", "a list")])
def test_bad_verbs_are_refused(kitchen, verbs, cause):
    with pytest.raises(RefdialogError, match=cause):
        Dialogue(kitchen, verbs=verbs)


def test_it_goes_on_when_it_sees_the_door_open(kitchen):
    dialogue = Dialogue(kitchen, verbs=ARM)
    assert not tell(dialogue, "get the mixing bowl", "I'm done with the plate").actions
    assert steps(dialogue.observe(kitchen.with_door("cupboard", False))) == ["pickup mixing_bowl"]


@pytest.mark.parametrize(
    ("seconds", "place", "acts"),
    [(2, "drawer", True), (60, "drawer", False), (2, "counter", False)],
)
def test_a_find_counts_only_in_the_place_just_opened(unexplored, seconds, place, acts):
    scene = replace(unexplored, places=unexplored.places[:2])
    dialogue = Dialogue(scene)
    tell(dialogue, "get the whisk")
    for now in (0, seconds):
        dialogue.tick(now)
        dialogue.observe(scene)
    assert bool(dialogue.observe(with_things(scene, WHISK | {"place": place})).actions) == acts


def test_the_thing_in_hand_is_at_no_place(dialogue):
    assert tell(dialogue, "get the red mug", "get the mug on the shelf").referent is None
    turn = tell(dialogue, "never mind", "put everything on the shelf in the cupboard")
    assert set(turn.referents) == {"flour", "sugar", "tea"}


def test_after_a_failed_putdown_the_partner_is_believed_about_the_thing_in_hand(dialogue):
    tell(dialogue, "get the kettle")
    assert tell(dialogue, "the kettle is on the shelf").say == "I see it somewhere else."
    assert steps(dialogue.hear("pick up the plate"))[1] == "putdown kettle counter"
    dialogue.finish(success=False, step=1)
    tell(dialogue, "the kettle is on the shelf")
    assert steps(dialogue.hear("pick up the plate")) == ["goto counter", "pickup plate"]
