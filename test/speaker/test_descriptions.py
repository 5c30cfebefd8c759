from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import scene_of, thing

from refdialog import Listener, Scene, Speaker
from refdialog.lab.generate.kitchen_scenes import kitchen as made_up_kitchen
from refdialog.lab.judge import from_other_side
from refdialog.speaker.vocabulary import is_polite
from refdialog.world.exchange import Audience
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import SceneObject

ACROSS, BESIDE = {"position": [2, 0, 1.6]}, {"position": [0, 0.1, 1.6]}


def said(name, scene, among=None, **audience):
    return Speaker().describer(scene, Audience(**audience)).describe(name, among).text


def mugs(*colors):
    return scene_of(*(thing(color, "mug", color) for color in colors))


def at(name, kind, x, y, z=0.05, **rest):
    return thing(name, kind, position=[x, y, z], **rest)


def ring(*others, **rest):
    """Mug "a" is first on no scale, and ties with others for every later place."""
    spots = [(1 + dx, dy) for dx in (-0.4, 0, 0.4) for dy in (-0.4, 0, 0.4) if dx or dy]
    around = (at(f"m{k}", "mug", x, y) for k, (x, y) in enumerate(spots))
    return scene_of(at("a", "mug", 1, 0), *around, *others, **{"partner": ACROSS} | rest)


def test_a_listener_finds_each_object_from_its_description(kitchen):
    for name in kitchen.by_id:
        words = said(name, kitchen)
        assert Listener().ground(words, kitchen).probabilities[name] > 0.98, words


def test_a_noun_that_is_enough_stands_alone(kitchen):
    assert [said(name, kitchen) for name in ("kettle", "red_mug")] == ["the kettle", "the red mug"]


def test_a_thing_of_no_known_kind_is_a_thing():
    scene = scene_of(thing("a", color="red"), thing("b", color="green"))
    assert said("a", scene) == "the red thing"


def test_like_people_it_adds_colour_to_size_but_not_size_to_colour():
    def bowls(*colors):
        return scene_of(
            *(
                thing(n, "bowl", c, size=[s] * 3)
                for n, c, s in zip("ab", colors, (0.1, 0.2), strict=True)
            )
        )

    assert said("a", bowls("red", "red")) == "the small red bowl"
    assert said("a", bowls("red", "blue")) == "the red bowl"
    assert said("a", bowls("red", "red"), among="ab") == "the small one"


@pytest.mark.parametrize(
    ("widths", "expected"),
    [
        ((0.1, 0.12), "the smaller bowl"),
        ((0.1, 0.12, 0.13), "the smallest bowl"),
        ((0.2, 0.1, 0.3), "the medium-sized bowl"),
    ],
)
def test_sizes_are_graded(widths, expected):
    scene = scene_of(*(thing(str(k), "bowl", size=[w] * 3) for k, w in enumerate(widths)))
    assert said("0", scene) == expected


@pytest.mark.parametrize(("partner", "side"), [(ACROSS, "right"), (BESIDE, "left")])
def test_twins_are_told_apart_from_the_partners_side(partner, side):
    scene = scene_of(at("a", "mug", 1, 0.2), at("b", "mug", 1, -0.2), partner=partner)
    assert said("a", scene) == f"the mug on your {side}"


@pytest.mark.parametrize(
    ("count", "expected"), [(3, "the mug in the middle"), (6, "the second mug from your left")]
)
def test_a_row_is_counted(count, expected):
    row = (at(str(k), "mug", 1, 0.2 * k - 0.1 * (count - 1)) for k in range(count))
    assert said("1", scene_of(*row, partner=ACROSS)) == expected


@pytest.mark.parametrize(
    ("landmark", "expected"),
    [
        (at("k", "kettle", 1.12, 0), "the mug next to the kettle"),
        (at("k", "plate", 1, 0, -0.01, size=[0.2, 0.2, 0.02]), "the mug on top of the plate"),
    ],
)
def test_a_landmark_serves_where_counting_cannot(landmark, expected):
    assert said("a", ring(landmark)) == expected


@pytest.mark.parametrize(
    ("partner", "words"),
    [(ACROSS, "to the left of the kettle from your side"), (BESIDE, "to the right of the kettle")],
)
def test_a_direction_is_the_partners_and_says_so_if_the_robots_differs(partner, words):
    scene = ring(at("k", "kettle", 1, 0.2), partner=partner)
    assert said("a", scene) == f"the mug {words}"
    assert Listener().ground(said("a", scene), from_other_side(scene)).best == "a"


def test_only_what_the_partner_can_see_is_a_landmark():
    assert "kettle" not in said("a", ring(at("k", "kettle", 1.12, 0)), unseen=("k",))


def test_it_says_where_a_thing_is_if_the_partner_may_not_know(kitchen):
    assert said("mixing_bowl", kitchen) == "the mixing bowl in the cupboard"
    assert said("kettle", kitchen, unseen=("kettle",)) == "the kettle on the counter"


def test_a_later_mention_is_shorter_unless_a_twin_was_mentioned_too(kitchen):
    assert said("mixing_bowl", kitchen, mentioned=("mixing_bowl",)) == "the mixing bowl"
    twins = scene_of(at("a", "mug", 1, 0.2), at("b", "mug", 1, -0.2))
    assert said("a", twins, mentioned=("a",)) == "the mug"
    assert said("a", twins, mentioned=("b", "a")) == "the mug on your right"


