from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CONFIG, scene_of, steps, thing, without

from refdialog import Dialogue, RefdialogError


def test_the_cake_batter_dialogue(dialogue):
    assert dialogue.hear("Let's mix the cake batter").say == "Sure."
    assert dialogue.tasks == ["mix the cake batter"]

    turn = dialogue.hear("Could you get the bowl?")
    assert (turn.say, turn.question.options) == ("The mixing bowl?", [["mixing_bowl"]])
    assert 0.5 < turn.belief["mixing_bowl"] < 0.98
    assert (turn.referent, turn.actions) == (None, [])

    turn = dialogue.hear("Yeah, the one from the cupboard")
    assert turn.referents == ["mixing_bowl"]
    assert steps(turn) == ["goto cupboard", "open cupboard", "pickup mixing_bowl", "goto partner"]
    assert steps(dialogue.finish()) == []
    turn = dialogue.hear("Put it on the counter here")
    assert steps(turn) == ["goto counter", "putdown mixing_bowl counter"]


def test_tasks_are_interrupted_and_resumed(dialogue):
    dialogue.hear("let's bake a cake")
    dialogue.hear("let's feed the cat")
    assert dialogue.tasks == ["mix the cake batter", "feed the cat"]
    dialogue.hear("we're done")
    assert dialogue.hear("get the bowl").say == "The mixing bowl?"


def test_max_error_sets_how_much_doubt_is_acted_on(kitchen):
    bold = Dialogue(kitchen, CONFIG / "tasks.yaml", max_error=0.2)
    assert bold.hear("Let's mix the cake batter. Get the bowl.").referent == "mixing_bowl"


@pytest.mark.parametrize(
    ("answer", "meant"),
    [
        ("the darker one", "royal_mug"),
        ("light blue", "sky_mug"),
        ("no, the lighter one", "sky_mug"),
        ("get the darker one", "royal_mug"),
        ("not the dark one", "sky_mug"),
        ("no, the red one", "red_mug"),
        ("get the plate", "plate"),
    ],
)
def test_answers_to_a_choice(dialogue, answer, meant):
    dialogue.hear("get the blue mug")
    assert steps(dialogue.hear(answer))[1:] == [f"pickup {meant}", "goto partner"]


@pytest.mark.parametrize(("answer", "index"), [("the first one", 0), ("second", 1)])
def test_an_ordinal_follows_the_order_spoken(dialogue, answer, index):
    options = dialogue.hear("get the blue mug").question.options
    assert dialogue.hear(answer).referents == options[index]


@pytest.mark.parametrize(
    "answer", ["neither", "thank you", "the blue mug", "never mind", "what?", "", "青い"]
)
def test_answers_that_settle_nothing_start_nothing(dialogue, answer):
    dialogue.hear("get the blue mug")
    assert [steps(dialogue.hear(answer)) for _ in range(6)] == [[]] * 6


def test_no_leaves_the_other_candidate(dialogue):
    dialogue.hear("Let's mix the cake batter. Get the bowl.")
    assert dialogue.hear("no").belief["serving_bowl"] > 0.8


@pytest.mark.parametrize(
    "text",
    [
        "the kettle",
        "don't get the kettle",
        "I washed the kettle yesterday",
        "if it is cold, get the kettle",
        "get the kettle when I say so",
        "get the spoon",
        "get the green mug",
        "get the third mug",
        "put the kettle on the moon",
        "get it",
        [("open the cupboard", 0.6), ("close the cupboard", 0.4)],
        [("get the kettle", 0.6), ("get the plate", 0.4)],
    ],
)
def test_what_is_no_clear_request_moves_nothing(dialogue, text):
    assert steps(dialogue.hear(text)) == []


def test_a_bare_description_settles_a_referent(dialogue):
    assert dialogue.hear("the red mug").referent == "red_mug"
    assert steps(dialogue.hear("pick it up")) == ["goto counter", "pickup red_mug"]


def test_requests_are_done_in_turn(dialogue):
    assert steps(dialogue.hear("pick up the plate and put it on the shelf"))[-1] == "pickup plate"
    assert steps(dialogue.finish()) == ["goto shelf", "putdown plate shelf"]
    dialogue.finish()
    assert dialogue.hear("where is the plate?").say == "It's on the shelf."


def test_an_open_door_is_not_opened_again(dialogue):
    dialogue.hear("open the cupboard")
    dialogue.finish()
    assert "open cupboard" not in steps(dialogue.hear("get the mixing bowl"))


