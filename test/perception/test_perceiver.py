import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from support import CONFIG

from refdialog import RefdialogError, Scene
from refdialog.perception.perceiver import Perceiver
from refdialog.perception.view import Pose
from refdialog.sim import renderer
from refdialog.world.color import color_difference, color_name
from refdialog.world.scene import Camera

render = cache(renderer.render)  # which takes far longer than perception does


@pytest.fixture
def perceiver():
    return Perceiver(Scene.load(CONFIG / "kitchen_map.yaml"))


@pytest.mark.parametrize("with_detector", [True, False])
def test_the_kitchen_is_recovered_from_pixels(perceiver, kitchen, with_detector):
    frame = render(kitchen)
    scene = perceiver.see(frame if with_detector else replace(frame, detections=()))
    seen = [thing for thing in scene.objects if thing.visible]
    in_view = [thing for thing in kitchen.objects if thing.place != "cupboard"]
    assert len(seen) == len(in_view)
    for truth in in_view:
        (found,) = [t for t in seen if math.dist(t.position, truth.position) < 0.05]
        assert color_difference(found.color, truth.color) < 6
        assert (found.kind, found.place) == (truth.kind if with_detector else None, truth.place)


def test_a_closed_cupboard_hides_what_the_map_does_not_list(kitchen):
    scene = Perceiver(replace(kitchen, objects=())).see(render(kitchen))
    assert "mixing bowl" not in {thing.kind for thing in scene.objects}


def test_a_mapped_object_gains_its_colour_once_seen_and_is_remembered(perceiver, kitchen):
    assert perceiver.see(render(kitchen)).object("bowl_1").color is None
    opened = perceiver.see(render(kitchen.with_door("cupboard", closed=False)))
    assert not opened.place("cupboard").closed
    shut = render(kitchen)
    scene = [perceiver.see(shut) for _ in range(5)][-1]
    assert scene.place("cupboard").closed
    assert not scene.object("bowl_1").visible
    assert color_difference(scene.object("bowl_1").color, kitchen.object("mixing_bowl").color) < 6


def test_an_object_that_is_carried_away_keeps_its_id(perceiver, kitchen):
    mug = kitchen.object("red_mug")
    (before,) = [t for t in perceiver.see(render(kitchen)).objects if t.id == "mug_1"]
    assert color_difference(before.color, mug.color) < 6
    carried = render(replace(kitchen, objects=tuple(t for t in kitchen.objects if t is not mug)))
    assert "mug_1" not in [perceiver.see(carried) for _ in range(4)][-1].by_id
    moved = render(kitchen.with_objects([replace(mug, position=(0.98, 0.09, 1.35))]))
    assert perceiver.see(moved).object("mug_1").place == "shelf"


def test_sensor_noise_does_not_change_the_scene(perceiver, kitchen):
    frame = render(kitchen)
    noise = np.random.default_rng(0).normal(0, 1, frame.rgb.shape)
    noisy = replace(frame, rgb=np.clip(frame.rgb + noise, 0, 255).round().astype(np.uint8))
    assert perceiver.see(frame) == perceiver.see(noisy)


def test_a_detector_that_changes_its_mind_makes_no_new_object(perceiver, kitchen):
    frame = render(kitchen)
    ids = list(perceiver.see(frame).by_id)
    renamed = [replace(found, kind=found.kind.replace("mug", "cup")) for found in frame.detections]
    assert list(perceiver.see(replace(frame, detections=renamed)).by_id) == ids


def test_a_black_thing_in_front_of_a_white_one_is_placed_apart_from_it(perceiver, kitchen):
    kettle = replace(kitchen.object("kettle"), position=(0.63, -0.24, 1.0))
    scene = perceiver.see(render(kitchen.with_objects([kettle])))
    assert math.dist(scene.object("kettle_1").position, kettle.position) < 0.05


def test_ids_survive_a_moving_camera_and_a_thing_in_the_way(perceiver, kitchen):
    def ids(scene):
        return {thing.id: thing.color and color_name(thing.color) for thing in scene.objects}

    before = perceiver.see(replace(render(kitchen), pose=Pose.of(kitchen.camera)))
    moved = replace(kitchen, camera=Camera((-0.2, -0.3, 1.6), (0.8, -0.1, 1.0)))
    frame = replace(render(moved), pose=Pose.of(moved.camera))
    hand = replace(frame, depth=np.full_like(frame.depth, 0.2), detections=())
    assert ids(perceiver.see(frame)) == ids(before)
    assert ids([perceiver.see(hand) for _ in range(5)][-1]) == ids(before)
    assert all(thing.visible for thing in perceiver.see(frame).objects if thing.color)


def test_a_mug_swapped_for_another_is_a_new_object(perceiver, kitchen):
    perceiver.see(render(kitchen))
    swapped = render(
        kitchen.with_objects([replace(kitchen.object("red_mug"), color=(40, 160, 60))])
    )
    scene = [perceiver.see(swapped) for _ in range(4)][-1]
    assert "mug_1" not in scene.by_id
    assert scene.object("mug_4").visible


def test_a_door_out_of_view_is_not_taken_to_be_shut(perceiver, kitchen):
    opened = kitchen.with_door("cupboard", closed=False)
    perceiver.see(replace(render(opened), pose=Pose.of(kitchen.camera)))
    turned = replace(opened, camera=Camera(opened.camera.position, (0.5, -1.2, 1.0)))
    scene = perceiver.see(replace(render(turned), pose=Pose.of(turned.camera)))
    assert not scene.place("cupboard").closed


def test_measured_positions_are_not_replaced_by_guesses_when_depth_fails(perceiver, kitchen):
    frame = render(kitchen)
    scene = perceiver.see(frame)
    with pytest.raises(RefdialogError, match="no depth"):
        perceiver.see(replace(frame, depth=None))
    assert perceiver.scene == scene


@pytest.mark.parametrize("lacking", ["depth", "pose"])
def test_what_was_placed_by_guesswork_at_the_start_does_not_linger(kitchen, lacking):
    frame = replace(render(kitchen), pose=Pose.of(kitchen.camera))
    perceiver = Perceiver()
    perceiver.see(replace(frame, **{lacking: None}))
    assert len(perceiver.see(frame).objects) == len(frame.detections)


def test_what_is_left_of_two_flush_boxes_is_measured_again(kitchen):
    left = replace(kitchen.object("tea"), position=(0.6, 0.0, 0.94), place="counter")
    right = replace(left, id="twin", position=(0.6, -0.13, 0.94))
    both, one = (
        replace(render(replace(kitchen, objects=t)), detections=())
        for t in ((left, right), (left,))
    )
    perceiver = Perceiver(replace(kitchen, objects=()))
    (found,) = [perceiver.see(frame) for frame in (both, one, one, one)][-1].objects
    assert math.dist(found.position, left.position) < 0.02
