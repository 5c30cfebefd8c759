"""The generated world, the planner and the reading of poses, none of which needs Gazebo."""

import math
from dataclasses import replace
from itertools import pairwise
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import CONFIG, scene_of, thing

from refdialog import Action, RefdialogError
from refdialog.sim.furniture import Door, doors
from refdialog.sim.gazebo.gantry import ARM, HOOK, LIFT, RAIL
from refdialog.sim.gazebo.gantry_skills import GantrySkills
from refdialog.sim.gazebo.paths import find_path
from refdialog.sim.gazebo.readings import Readings
from refdialog.sim.gazebo.world import MOST_OBJECTS, model_names, write_world
from refdialog.sim.light import Light
from refdialog.sim.shapes import solids_of
from refdialog.sim.solids import Cuboid
from refdialog.world.actions import Verb

ROOM = Cuboid.between((0, 0, 0), (1, 1, 1))
HAND = Cuboid((0, 0, 0), (0.06, 0.06, 0.06))
POINTS = st.tuples(*[st.floats(0, 1)] * 3)


def world_of(kitchen, folder):
    return ElementTree.parse(write_world(kitchen, Light(), folder)).getroot()


def overlap(first, second):
    return (np.minimum(first.high, second.high) - np.maximum(first.low, second.low)).min()


def test_the_world_has_each_object_where_the_file_says_and_needs_no_download(kitchen, tmp_path):
    world = world_of(kitchen, tmp_path)
    for name, model in model_names(kitchen)[0].items():
        pose = world.findtext(f"world/model[@name='{model}']/pose").split()
        assert list(map(float, pose[:3])) == pytest.approx(kitchen.object(name).position)
    uris = [uri.text for uri in world.iter("uri")]
    assert uris
    assert all((tmp_path / uri).parent == tmp_path and (tmp_path / uri).is_file() for uri in uris)


def test_every_bridged_topic_is_one_of_the_world(kitchen, tmp_path):
    nodes = list(world_of(kitchen, tmp_path).iter())
    topics = {n.text for n in nodes if n.tag.endswith("topic")} | {n.get("topic") for n in nodes}
    for entry in yaml.safe_load((CONFIG / "bridge.yaml").read_text()):
        topic = entry["gz_topic_name"]
        assert topic in topics or topic.rpartition("/")[0] in topics  # a sensor adds its own ending


def test_ids_of_any_text_become_distinct_plain_names(kitchen, tmp_path):
    ids = ["a b", "a_b", '"</model>', "кружка", "a::b"]
    things = tuple(replace(t, id=name) for t, name in zip(kitchen.objects, ids, strict=False))
    names = [
        m.get("name") for m in world_of(replace(kitchen, objects=things), tmp_path).iter("model")
    ]
    assert len(set(names)) == len(names) == len(ids) + 3
    assert all(name.isascii() and name.isidentifier() for name in names)


def test_too_full_a_kitchen_is_refused(kitchen, tmp_path):
    things = tuple(replace(kitchen.objects[0], id=str(n)) for n in range(MOST_OBJECTS + 1))
    with pytest.raises(RefdialogError, match="may have 100 objects, not 101"):
        world_of(replace(kitchen, objects=things), tmp_path)


@pytest.mark.parametrize("kind", ["mug", "kettle", "frying pan", "forks", "knife", "spoon", None])
@pytest.mark.parametrize("size", [(0.2, 0.05, 0.02), (0.09, 0.12, 0.1)])
def test_a_shape_stays_within_its_box_and_spans_it(kind, size):
    box = Cuboid((1, 2, 3), size)
    parts = [Cuboid(solid.centre, solid.size) for solid in solids_of(kind, box)]
    assert np.min([part.low for part in parts], axis=0) == pytest.approx(box.low)
    assert np.max([part.high for part in parts], axis=0) == pytest.approx(box.high)