def test_a_held_object_is_known_though_the_camera_has_lost_it(dialogue, kitchen):
    dialogue.hear("get the kettle")
    dialogue.observe(without(kitchen, "kettle"))
    dialogue.finish()
    turn = dialogue.hear("put the kettle on the shelf")
    assert steps(turn) == ["goto shelf", "putdown kettle shelf"]


def test_a_correction_stops_the_plan_and_puts_the_wrong_thing_back(dialogue):
    dialogue.hear("get the flour jar")
    assert steps(dialogue.hear("no, the pink one")) == ["stop"]
    assert steps(dialogue.finish(success=False, step=2)) == [
        "goto shelf",
        "putdown flour shelf",
        "pickup sugar",
        "goto partner",
    ]


def test_stop_drops_the_plan_and_what_was_waiting(dialogue):
    dialogue.hear("get the kettle and the plate")
    turn = dialogue.hear("stop")
    assert (turn.say, steps(turn), turn.referent) == ("Stopped.", ["stop"], None)
    assert steps(dialogue.hear("pick up the tea")) == ["goto shelf", "pickup tea"]


def test_a_failed_step_is_reported_and_ends_the_request(dialogue):
    dialogue.hear("get the kettle and put it on the shelf")
    turn = dialogue.finish(success=False, step=1)
    assert (turn.say, turn.actions) == ("Sorry, I couldn't pick up the kettle.", [])


def test_the_runner_up_is_not_fetched_when_the_favourite_vanishes(dialogue, kitchen):
    dialogue.hear("Let's mix the cake batter. Get the bowl.")
    turn = dialogue.observe(without(kitchen, "mixing_bowl"))
    assert turn.say.startswith("I don't see")
    assert (turn.referent, steps(turn)) == (None, ["goto cupboard", "open cupboard"])


def test_it_gives_up_on_things_that_no_words_tell_apart():
    dialogue = Dialogue(scene_of(thing("a", "mug", "red"), thing("b", "mug", "red")))
    turns = [dialogue.hear("get the red mug") for _ in range(5)]
    assert not any(turn.actions for turn in turns)
    assert [bool(turn.question) for turn in turns] == [True, False, False, False, False]
    assert turns[-1].say == "Sorry, I can't tell which one you mean."


@pytest.mark.parametrize(
    "misuse",
    [
        lambda scene: Dialogue(scene, max_error=0),
        lambda scene: Dialogue(scene, max_error=float("nan")),
        lambda scene: Dialogue(scene).tick(float("nan")),
        lambda scene: (d := Dialogue(scene), d.hear("get the tea"), d.finish(False, step=9)),
    ],
)
def test_bad_arguments_are_refused(kitchen, misuse):
    with pytest.raises(RefdialogError, match="must be"):
        misuse(kitchen)


LINES = [
    *["get the blue mug", "get the bowl", "pick up the jar", "the darker one", "the first one"],
    *["yes", "no", "no, the red one", "the other one", "stop", "never mind", "let's make tea"],
    *["put it back", "put it on the shelf", "close the cupboard", "where is it", "get the spoon"],
    *["get another", "that's the salt jar", "call it the big one", "try again", "what's next"],
    *["it's in the cupboard", "we're done", "is it blue", "both", "and the kettle too", "neither"],
]


@given(events=st.lists(st.sampled_from([*LINES, True, True, True, False, 1, 2]), max_size=14))
def test_random_dialogues_keep_proper_beliefs_whatever_the_order_of_objects(kitchen, events):
    def play(scene):
        dialogue = Dialogue(scene, CONFIG / "tasks.yaml")
        for event in events:
            if isinstance(event, str):
                turn = dialogue.hear(event)
            elif isinstance(event, bool):
                turn = dialogue.finish(event)
            else:
                turn = dialogue.observe(without(scene, {1: "sky_mug", 2: "mixing_bowl"}[event]))
            assert all(0 <= p <= 1 for p in turn.belief.values())
            assert sum(turn.belief.values()) <= 1 + 1e-9
            if any(action.verb == "pickup" for action in turn.actions):
                assert turn.referent is None or turn.belief[turn.referent] >= 0.93
            yield turn.say, steps(turn)

    assert list(play(kitchen)) == list(play(replace(kitchen, objects=kitchen.objects[::-1])))


