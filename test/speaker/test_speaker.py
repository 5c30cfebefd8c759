import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import scene_of, thing

from refdialog import Action, Listener, RefdialogError, Speaker


def test_a_listener_finds_each_object_from_its_description(kitchen):
    for name in kitchen.by_id:
        words = Speaker().describe(name, kitchen).text
        assert Listener().ground(words, kitchen).probabilities[name] > 0.98, words


def test_it_says_no_more_than_is_needed(kitchen):
    said = [Speaker().describe(name, kitchen).text for name in ("kettle", "red_mug", "mixing_bowl")]
    assert said == ["the kettle", "the red mug", "the mixing bowl"]


def test_a_thing_of_no_known_kind_is_a_thing():
    scene = scene_of(thing("a", color="red"), thing("b", color="green"))
    assert Speaker().describe("a", scene).text == "the red thing"


def test_twins_are_told_apart_from_the_partners_side():
    scene = scene_of(
        *(thing(n, "mug", "red", position=[1, y, 0]) for n, y in [("a", 0.2), ("b", 0)])
    )
    assert Speaker().describe("a", scene).text == "the mug on your right"


def test_it_knows_when_no_words_will_do():
    scene = scene_of(thing("a", "mug", "red"), thing("b", "mug", "red"))
    assert Speaker().describe("a", scene).success == pytest.approx(0.5, abs=0.01)


@given(st.sampled_from(["puke green", "shit brown", "flesh", "skin", "vomit", "biege", "ugly"]))
def test_crude_terms_are_understood_and_never_said(term):
    scene = scene_of(thing("a", "mug", term), thing("b", "mug", "blue"), thing("c", "mug", "green"))
    assert Listener().ground(f"the {term} mug", scene).best == "a"
    assert term.split()[0] not in Speaker().describe("a", scene).text


@pytest.mark.parametrize("strategy", ["rgc", "rsa", "conservative", "mixture"])
def test_context_makes_a_pragmatic_speaker_more_specific(strategy):
    def blue(distractor):
        scene = scene_of(thing("a", color="#1436b8"), thing("b", color=distractor))
        return Speaker(strategy).color_terms("a", scene)["blue"]

    assert blue("#3070f0") < 0.9 * blue("red")


def test_a_term_that_fits_a_distractor_better_is_not_rgcs_doing():
    scene = scene_of(thing("a", color="navy"), thing("b", color="blue"))
    posterior = Speaker().strategy_posterior("blue", "a", scene)
    assert posterior["rgc"] == 0
    assert max(posterior, key=posterior.get) == "rsa"


def test_instructions(kitchen):
    actions = [
        Action("open", "cupboard"),
        Action("pickup", "mixing_bowl"),
        Action("putdown", "mixing_bowl", "shelf"),
    ]
    assert Speaker().instruct(actions, kitchen).text == (
        "Please open the cupboard, then pick up the mixing bowl, then put it on the shelf."
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda scene: Speaker().describe("mug", scene), "no object 'mug'. Did you mean 'mug_1'"),
        (lambda scene: Speaker().color_terms("mug_1", scene), "has no colour"),
        (lambda scene: Speaker("rsaa"), "Did you mean 'rsa'"),
        (lambda scene: Speaker().instruct([Action("goto", "moon")], scene), "no place 'moon'"),
        (lambda scene: Speaker().instruct([Action("throw", "mug_1")], scene), "Unknown verb"),
    ],
)
def test_bad_requests_name_their_cause(call, cause):
    with pytest.raises(RefdialogError, match=cause):
        call(scene_of(thing("mug_1")))