@given(POINTS, POINTS, st.lists(st.tuples(POINTS, POINTS), max_size=3))
def test_a_path_is_clear_however_the_joints_keep_time(start, goal, corners):
    obstacles = [Cuboid.between(*pair) for pair in corners]
    path = find_path(np.array(start), np.array(goal), [HAND], obstacles, ROOM)
    assert path or obstacles
    for here, there in pairwise([start, *path] if path else []):
        ends = np.array([here, there])
        swept = Cuboid.between(ends.min(axis=0) + HAND.low, ends.max(axis=0) + HAND.high)
        assert all(overlap(swept, obstacle) < 0.002 for obstacle in obstacles)
    assert not path or path[-1].tolist() == list(goal)


@pytest.mark.parametrize(("top", "passable"), [(0.8, True), (0.98, False)])
def test_a_path_goes_over_a_wall_only_if_there_is_room(top, passable):
    wall = Cuboid.between((0.5, -1, -1), (0.51, 2, top))
    ends = np.array([0.1, 0.5, 0.1]), np.array([0.9, 0.5, 0.1])
    assert bool(find_path(*ends, [HAND], [wall], ROOM)) == passable


def test_places_and_doors_are_read_from_poses(kitchen):
    readings, (things, hinged) = Readings(kitchen), model_names(kitchen)
    readings.joints = dict.fromkeys([RAIL, LIFT, *ARM.joints, *HOOK.joints], 0.0)
    readings.time, upright, on_its_side = 2.0, (0, 0, 0, 1), (0.5**0.5, 0, 0, 0.5**0.5)
    tip = readings.gantry.tip(ARM, readings.joints)
    moved = {
        "red_mug": (kitchen.object("red_mug").position, on_its_side),
        "plate": ((0.1, 0, 0.01), upright),
        "tea": (tip - (0, 0, 0.043), upright),
        "sugar": ((0.6, 0, 0.965), upright),
    }
    for one in kitchen.objects:
        readings.note_pose(things[one.id], 2.0, *moved.get(one.id, (one.position, upright)))
    assert not readings.are_after(0)
    half_turn = -doors(kitchen)["cupboard"].side * Door.OPEN / 2
    readings.note_pose(
        hinged["cupboard"], 2.0, (0, 0, 0), (0, 0, math.sin(half_turn), math.cos(half_turn))
    )
    assert readings.are_after(0)
    truth = readings.truth()
    assert [truth.object(name).place for name in moved] == [None, None, "gripper", "counter"]
    assert truth.object("flour").place == "shelf"
    assert not truth.place("cupboard").closed


@pytest.mark.parametrize("kind", ["plate", "box"])
def test_the_arm_reaches_round_a_bottle_that_stands_in_front(kind):
    low = thing("low", kind, position=[0.8, 0, 0.91], size=[0.16, 0.16, 0.02])
    bottle = thing("bottle", "bottle", position=[0.5, -0.03, 1.0], size=[0.07, 0.07, 0.2])
    counter = {"id": "counter", "position": [0.7, 0, 1.05], "size": [0.7, 1, 0.3]}
    readings, drives = Readings(scene := scene_of(low, bottle, places=[counter])), Mock()
    readings.joints = dict.fromkeys([RAIL, LIFT, *ARM.joints, *HOOK.joints], 0.0)
    drives.move = lambda to: readings.joints.update(to | dict.fromkeys(ARM.joints, to[ARM.name]))
    steps = GantrySkills(readings, drives).steps(Action(Verb.PICKUP, position=(0.8, 0, 0.91)))
    while not drives.grip.called:
        next(steps)
        readings.time += 1
        for one in scene.objects:
            readings.note_pose(readings.models[one.id], readings.time, one.position, (0, 0, 0, 1))
    drives.grip.assert_called_with(readings.models["low"])
    assert 0.025 < readings.gantry.tip(ARM, readings.joints)[1] <= 0.08