def test_a_transcript_that_says_stop_outweighs_the_others(dialogue):
    turn = dialogue.hear([("get the kettle", 0.55), ("stop", 0.45)])
    assert (turn.say, steps(turn)) == ("Stopped.", ["stop"])


def test_a_request_that_may_have_been_a_question_is_not_acted_on(dialogue):
    for confidence in (0.2, 0.49):
        heard = [("get the kettle", 1 - confidence), ("where is the kettle", confidence)]
        assert steps(dialogue.hear(heard)) == []


def test_an_object_that_was_briefly_out_of_sight_is_still_a_candidate(dialogue, kitchen):
    dialogue.hear("get the blue mug")
    dialogue.observe(without(kitchen, "royal_mug"))
    dialogue.observe(kitchen)
    assert dialogue.hear("the darker one").referent == "royal_mug"


def test_it_is_what_the_robot_was_left_holding(dialogue):
    dialogue.hear("get the red mug")
    dialogue.finish()
    dialogue.hear("get the kettle")
    dialogue.hear("stop")
    dialogue.finish(success=False, step=0)
    assert steps(dialogue.hear("put it down")) == ["goto counter", "putdown red_mug counter"]


def test_it_asks_when_it_could_be_the_held_thing_or_the_last_one_named(dialogue):
    dialogue.hear("get the red mug")
    dialogue.finish()
    dialogue.hear("where is the kettle?")
    assert dialogue.hear("put it on the shelf").question.options == [["kettle"], ["red_mug"]]


def test_a_new_request_takes_the_old_ones_later_steps_with_it(dialogue):
    dialogue.hear("get the blue mug and put it on the shelf")
    assert dialogue.hear("get the kettle").referent == "kettle"
    assert steps(dialogue.finish()) == []


def test_a_question_of_the_partners_does_not_lose_the_request(dialogue):
    question = dialogue.hear("get the blue mug").say
    assert dialogue.hear("where is the kettle?").say == f"It's on the counter. {question}"
    assert "pickup royal_mug" in steps(dialogue.hear("the darker one"))


def test_a_stopped_plan_can_report_after_small_talk(dialogue):
    for text in ("get the red mug", "stop", "thanks"):
        dialogue.hear(text)
    dialogue.finish(success=False, step=2)
    assert "putdown red_mug counter" in steps(dialogue.hear("get the kettle"))


def test_back_is_where_a_thing_first_came_from(dialogue):
    for text in ("get the flour", "get the kettle"):
        dialogue.hear(text)
        dialogue.finish()
    assert steps(dialogue.hear("put the flour back"))[-1] == "putdown flour shelf"


@pytest.mark.parametrize("scene", [None, {}, "kitchen.yaml"])
def test_what_is_not_a_scene_is_refused(dialogue, scene):
    for use in (Dialogue, dialogue.observe):
        with pytest.raises(RefdialogError, match="Expected a Scene"):
            use(scene)


def test_any_one_of_several_needs_no_question(dialogue):
    turn = dialogue.hear("get a blue mug")
    assert turn.question is None
    assert turn.referent in ("sky_mug", "royal_mug")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("put both blue mugs on the shelf", {"sky_mug", "royal_mug"}),
        ("put the plate and the kettle on the shelf", {"plate", "kettle"}),
        ("put all the mugs on the shelf", {"sky_mug", "royal_mug", "red_mug"}),
    ],
)
def test_several_objects_make_one_plan(dialogue, text, meant):
    turn = dialogue.hear(text)
    assert set(turn.referents) == meant
    assert {str(a) for a in turn.actions if a.verb == "putdown"} == {
        f"putdown {n} shelf" for n in meant
    }


def test_each_of_several_objects_is_settled_before_any_is_moved(dialogue):
    assert steps(dialogue.hear("get the plate and the blue mug")) == []
    assert dialogue.hear("the darker one").referents == ["plate", "royal_mug"]


def test_them_is_everything_last_settled(dialogue):
    dialogue.hear("pick up the plate and the kettle")
    dialogue.finish()
    assert set(dialogue.hear("put them on the shelf").referents) == {"plate", "kettle"}


def test_a_corrected_destination_keeps_the_object(dialogue):
    dialogue.hear("put the red mug on the shelf")
    assert steps(dialogue.hear("no, in the cupboard")) == ["stop"]
    assert steps(dialogue.finish(success=False, step=1))[-1] == "putdown red_mug cupboard"


