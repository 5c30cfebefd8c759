"""Recency, anaphora, and what the partner can see."""

from dataclasses import replace

import pytest
from support import scene_of, steps, tell, thing, without

from refdialog import Dialogue
from refdialog.posg.partner.sight import unseen_by_partner


@pytest.mark.parametrize("words", ["the mug", "the blue mug", "the same mug", "it"])
def test_fewer_words_mean_the_one_last_talked_about(dialogue, words):
    tell(dialogue, "where is the light blue mug?")
    assert tell(dialogue, f"get {words}").referent == "sky_mug"


def test_recency_outlasts_other_requests(dialogue):
    tell(dialogue, "put the red mug on the shelf", "put the plate on the shelf")
    assert tell(dialogue, "put the mug on the counter").referent == "red_mug"


@pytest.mark.parametrize(
    ("words", "meant"), [("the dark blue mug", "royal_mug"), ("the red mug", "red_mug")]
)
def test_new_words_owe_nothing_to_recency(dialogue, words, meant):
    assert tell(dialogue, "get the light blue mug", f"get {words}").referent == meant


@pytest.mark.parametrize(
    "words",
    ["get the same as before", "I need the same one again", "get the mug you just put back"],
)
def test_the_same_as_before(dialogue, words):
    turn = tell(dialogue, "get the red mug", "put it back", words)
    assert steps(turn) == ["goto counter", "pickup red_mug", "goto partner"]


@pytest.mark.parametrize("words", ["get the other one", "now the other one", "the other blue mug"])
def test_the_other_one_is_its_rival(dialogue, words):
    turn = tell(dialogue, "get the blue mug", "the darker one", words)
    assert "pickup sky_mug" in steps(turn)


def test_the_other_one_of_three_is_asked_about(dialogue):
    turn = tell(dialogue, "get the red mug", "get the other one")
    assert turn.question.options == [["royal_mug"], ["sky_mug"]]


def test_the_other_one_answers_a_guess(dialogue):
    assert tell(dialogue, "let's bake a cake", "get the bowl").question.options == [["mixing_bowl"]]
    assert tell(dialogue, "no, the other one").referent == "serving_bowl"


@pytest.mark.parametrize("words", ["get another", "another one", "bring me another mug"])
def test_another_is_a_new_one_each_time(dialogue, words):
    fetched = [tell(dialogue, line).referent for line in ("get a mug", words, words)]
    assert set(fetched) == {"red_mug", "royal_mug", "sky_mug"}


@pytest.mark.parametrize("first", ["get the kettle", "get a red mug"])
def test_where_there_is_no_other_nothing_else_is_brought(dialogue, first):
    assert not tell(dialogue, first, "get another").actions


def test_it_is_not_a_new_thing_with_the_old_id():
    dialogue = Dialogue(scene_of(thing("a", "mug", "red"), thing("b", "mug", "blue")))
    tell(dialogue, "the red mug")
    dialogue.observe(scene_of(thing("a", "mug", "green"), thing("b", "mug", "red")))
    assert not tell(dialogue, "get it").actions


def test_it_is_not_replaced_when_it_has_gone(dialogue, kitchen):
    tell(dialogue, "the red mug")
    dialogue.observe(without(kitchen, "red_mug"))
    assert not tell(dialogue, "get it").actions


def test_a_thing_in_view_is_likelier_meant_than_a_hidden_rival(kitchen):
    def share(scene):
        return Dialogue(scene).hear("get the bowl").belief["serving_bowl"]

    assert share(kitchen) > 0.7 > 0.55 > share(kitchen.with_door("cupboard", closed=False))


def test_what_stands_behind_a_box_is_unseen_from_that_side_only():
    scene = scene_of(
        thing("box", position=[1, 0, 1.2], size=[0.2, 0.6, 0.6]),
        thing("mug", position=[0.7, 0, 0.95], size=[0.1, 0.1, 0.1]),
        partner={"position": [2, 0, 1.6]},
    )
    assert unseen_by_partner(scene) == {"mug"}
    assert unseen_by_partner(replace(scene, partner=(0, 0, 1.6))) == set()


@pytest.mark.parametrize(("words", "acts"), [("now the plate", True), ("the plate", False)])
def test_now_keeps_the_verb_and_a_bare_description_does_not(dialogue, words, acts):
    turn = tell(dialogue, "get the kettle", words)
    assert (turn.referent, bool(turn.actions)) == ("plate", acts)


def test_another_needs_something_to_be_another_of(dialogue):
    assert not tell(dialogue, "get the banana", "get another one").actions


def test_another_runs_out(dialogue):
    assert not tell(dialogue, "get a jar", "get another", "and another").actions


@pytest.mark.parametrize("words", ["my wife's mug", "the damn mug", "the wobbly mug"])
@pytest.mark.parametrize("before", [[], ["where is the red mug?"]])
def test_words_that_the_robot_cannot_see_pick_nothing(dialogue, before, words):
    assert tell(dialogue, *before, f"get {words}").question


def test_the_same_with_another_thing(dialogue):
    turn = tell(dialogue, "put the red mug on the shelf", "do the same with the plate")
    assert steps(turn)[-1] == "putdown plate shelf"


def test_a_hidden_thing_may_not_have_been_counted():
    spots = {-0.3: "counter", 0.3: "counter", 1.1: "cupboard"}
    mugs = [thing(str(y), "mug", "red", position=[0.7, y, 1], place=spots[y]) for y in spots]
    places = [{"id": "counter"}, {"id": "cupboard", "closed": True}]
    scene = scene_of(*mugs, places=places, partner={"position": [1.6, 0, 1.6]})
    turn = Dialogue(scene).hear("get the mug on my right")
    assert turn.belief["0.3"] > turn.belief["1.1"] > 0.1
    assert turn.question
