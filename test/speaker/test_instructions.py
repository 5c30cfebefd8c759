import pytest
from support import scene_of, thing

from refdialog import Action, Listener, RefdialogError, Speaker
from refdialog.semantics.plans import read_as_plan

PLACES = [{"id": "counter"}, {"id": "shelf"}, {"id": "cupboard", "closed": True}]
BY_THE_KETTLE = Action("putdown", "sugar", "counter", (0.88, -0.5, 0.95))


def plan(*steps):
    return [Action(*step.split()) if isinstance(step, str) else step for step in steps]


def mugs_at(*places):
    return scene_of(*(thing(place, "mug", "red", place=place) for place in places), places=PLACES)


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (
            plan("goto cupboard", "open cupboard", "pickup mixing_bowl", "goto partner"),
            "Please open the cupboard, then pick up the mixing bowl, then come back.",
        ),
        (plan("pickup mixing_bowl"), "Please take the mixing bowl from the cupboard."),
        (
            plan("goto shelf", "pickup sugar", "goto counter", BY_THE_KETTLE),
            "Please take the sugar jar from the shelf, then put it by the kettle.",
        ),
        (
            plan("pickup red_mug", "putdown red_mug", "putdown plate shelf", "pickup red_mug"),
            "Please pick up the red mug, then put it down. Then put the plate on the shelf. "
            "Then pick up the red mug again.",
        ),
        (
            plan("putdown mixing_bowl shelf"),
            "Please take the mixing bowl from the cupboard, then put it on the shelf.",
        ),
        (plan("goto shelf", "stop"), "Please go to the shelf, then stop."),
    ],
)
def test_wording(kitchen, actions, expected):
    assert Speaker().instruct(actions, kitchen).text == expected


def test_a_place_is_named_when_it_tells_twins_apart():
    said = Speaker().instruct(plan("pickup shelf"), mugs_at("shelf", "counter"))
    assert said.text == "Please take the red mug from the shelf."


def test_a_thing_is_not_put_by_itself():
    spots = {"shelf": [1, 1, 1], "counter": [1, 0, 1]}
    mugs = (thing(at, "mug", place=at, position=spot) for at, spot in spots.items())
    actions = plan("pickup shelf", Action("putdown", "shelf", "counter", (1, 0.1, 1)))
    said = Speaker().instruct(actions, scene_of(*mugs, places=PLACES))
    assert said.text.endswith("by the other mug.")


def test_it_reports_twins_that_it_could_not_tell_apart():
    said = Speaker().instruct(plan("pickup a"), scene_of(thing("a", "mug"), thing("b", "mug")))
    assert (said.lookalikes, said.success) == (("b",), pytest.approx(0.5, abs=0.01))


@pytest.mark.parametrize(
    ("text", "other", "meant"),
    [
        ("Open the cupboard, then pick up the mug", "counter", "cupboard"),
        ("Pick up the mug, then put it on the counter", "counter", "shelf"),
        ("Put the mug on the shelf", "shelf", "counter"),
    ],
)
def test_the_rest_of_a_plan_says_which_twin_is_meant(text, other, meant):
    scene = mugs_at(other, meant)
    acts = read_as_plan(Listener().interpret(text, scene)[0].acts, scene)
    fits = next(act.mention for act in acts if act.mention).likelihoods
    assert fits[meant] > 0.9 > 0.1 > fits[other]


def test_what_is_put_down_is_what_was_picked_up():
    scene = scene_of(thing("a", "mug", "red"), thing("b", "mug", "blue"), places=PLACES)
    acts = Listener().interpret("Pick up the mug. Put the blue mug on the shelf.", scene)[0].acts
    fits = read_as_plan(acts, scene)[0].mention.likelihoods
    assert fits["b"] > 10 * fits["a"]


def test_a_plan_does_not_overrule_plain_words():
    scene = scene_of(
        thing("a", "mug", place="shelf"), thing("b", "plate", place="cupboard"), places=PLACES
    )
    acts = Listener().interpret("Open the cupboard, then pick up the mug", scene)[0].acts
    fits = read_as_plan(acts, scene)[1].mention.likelihoods
    assert fits["a"] > 0.9 > 0.01 > fits["b"]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([], "no actions"),
        (["goto shelf"], "Expected an Action"),
        (plan("goto moon"), "no place 'moon'"),
        (plan("throw plate"), "Unknown verb"),
        (plan("pickup plat"), "Did you mean 'plate'"),
        (plan("putdown plate moon"), "no place 'moon'"),
        ([Action("putdown", "plate", "shelf", (1, 2))], "three numbers"),
    ],
)
def test_bad_plans_name_their_cause(kitchen, actions, cause):
    with pytest.raises(RefdialogError, match=cause):
        Speaker().instruct(actions, kitchen)


def test_the_second_of_two_twins_is_the_other_one():
    places = [{"id": name} for name in ("counter", "table", "sink")]
    mugs = [thing(name, "mug", "red", place="counter") for name in "ab"]
    moves = [Action("putdown", "a", "table"), Action("putdown", "b", "sink")]
    assert "the other" in Speaker().instruct(moves, scene_of(*mugs, places=places)).text


@pytest.mark.parametrize("step", [Action("goto"), Action("open", "partner")])
def test_a_step_at_no_place_is_refused(kitchen, step):
    with pytest.raises(RefdialogError, match="no place"):
        Speaker().instruct([step], kitchen)