@pytest.mark.parametrize(
    ("text", "fetched"),
    [
        ("get the plate, but don't touch the kettle", "plate"),
        ("don't get the kettle, get the plate", "plate"),
        ("get the plate. No, don't get the plate", None),
        ("get the mixing bowl, but don't open the cupboard", None),
    ],
)
def test_a_prohibition_cancels_only_what_it_could_be_about(dialogue, text, fetched):
    assert dialogue.hear(text).referent == fetched


@pytest.mark.parametrize("but", ["but", "except", "apart from"])
def test_an_exception_is_left_where_it_is(dialogue, but):
    turn = dialogue.hear(f"put all the mugs {but} the red one on the shelf")
    assert set(turn.referents) == {"sky_mug", "royal_mug"}
    dialogue.hear("stop")
    assert "kettle" not in dialogue.hear(f"bring everything {but} the kettle").referents


@pytest.mark.parametrize(("answer", "count"), [("either one", 1), ("both", 2)])
def test_either_or_both_answers_a_choice(dialogue, answer, count):
    dialogue.hear("get the blue mug")
    referents = set(dialogue.hear(answer).referents)
    assert len(referents) == count
    assert referents <= {"sky_mug", "royal_mug"}


@pytest.mark.parametrize("remark", ["the dark one is dirty", "the light one is broken"])
def test_a_remark_about_a_candidate_does_not_choose_it(dialogue, remark):
    dialogue.hear("get the blue mug")
    assert steps(dialogue.hear(remark)) == []


@pytest.mark.parametrize(
    ("text", "last_step"),
    [
        ("open the top drawer", "open top_drawer"),
        ("open the bottom drawer", None),
        ("put the stop watch in bin a", "putdown watch bin_a"),
        ("put the stop watch on shelf 2", "putdown watch shelf_2"),
        ("put the stop watch in bin c", None),
        ("put the stop watch on", None),
        ("go away from the top drawer", None),
        ("come on", None),
    ],
)
def test_a_place_must_be_the_one_named(text, last_step):
    places = [{"id": name} for name in ("top_drawer", "bin_a", "bin_b", "shelf_1", "shelf_2")]
    turn = Dialogue(scene_of(thing("watch", "stop watch"), places=places)).hear(text)
    assert steps(turn)[-1:] == ([last_step] if last_step else [])


def all_steps(dialogue, text):
    turns = [dialogue.hear(text)]
    while turns[-1].actions:
        turns.append(dialogue.finish())
    return [step for turn in turns for step in steps(turn) if step.startswith("putdown")]


@pytest.mark.parametrize(
    "text",
    [
        "put the plate on the shelf, then put the red mug next to the plate",
        "put the plate on the shelf, then put the red mug next to it",
        "put the plate on the shelf and the red mug on the shelf",
    ],
)
def test_later_steps_follow_from_earlier_ones(dialogue, text):
    assert all_steps(dialogue, text) == ["putdown plate shelf", "putdown red_mug shelf"]


def test_each_thing_keeps_its_own_destination(dialogue):
    done = all_steps(dialogue, "put the red mug on the shelf and the plate in the cupboard")
    assert done == ["putdown red_mug shelf", "putdown plate cupboard"]


@pytest.mark.parametrize("order", ["before", "after"])
def test_steps_out_of_order_are_not_guessed_at(dialogue, order):
    assert not dialogue.hear(f"put the kettle on the shelf {order} you get the plate").actions


def test_a_kind_that_is_always_plural_is_one_thing():
    scene = scene_of(thing("a", "scissors", "red"), thing("b", "scissors", "blue"))
    assert Dialogue(scene).hear("get the scissors").question
    assert len(Dialogue(scene).hear("get all the scissors").referents) == 2


@pytest.mark.parametrize("word", ["tall", "short"])
def test_height_is_not_bulk(word):
    sizes = {"tall": [0.06, 0.06, 0.2], "short": [0.13, 0.13, 0.09]}
    jars = [thing(name, "jar", "red", size=size) for name, size in sizes.items()]
    assert Dialogue(scene_of(*jars)).hear(f"get the {word} jar").referent == word


@pytest.mark.parametrize("answer", ["the second one", "the ordinary knife"])
def test_a_plain_kind_can_be_told_from_a_special_one(answer):
    dialogue = Dialogue(scene_of(thing("a", "butter knife"), thing("b", "knife")))
    assert dialogue.hear("get the knife").say == "The butter knife or the ordinary knife?"
    assert dialogue.hear(answer).referent == "b"