def test_agreed_names_are_reused_even_for_landmarks():
    scene, names = ring(at("k", "kettle", 1.12, 0)), {"k": "your old kettle"}
    assert said("k", scene, names=names) == "your old kettle"
    assert said("a", scene, names=names) == "the mug next to your old kettle"


@pytest.mark.parametrize(
    "names", [{"red": "the blood mug"}, {"red": "the nice mug", "blue": "the nice mug"}]
)
def test_a_crude_or_shared_name_is_not(names):
    assert said("red", mugs("red", "blue"), names=names) == "the red mug"


def test_the_partners_terms_are_taken_up_where_they_are_true():
    scene = mugs("crimson", "blue")
    assert said("crimson", scene, color_terms=("crimson", "lilac")) == "the crimson mug"
    assert said("blue", scene, color_terms=("crimson", "lilac")) == "the blue mug"


@pytest.mark.parametrize("term", [t for t in load_lexicon().terms if not is_polite(t)][::3])
def test_impolite_terms_are_never_said_even_back(term):
    assert is_polite(said(term, mugs(term, "blue", "green", "pink"), color_terms=(term,) * 9))


@pytest.mark.parametrize("term", ["puke green", "shit brown", "flesh", "skin", "biege", "ugly"])
def test_impolite_terms_are_understood(term):
    assert not is_polite(term)
    assert Listener().ground(f"the {term} mug", mugs(term, "blue", "green")).best == term


def test_a_colour_is_not_mistaken_for_contents():
    scene = scene_of(thing("a", "jar", "mustard"), thing("b", "jar", "yellow"))
    assert said("a", scene) != "the mustard jar"


def test_it_owns_up_when_no_words_will_do():
    scene = scene_of(*(thing(name, "knife", "grey") for name in "ab"), thing("c", "knife", "red"))
    utterance = Speaker().describe("a", scene)
    assert utterance.text == "one of two grey knives that I can't tell apart"
    assert (utterance.lookalikes, utterance.success) == (("b",), pytest.approx(0.5, abs=0.02))


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (mugs("navy", "sky blue"), ["the navy one", "the light blue one"]),
        (mugs("#3060d0", "#4070e0"), ["the darker one", "the lighter one"]),
        (scene_of(thing("a", "mug", "red"), thing("b", "jar", "blue")), ["the mug", "the jar"]),
        (
            scene_of(thing("a", "tongs", "red"), thing("b", "tongs", "blue")),
            ["the red ones", "the blue ones"],
        ),
    ],
)
def test_a_question_names_only_what_differs(scene, expected):
    bystander = SceneObject("z", scene.objects[0].kind, scene.objects[0].color)
    crowded = scene.with_objects([bystander])
    assert [said(name, crowded, among=scene.by_id) for name in scene.by_id] == expected


@pytest.mark.parametrize("seed", range(3))
def test_what_it_says_is_true_and_does_not_depend_on_the_order_of_objects(seed):
    scene = made_up_kitchen(Random(1000 + seed))
    describer = Speaker().describer(scene)
    backwards = Speaker().describer(replace(scene, objects=scene.objects[::-1]))
    for index, name in enumerate(describer.scene.by_id):
        assert describer.describe(name).text == backwards.describe(name).text
        drafter = describer.drafter(describer.goal(name))
        fit = describer.meaning.fit(drafter.best(drafter.search()).description)
        assert fit.argmax() == index


_PARTLY_KNOWN = st.builds(
    SceneObject,
    st.just(""),
    st.sampled_from([None, "mug", "mug", "ボウル", "pair of tongs"]),
    st.sampled_from([None, (0, 0, 0), (255, 255, 255), (200, 30, 30)]),
    st.sampled_from([None, (0, 0, 0), (1, 0, 0), (1, 0.1, 0), (1, 0.2, 0)]),
    st.sampled_from([None, (0.1, 0.1, 0.1), (0.3, 0.3, 0.3)]),
)


@pytest.mark.filterwarnings("error")
@given(st.lists(_PARTLY_KNOWN, min_size=1, max_size=6))
def test_anything_can_be_described_whatever_is_unknown(things):
    scene = Scene(tuple(replace(t, id=str(k)) for k, t in enumerate(things)))
    for among in (None, scene.by_id):
        utterance = Speaker().describer(scene).describe("0", among)
        assert utterance.text.startswith(("the ", "one of "))
        assert 0 < utterance.success <= 1


def test_two_thousand_objects():
    crowd = (at(str(k), "mug", k // 50 * 0.2, k % 50 * 0.2, color="red") for k in range(2000))
    scene = scene_of(*crowd, at("k", "kettle", 4.05, 5))
    assert said("1025", scene).endswith("mug next to the kettle")
    assert len(Speaker().describe("510", scene).lookalikes) == 1999


@pytest.mark.parametrize("white", ["#ffffff", "#f8f8f8"])
def test_white_is_not_called_by_a_tint(white):
    scene = scene_of(thing("a", "plate", white), thing("b", "plate", "#999999"))
    assert "pink" not in Speaker().describe("a", scene).text


def test_people_are_not_told_apart_by_colour():
    spots = {"black": -1, "white": 1}
    people = [thing(color, "person", color, position=[2, y, 1]) for color, y in spots.items()]
    for name in spots:
        assert name not in Speaker().describe(name, scene_of(*people)).text
