import pytest
from hypothesis import given, settings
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
    assert grounding.probabilities[meant] > 0.75


@pytest.mark.parametrize("words", ["the spoon", "the yellow mug", "the kettle on the shelf"])
def test_what_is_not_there_is_absent(kitchen, words):
    assert Listener().ground(words, kitchen).absent > 0.7


def test_left_depends_on_whose_it_is():
    scene = scene_of(thing("a", position=[1, 0.2, 0]), thing("b", position=[1, -0.2, 0]))
    ground = Listener().ground
    assert ground("the one on your left", scene).best == "a"
    assert ground("the one on my left", scene).best == "b"
    assert ground("the left one", scene).probabilities["a"] == pytest.approx(0.7, abs=0.2)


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


WORDS = (
    "get put the a both two not and on in of next to between left my second big darker blue mug "
    "mugs bowl shelf it one with , . no i mean zorb don't other"
)
SPARSE_SCENES = [
    scene_of(thing("a")),
    scene_of(thing("a", color="red"), thing("b", "mug", place="shelf")),
    scene_of(thing("a", "mug", position=[0, 0, 0]), thing("b", "mug", size=[1, 1, 1])),
    scene_of(*(thing(n, "mug", "blue", position=[1, 0, 0], size=[0.1] * 3) for n in "abc")),
]


@settings(max_examples=300)
@given(words=st.lists(st.sampled_from(WORDS.split()), max_size=12), which=st.integers(0, 4))
def test_any_muddle_of_known_words_gives_proper_likelihoods(kitchen, words, which):
    scene, text = [*SPARSE_SCENES, kitchen][which], " ".join(words)
    grounding = Listener().ground(text, scene)
    assert sum(grounding.probabilities.values()) + grounding.absent == pytest.approx(1)
    readings = Listener().interpret(text, scene)
    assert sum(reading.weight for reading in readings) == pytest.approx(1)
    for mention in (act.mention for r in readings for act in r.acts if act.mention):
        assert all(0 <= fit <= 1 + 1e-9 for fit in mention.likelihoods.values())
