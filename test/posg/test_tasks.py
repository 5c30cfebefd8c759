import pytest
from support import CONFIG, scene_of, tell, thing

from refdialog import Dialogue, RefdialogError
from refdialog.world.tasks import load_tasks

KINDS = "mixing bowl|serving bowl|flour jar|sugar jar|coffee jar|egg|whisk|kettle|mug|lettuce|"
KINDS += "tomato|chef's knife|bread knife|chopping board|bread|sponge|oil bottle|serving spoon"


@pytest.fixture
def cook():
    things = (thing(kind, kind) for kind in KINDS.split("|"))
    return Dialogue(scene_of(*things), CONFIG / "tasks.yaml")


def test_a_dozen_tasks_ship():
    assert len(load_tasks(CONFIG / "tasks.yaml")) == 12


@pytest.mark.parametrize(
    ("announcement", "words", "meant"),
    [
        ("let's bake a cake", "get the bowl", "mixing bowl"),
        ("let's serve the salad", "get the bowl", "serving bowl"),
        ("we're chopping the vegetables", "get the knife", "chef's knife"),
        ("let's make a sandwich", "get the knife", "bread knife"),
    ],
)
def test_the_task_settles_a_reference(cook, announcement, words, meant):
    assert tell(cook, announcement, words).referent == meant


def test_plain_words_outweigh_the_task(cook):
    assert tell(cook, "let's bake a cake", "get the serving bowl").referent == "serving bowl"


def test_a_task_does_not_make_a_missing_thing_present(dialogue):
    assert not tell(dialogue, "let's make tea", "get the green mug").actions


def test_requests_alone_reveal_the_task(cook):
    turn = tell(cook, "get the flour", "get the egg", "get the whisk", "get the bowl")
    assert turn.belief["mixing bowl"] > 0.85
    assert cook.tasks == ["mix the cake batter"]


def test_a_need_that_is_met_gives_way_to_the_next(cook):
    turn = tell(cook, "let's bake a cake", "get the flour", "get the jar")
    assert max(turn.belief, key=turn.belief.get) == "sugar jar"


def test_subgoals_come_and_go(cook):
    tell(cook, "let's make a salad", "get the lettuce")
    assert cook.tasks == ["make a salad", "chop the vegetables"]
    tell(cook, "let's serve the salad")
    assert cook.tasks == ["make a salad", "serve the salad"]
    tell(cook, "that's done")
    assert cook.tasks == ["make a salad"]


@pytest.mark.parametrize("back", ["we're done", "the coffee is ready", "back to the cake"])
def test_an_interrupted_task_is_returned_to_where_it_was_left(cook, back):
    tell(cook, "let's bake a cake", "get the flour", "let's make coffee")
    assert cook.tasks == ["mix the cake batter", "make coffee"]
    turn = tell(cook, "get the kettle", back, "get the jar")
    assert cook.tasks == ["mix the cake batter"]
    assert max(turn.belief, key=turn.belief.get) == "sugar jar"


def test_an_interruption_that_nobody_announces_is_noticed(cook):
    tell(cook, "let's make a salad", "get the kettle", "get the coffee", "get the mug")
    assert cook.tasks[-1] == "make coffee"


def test_a_task_that_is_not_listed_favours_nothing(cook):
    turn = tell(cook, "let's bake some bread", "get the bowl")
    assert cook.tasks == ["bake some bread"]
    assert turn.question


def test_announcing_the_task_answers_an_open_question(cook):
    assert tell(cook, "get the bowl").question
    assert tell(cook, "we're making the batter").referent == "mixing bowl"


def test_with_no_task_file_tasks_are_still_followed(kitchen):
    dialogue = Dialogue(kitchen)
    assert tell(dialogue, "let's make tea", "get the kettle").referent == "kettle"
    assert dialogue.tasks == ["make tea"]
    assert tell(dialogue, "what's next?").say == "I don't know what's next."
    tell(dialogue, "we're done")
    assert dialogue.tasks == []


def test_it_says_what_comes_next(dialogue):
    assert "kettle" in tell(dialogue, "let's make tea", "what's next?").say
    assert tell(dialogue, "get it").referent == "kettle"
    assert "mug" in tell(dialogue, "what's next?").say


def test_goals_nested_without_end_are_refused(tmp_path):
    task = {"name": "again"}
    task["subgoals"] = [task]
    with pytest.raises(RefdialogError, match="nested 6 deep"):
        load_tasks({"tasks": [task]})


def test_a_mistake_in_a_subgoal_is_placed():
    with pytest.raises(RefdialogError, match=r"subgoals\[0\]: unknown key 'need'"):
        load_tasks({"tasks": [{"name": "a", "subgoals": [{"name": "b", "need": ["mug"]}]}]})


def test_only_words_about_the_task_end_it(cook):
    tell(cook, "let's bake a cake", "I'm done with the kettle")
    assert cook.tasks == ["mix the cake batter"]
    tell(cook, "let's not bake a cake")
    assert cook.tasks == []
