"""What recognisers do to requests. Most of these slips are ones that Whisper made."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import scene_of, steps, tell, thing

from refdialog import Dialogue, Listener
from refdialog.listener.sounds import SoundIndex
from refdialog.world.exchange import Context

KINDS = "flour, pear, wok, lettuce, cereal, ladle, sponge, bread knife, fork, jug, kettle"
SCENE = scene_of(
    *(thing(kind, kind, place="counter") for kind in KINDS.split(", ")),
    thing("red mug", "mug", "red", place="counter"),
    thing("blue mug", "mug", "blue", place="counter"),
    places=[{"id": "counter"}, {"id": "shelf"}, {"id": "cupboard", "closed": False}],
)


@pytest.fixture
def robot():
    return Dialogue(SCENE)


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Pick up the flower.", "flour"),
        ("Grab the pair for me.", "pear"),
        ("I need the walk.", "wok"),
        ("Pick up the letters.", "lettuce"),
        ("Fetch this serial from the counter.", "cereal"),
        ("Give me the later.", "ladle"),
        ("Get me the bright night, please.", "bread knife"),
        ("Get the red mud.", "red mug"),
        ("Past the kettle, please.", "kettle"),
        ("Catch the fog.", "fork"),
        ("But you get the sponge from the counter.", "sponge"),
        ([("Wrap the kettle.", 0.8), ("Grab the kettle.", 0.7)], "kettle"),
        ([("Get the whisk.", 0.7), ("Get the wok.", 0.3)], "wok"),
        ([("Get the kettle.", 0.5)], "kettle"),
        ([("Get the kettle.", 0.5), ("Get the kettle!", 0.45), ("get the kettle", 0.4)], "kettle"),
    ],
)
def test_a_guess_at_what_was_said_is_confirmed_first(robot, heard, meant):
    turn = robot.hear(heard)
    assert (turn.actions, turn.question.options) == ([], [[meant]])
    assert f"pickup {meant}" in steps(robot.hear("Yes."))


@pytest.mark.parametrize(
    "heard", ["Get the jar.", "Get the pen.", "Get the rice.", "Cut the pair.", "Wrap the pear."]
)
def test_other_real_things_and_verbs_are_taken_as_said(robot, heard):
    turn = robot.hear(heard)
    assert (turn.actions, turn.question) == ([], None)
    assert turn.say.startswith("Sorry")


def test_an_object_of_unknown_kind_is_not_fetched_for_a_misheard_noun():
    scene = scene_of(thing("pear", "pear"), thing("unknown", color="red"))
    assert Dialogue(scene).hear("Get the pair").question.options == [["pear"]]
    assert Dialogue(scene).hear("Get the doohickey").belief["unknown"] > 0.5


def test_a_refused_guess_leaves_the_thing_missing(robot):
    robot.hear("Get the flower")
    assert robot.hear("No").say == "Sorry, I don't see the flower."


def test_an_agreed_name_is_not_mended(robot):
    tell(robot, "Call the kettle the walk")
    assert robot.hear("Get the walk").referents == ["kettle"]


@pytest.mark.parametrize(
    "heard",
    [
        "Put it on the shell.",
        [("Put it on the shop.", 0.8), ("Put it on the shelf.", 0.75)],
        [("Put it on the shelf.", 0.88), ("Put it on the shop.", 0.8)],
    ],
)
def test_a_place_that_is_there_beats_one_that_only_sounds_like_it(robot, heard):
    tell(robot, "Get the kettle")
    turn = robot.hear(heard)
    assert "putdown kettle shelf" in steps(robot.hear("Yes") if turn.question else turn)


@pytest.mark.parametrize(
    "heard",
    [
        "Put it in the sink.",
        "Catch the one that you are holding.",
        [("Clean the cupboard.", 0.7), ("Close the cupboard.", 0.3)],
        [("Cut it on the shelf.", 0.7), ("Put it on the shelf.", 0.3)],
        [("Put it on the shelf.", 0.6), ("Put it on the counter.", 0.4)],
        [("Get the pear.", 0.8), ("Don't get the pear.", 0.2)],
        [("I got the pear.", 0.8), ("Get the pear.", 0.2)],
        [("Get the mugs.", 0.6), ("Get the mug.", 0.4)],
        [("Get the pear.", 0.3), ("Get the pear!", 0.3), ("get the pear", 0.3), ("Get pear", 0.3)],
        "Move the robins and move mugs over on the shelf.",
    ],
)
def test_real_doubt_moves_nothing(robot, heard):
    tell(robot, "Get the kettle")
    assert robot.hear(heard).actions == []


@pytest.mark.parametrize(
    "rival", ["Pick up the kettle.", "Get the kettle and bite side.", "Get the kettle on the shop."]
)
def test_a_rival_that_asks_for_much_the_same_is_no_misunderstanding(robot, rival):
    turn = robot.hear([("Get the kettle.", 0.9), (rival, 0.8)])
    assert turn.referents == ["kettle"] or turn.question.options == [["kettle"]]


@pytest.mark.parametrize("heard", ["Now.", [("No.", 0.7), ("Now.", 0.7)]])
def test_now_is_no(robot, heard):
    robot.hear("Get the flower")
    turn = robot.hear(heard)
    assert (turn.actions, turn.belief.get("flour", 0) < 0.5) == ([], True)
    assert "understand" not in turn.say


@pytest.mark.parametrize(
    "heard", ["Never.", "Another.", [("Neither.", 0.47), ("Another.", 0.45), ("Another!", 0.4)]]
)
def test_a_misheard_neither_picks_no_option(robot, heard):
    robot.hear("Get the mug")
    assert [act.kind for act in interpret_answer(robot, heard)] == ["deny"]
    assert robot.hear(heard).actions == []


def interpret_answer(robot, heard):
    context = Context(question=robot.state.question)
    return Listener().interpret(heard, SCENE, context)[0].acts


def test_the_fast_one_is_the_first(robot):
    first, _ = robot.hear("Get the mug").question.options
    assert robot.hear("The fast one.").referents == first


def test_homophones_are_no_distance_apart():
    names = ["flour", "pear", "wok", "knife", "whisk"]
    for index, word in enumerate(["flower", "pair", "walk", "nife", "wisk"]):
        distances = SoundIndex(names).distances([word])
        assert [distance < 1e-9 for distance in distances] == [k == index for k in range(5)]


WORDS = "get put catch past the it a pair mud mugs shell shelf on and don't now never zq 你 7 ."
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join)


@given(heard=st.lists(st.tuples(TEXTS, st.sampled_from([0, 0.1, 0.9, 5])), min_size=1, max_size=4))
def test_any_n_best_list_gives_a_distribution(heard):
    assert sum(r.weight for r in Listener().interpret(heard, SCENE)) == pytest.approx(1)
