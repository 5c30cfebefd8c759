"""Nothing in the demo is special-cased: the dialogue follows the kitchen and the tasks."""

from dataclasses import replace

import pytest
from support import CAKE_BATTER, CONFIG

from refdialog import Action, RefdialogError, Scene
from refdialog.sim import runner
from refdialog.sim.kitchen import Kitchen
from refdialog.sim.local_robot import LocalRobot
from refdialog.sim.scenario import Scenario
from refdialog.sim.skills import GRIPPER, SkillError, free_spots
from refdialog.sim.transcript import Transcript


def transcript_of(path):
    scenario, lines = Scenario.load(path), []
    transcript = Transcript(lines.append)
    return lines, runner.play(scenario, LocalRobot(scenario, transcript), transcript)


def play(path):
    lines, report = transcript_of(path)
    questions = [line[9:] for line in lines if line.startswith("Robot") and line.endswith("?")]
    assert len(questions) == report.questions
    return questions, report.shortfalls


def test_the_shipped_scenario_asks_two_questions():
    (bowl, mug), shortfalls = play(CAKE_BATTER)
    assert bowl == "The mixing bowl?"
    assert mug == "The light blue one or the darker one?"
    assert shortfalls == []


def test_with_one_bowl_there_is_no_doubt_about_it(edited_scenario):
    questions, shortfalls = play(edited_scenario(("kitchen.yaml", "serving bowl", "pan")))
    assert not any("bowl" in question for question in questions)
    assert shortfalls == []


def test_another_task_makes_another_bowl_likelier(edited_scenario):
    change = "scenarios/cake_batter.yaml", "mix the cake batter", "serve the salad"
    questions, shortfalls = play(edited_scenario(change))
    assert not any("bowl" in question for question in questions)
    assert "mixing_bowl is at cupboard, not counter" in shortfalls


def test_with_no_task_the_bowl_in_view_is_favoured(edited_scenario):
    change = "scenarios/cake_batter.yaml", "tasks: ../tasks.yaml", ""
    assert play(edited_scenario(change))[0][0] == "The serving bowl?"


def test_with_one_blue_mug_there_is_no_doubt_about_it(edited_scenario):
    assert play(edited_scenario(("kitchen.yaml", "#4a9bf0", "green"))) == (["The mixing bowl?"], [])


def test_swapping_the_blues_fetches_the_other_mug(edited_scenario):
    swaps = [("kitchen.yaml", "#4a9bf0", "#1436B8"), ("kitchen.yaml", "#1436b8", "#4a9bf0")]
    assert "sky_mug is at gripper, not counter" in play(edited_scenario(*swaps))[1]


def test_an_expectation_of_an_unknown_object_is_refused(edited_scenario):
    change = "scenarios/cake_batter.yaml", "royal_mug", "royal_mugs"
    with pytest.raises(RefdialogError, match="Did you mean 'royal_mug'"):
        Scenario.load(edited_scenario(change))


def test_the_map_gives_away_no_colour_or_position(kitchen):
    prior_map = Scene.load(CONFIG / "kitchen_map.yaml")
    assert (prior_map.places, prior_map.camera) == (kitchen.places, kitchen.camera)
    assert [(thing.color, thing.position) for thing in prior_map.objects] == [(None, None)]


def test_skills_need_the_right_pose_and_an_open_door(kitchen):
    world, bowl = Kitchen(kitchen), kitchen.object("mixing_bowl")
    world.perform(Action("goto", "cupboard"))
    with pytest.raises(SkillError, match="closed"):
        world.perform(Action("pickup", position=bowl.position))
    world.perform(Action("open", "cupboard"))
    with pytest.raises(SkillError, match="nothing is at"):
        world.perform(Action("pickup", "mixing_bowl", position=(0, 0, 0)))
    world.perform(Action("pickup", position=bowl.position))
    assert world.whereabouts()["mixing_bowl"] == "gripper"


def test_a_cupboard_is_filled_from_the_back_unless_a_spot_is_named(kitchen):
    truth = replace(kitchen, objects=(replace(kitchen.object("tea"), place=GRIPPER),))
    cupboard = truth.place("cupboard")
    marks = None, cupboard.position, (0.7, 0.5, 0.9)
    depths = [free_spots(truth, cupboard, near)[0][0] for near in marks]
    assert depths == pytest.approx([1.02, 1.02, 0.7], abs=0.01)


def test_a_thing_put_on_the_shelf_can_be_fetched_again(edited_scenario):
    more = "  - say: Put it on the shelf\n  - say: Get the mug on the shelf\nexpect:"
    change = "scenarios/cake_batter.yaml", "expect:", more
    lines = transcript_of(edited_scenario(change))[0]
    assert sum("[pickup mug_" in line for line in lines) == 2
    assert not any("Sorry" in line for line in lines)
