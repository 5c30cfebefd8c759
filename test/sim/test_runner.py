"""The shipped scenarios, the scenario file, and the simulated partner."""

from dataclasses import replace

import pytest
from support import CONFIG

from refdialog import RefdialogError
from refdialog.sim.local_robot import LocalRobot
from refdialog.sim.partner import answer, describe
from refdialog.sim.runner import play, table
from refdialog.sim.scenario import Goal, Line, Scenario
from refdialog.sim.transcript import Transcript
from refdialog.sim.trials import write_trials

SHIPPED = sorted((CONFIG / "scenarios").glob("*.yaml"))


def report_on(scenario):
    transcript = Transcript(print)
    return play(scenario, LocalRobot(scenario, transcript), transcript)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_scenario_ends_as_it_should(path):
    report = report_on(Scenario.load(path))
    assert report.shortfalls == []
    assert report.met == report.requests > 0


def test_a_wrong_object_or_reply_is_a_shortfall():
    lines = (Line("Get the red mug", Goal("kettle", "gripper"), reply="kettle"),)
    report = report_on(replace(Scenario.load(SHIPPED[0]), lines=lines, expected=()))
    assert [fault.partition(", ")[2] for fault in report.shortfalls] == [
        "the robot did not say 'kettle'",
        "kettle is at counter, not gripper",
        "red_mug was moved",
    ]
    assert table([report, report]).splitlines()[-1].split()[:5] == ["all", "0", "0", "of", "2"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("answer: The darker", "anwser: The darker", r"partner\[3\].*Did you mean 'answer'"),
        ("place: counter", "place: countre", "Did you mean 'counter'"),
        ("partner:", "light: {kelvin: 27}\npartner:", "kelvin: expected a number from 1900"),
        ("kitchen.yaml", "kitchen_map.yaml", "'bowl_1' needs a position and a size"),
    ],
)
def test_a_bad_scenario_is_refused_with_the_cause(edited_scenario, old, new, cause):
    with pytest.raises(RefdialogError, match=cause):
        Scenario.load(edited_scenario(("scenarios/cake_batter.yaml", old, new)))


def test_the_partner_answers_by_what_is_really_there(kitchen):
    sky, royal, red = (kitchen.object(f"{name}_mug") for name in ("sky", "royal", "red"))
    mislabelled = replace(sky, id="royal_mug")
    assert answer([[mislabelled]], royal, kitchen, 1) == "No"
    assert answer([[sky], [red, royal]], royal, kitchen, 1) == "The second one"
    assert answer([[sky], [red]], royal, kitchen, 1) == "Neither"
    assert answer([], royal, kitchen, 1) == "The mug on the counter furthest to your right"


def test_the_partner_names_a_colour_only_if_it_tells_things_apart(kitchen):
    red = kitchen.object("red_mug")
    assert describe(red, kitchen).endswith("red mug")
    with_twin = kitchen.with_objects([replace(red, id="twin", position=(0.5, 0.3, 0.95))])
    assert describe(red, with_twin) == "the mug from the counter"
    assert describe(red, with_twin, ["twin"]) == "the second mug on the counter from your left"


def test_trials_are_seeded_and_have_the_requests_asked_for(tmp_path):
    def lines(seed):
        return [
            line for path in write_trials(tmp_path, 7, seed) for line in Scenario.load(path).lines
        ]

    assert len(lines(1)) == 7
    assert all(line.goal for line in lines(1))
    assert lines(1) == lines(1) != lines(2)
