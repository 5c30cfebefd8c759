import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import scene_of, thing

from refdialog import Listener, RefdialogError, Scene


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("the red mug", "red_mug"),
        ("Could you GET the light-blue mug, please?", "sky_mug"),
        ("the darker blue mug", "royal_mug"),
        ("the yellow one", "serving_bowl"),
        ("the bowl in the cupboard", "mixing_bowl"),
        ("the bowl that isn't green", "serving_bowl"),
        ("the smaller jar", "sugar"),
        ("the flour", "flour"),
        ("the mug next to the kettle", "royal_mug"),
        ("the mug on your left", "red_mug"),
        ("the mug closest to me", "royal_mug"),
    ],
)
def test_words_are_grounded(kitchen, words, meant):
    grounding = Listener().ground(words, kitchen)
    assert grounding.best == meant
    assert grounding.probabilities[meant] > 0.85


@pytest.mark.parametrize("words", ["the spoon", "the yellow mug", "the kettle on the shelf"])
def test_what_is_not_there_is_absent(kitchen, words):
    assert Listener().ground(words, kitchen).absent > 0.7


def test_left_depends_on_whose_it_is():
    scene = scene_of(thing("a", position=[1, 0.2, 0]), thing("b", position=[1, -0.2, 0]))
    ground = Listener().ground
    assert ground("the one on your left", scene).best == "a"
    assert ground("the one on my left", scene).best == "b"
    assert ground("the left one", scene).probabilities["a"] == pytest.approx(0.5, abs=0.01)


def test_unknown_is_not_false():
    scene = scene_of(thing("a", "bowl", "red"), thing("b", color="red"))
    assert Listener().ground("the mug", scene).best == "b"
    assert Listener().ground("the mixing bowl", scene).best == "a"


def test_a_colour_term_can_name_a_thing():
    scene = scene_of(
        thing("fruit", "orange", "orange"),
        thing("mug", "mug", "orange"),
        thing("coffee", "coffee jar", "blue"),
        thing("jam", "jam jar", "brown"),
    )
    words = {"the orange": "fruit", "the orange mug": "mug", "the coffee jar": "coffee"}
    assert {text: Listener().ground(text, scene).best for text in words} == words


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("Let's mix the cake batter", "push"),
        ("Yeah, the one from the cupboard", "acknowledge identify"),
        ("no the darker one", "deny identify"),
        ("I need the kettle", "fetch"),
        ("take the plate to the shelf", "putdown"),
        ("pick up the plate and put it back", "pickup put_back"),
        ("open the cupboard, then come here", "open goto"),
        ("where's the sugar?", "where"),
        ("please don't get the kettle", "cancel"),
        ("stop getting the kettle", "stop"),
        ("the kettle is hot", "unknown"),
        ("Thank you.", ""),
    ],
)
def test_dialogue_acts(kitchen, text, acts):
    (reading,) = Listener().interpret(text, kitchen)
    assert [act.kind for act in reading.acts] == acts.split()


def test_an_n_best_list_weighs_its_transcripts(kitchen):
    grounding = Listener().ground([("the plate", 0.2), ("the kettle", 0.6)], kitchen)
    assert grounding.probabilities["kettle"] == pytest.approx(0.75, abs=0.02)


def test_an_empty_scene_has_only_absent():
    grounding = Listener().ground("the darker mug by the plate, not the red one", Scene())
    assert (grounding.best, grounding.probabilities, grounding.absent) == (None, {}, 1)


@given(text=st.text(max_size=40))
def test_any_words_give_a_distribution(kitchen, text):
    grounding = Listener().ground(text, kitchen)
    assert sum(grounding.probabilities.values()) + grounding.absent == pytest.approx(1)


@pytest.mark.parametrize(
    "utterance", [None, [("mug", float("nan"))], [("mug", -1)], ["mug"], "mug " * 300]
)
def test_a_malformed_utterance_is_refused(kitchen, utterance):
    with pytest.raises(RefdialogError, match="An utterance"):
        Listener().ground(utterance, kitchen)
