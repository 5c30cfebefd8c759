"""What the listener understands, on scenes and phrases that no corpus has."""

import pytest
from support import scene_of, thing

from refdialog import Listener


def assert_means(words, scene, meant, at_least=0.8):
    grounding = Listener().ground(words, scene)
    assert grounding.best == meant
    assert grounding.probabilities[meant] > at_least


COLORS = scene_of(
    thing("lime", "mug", "#3ee61e"),
    thing("sage", "mug", "#7d9974"),
    thing("navy", "mug", "#14205a"),
    thing("sky", "mug", "#9fd0f7"),
    thing("grey", "mug", "#8b8b8e"),
)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("the duller of the two greens", "sage"),
        ("the brightest green", "lime"),
        ("green, not the bright one", "sage"),
        ("the darker blue mug", "navy"),
        ("the darkest one", "navy"),
        ("the paler of the blue mugs", "sky"),
        ("the kind of greyish green one", "sage"),
        ("the GRAY mug", "grey"),
        ("the grey coloured one", "grey"),
        ("teh drak bleu mug", "navy"),
        ("the green, uh, I mean the navy mug", "navy"),
        ("the one like a clear sky", "sky"),
    ],
)
def test_colour(words, meant):
    assert_means(words, COLORS, meant, at_least=0.6)


KINDS = ["cup", "plate", "wooden spoon", "banana", "cell phone", "Erlenmeyer flask", "flux_widget"]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("the mug", "cup"),
        ("the dish", "plate"),
        ("something to stir with", "wooden spoon"),
        ("the fruit", "banana"),
        ("my mobile", "cell phone"),
        ("the flask", "Erlenmeyer flask"),
        ("hand me the flux widget", "flux_widget"),
        ("the bannana", "banana"),
    ],
)
def test_kind(words, meant):
    assert_means(words, scene_of(*(thing(kind, kind) for kind in KINDS)), meant)


@pytest.mark.parametrize("words", ["the fork", "the apple", "something to write with", "a zorb"])
def test_a_kind_that_is_not_there_is_absent(words):
    assert Listener().ground(words, scene_of(*(thing(k, k) for k in KINDS))).absent > 0.9


def at(name, kind, color, x, y, z=0.05, width=0.1):
    return thing(name, kind, color, position=[x, y, z], size=[width] * 3)


# The robot is at the origin, and the partner faces it. +y is the robot's left.
TABLE = scene_of(
    at("mug_a", "mug", "white", 0.6, 0.45),
    at("mug_b", "mug", "white", 0.8, 0.15, width=0.14),
    at("mug_c", "mug", "white", 0.45, -0.15),
    at("mug_d", "mug", "white", 0.62, -0.5, z=0.15, width=0.07),
    at("red_bowl", "bowl", "red", 0.6, 0.6),
    at("blue_bowl", "bowl", "blue", 0.45, -0.3),
    at("kettle", "kettle", "black", 0.8, 0.32),
    at("jar", "jar", "green", 0.8, -0.02),
    at("box", "box", "brown", 0.62, -0.5, width=0.13),
    partner={"position": [1.4, 0, 0.5]},
)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("the biggest mug", "mug_b"),
        ("the little mug", "mug_d"),
        ("the mug on your far left", "mug_a"),
        ("the mug on my left", "mug_d"),
        ("the second mug from your left", "mug_b"),
        ("third mug from my right", "mug_c"),
        ("the mug closest to you", "mug_c"),
        ("the mug nearest me", "mug_b"),
        ("um, the mug by the kettle", "mug_b"),
        ("the mug next to the red bowl", "mug_a"),
        ("the mug beside the bowl on your right", "mug_c"),
        ("the mug between the kettle and the jar", "mug_b"),
        ("the mug on the box", "mug_d"),
        ("the thing under the mug", "box"),
        ("the bowl that isn't on your left", "blue_bowl"),
    ],
)
def test_space(words, meant):
    assert_means(words, TABLE, meant, at_least=0.7)


def test_a_bare_left_keeps_both_readings():
    p = Listener().ground("the mug on the left", TABLE).probabilities
    assert min(p["mug_a"], p["mug_d"]) > 0.1


def test_my_left_follows_the_partner():
    mugs = [at("a", "mug", "red", 1, 0.2), at("b", "mug", "red", 1, -0.2)]
    assert_means("the mug on my left", scene_of(*mugs, partner={"position": [2, 0, 0]}), "b")
    assert_means("the mug on my left", scene_of(*mugs, partner={"position": [0, 0.3, 0]}), "a")


def test_a_missing_target_is_absent_though_its_landmark_is_there():
    assert Listener().ground("the spoon next to the kettle", TABLE).absent > 0.9


def test_a_missing_landmark_leaves_doubt():
    assert Listener().ground("the kettle next to the toaster", TABLE).absent > 0.02


def test_the_extreme_of_many_objects_is_found():
    row = [at(str(i), "mug", "red", 1 + i % 7 / 10, i / 20) for i in range(300)]
    assert (
        Listener()
        .ground("the smallest mug", scene_of(*row, at("s", "mug", "red", 1, -1, width=0.05)))
        .best
        == "s"
    )
