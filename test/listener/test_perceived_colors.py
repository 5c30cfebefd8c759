"""What the listener makes of perception's doubt, and of things with several colours."""

import pytest

from refdialog import Dialogue, Listener, Scene


def mugs(uncertainty):
    colors = {"first": "#3f6fd0", "second": "#7a4fc0"}
    objects = [
        {"id": name, "kind": "mug", "color": color, "color_uncertainty": uncertainty}
        for name, color in colors.items()
    ]
    return Scene.from_dict({"objects": objects})


def test_poor_light_leads_to_a_question():
    assert Dialogue(mugs(0)).hear("the purple mug").referent == "second"
    assert Dialogue(mugs(25)).hear("the purple mug").question


def test_doubt_about_a_colour_flattens_the_odds_but_keeps_their_order():
    chances = [Listener().ground("the blue mug", mugs(u)).probabilities for u in (0, 10, 30)]
    odds = [chance["first"] / chance["second"] for chance in chances]
    assert odds[0] > odds[1] > odds[2] > 1


@pytest.mark.parametrize(("words", "best"), [("red", "cereal"), ("white", "plain")])
def test_a_second_colour_counts_but_less_than_a_first(words, best):
    colors = [{"color": "white", "share": 55}, {"color": "red", "share": 45}]
    objects = [
        {"id": "cereal", "kind": "box", "colors": colors},
        {"id": "tea", "kind": "box", "color": "green"},
    ]
    if best == "plain":
        colors[0]["share"] = 20
        objects.append({"id": "plain", "kind": "box", "color": "white"})
    grounding = Listener().ground(f"the {words} box", Scene.from_dict({"objects": objects}))
    assert grounding.best == best
    assert grounding.absent < 0.05


def test_doubt_does_not_make_a_grey_thing_the_blue_one():
    colors = {"grey": [130, 139, 154], "red": [203, 33, 38]}
    objects = [{"id": n, "color": c, "color_uncertainty": 12} for n, c in colors.items()]
    assert not Dialogue(Scene.from_dict({"objects": objects})).hear("pick up the blue one").actions
