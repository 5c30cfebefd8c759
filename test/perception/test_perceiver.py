import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from support import CONFIG

from refdialog import RefdialogError, Scene, perceive
from refdialog.perception.perceiver import Perceiver
from refdialog.sim.renderer import render
from refdialog.world.color import color_difference

COLORS = [(200, 30, 30), (30, 60, 200), (250, 250, 250)]


def discs(centres, zoom=1):
    image = np.full((240 * zoom, 320 * zoom, 3), 150, np.uint8)
    for (x, y), color in zip(centres, COLORS, strict=True):
        cv2.circle(image, (x * zoom, y * zoom), 25 * zoom, color, -1)
    return image


@pytest.mark.parametrize(("zoom", "noise"), [(1, 0), (1, 3), (6, 0)])
def test_objects_are_found_by_colour_alone(zoom, noise):
    centres = [(60, 120), (108, 120), (250, 60)]  # the first two touch
    image = discs(centres, zoom)
    image = np.clip(np.random.default_rng(0).normal(image, noise), 0, 255).astype(np.uint8)
    left, middle, far = objects = perceive(image).objects
    for found, (x, y), color in zip(objects, centres, COLORS, strict=True):
        assert color_difference(found.color, color) < 2
        assert np.divide(found.box, zoom) == pytest.approx([x - 25, y - 25, x + 25, y + 25], abs=5)
    assert left.position[1] > middle.position[1] > far.position[1]
    assert far.position[0] > left.position[0]


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (100, 100, 3)])
def test_a_blank_image_has_no_objects(shape):
    assert perceive(np.zeros(shape, np.uint8), np.zeros(shape[:2])).objects == ()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([np.zeros((4, 4, 3))], "must be uint8"),
        ([np.zeros((4, 4), np.uint8)], "must be uint8"),
        ([np.zeros((4, 4, 3), np.uint8), np.ones((4, 4), np.uint16)], "Divide millimetres"),
        ([np.zeros((4, 4, 3), np.uint8), None, np.zeros((3, 3))], "camera matrix"),
    ],
)
def test_bad_arrays_are_refused(arguments, cause):
    with pytest.raises(RefdialogError, match=cause):
        perceive(*arguments)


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
