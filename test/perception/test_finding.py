"""One frame to its objects."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from refdialog import RefdialogError, Scene, perceive
from refdialog.perception.extents import whole_bounds
from refdialog.perception.frame import Detection, Frame
from refdialog.perception.patch import Patch, regions
from refdialog.perception.perceiver import Perceiver
from refdialog.perception.registration import registered
from refdialog.perception.view import Pose, View, typical_intrinsics
from refdialog.sim.light import Light
from refdialog.sim.models import parts_of
from refdialog.sim.random_kitchen import ROOM
from refdialog.sim.renderer import render, shoot
from refdialog.sim.sensor import capture
from refdialog.world.color import color_difference, color_name
from refdialog.world.scene import Camera, SceneObject

COLORS = [(200, 30, 30), (30, 60, 200), (250, 250, 250)]
RED, BLUE, WHITE = COLORS


def discs(centres, zoom=1):
    image = np.full((240 * zoom, 320 * zoom, 3), 150, np.uint8)
    for (x, y), color in zip(centres, COLORS, strict=True):
        cv2.circle(image, (x * zoom, y * zoom), 25 * zoom, color, -1)
    return image


def on_counter(kind, color, x, y, size, above=0.0):
    return SceneObject(
        f"{kind}{y}", kind, color, (x, y, 0.9 + above + size[2] / 2), size, "counter"
    )


def photograph(*things, light=None, camera=ROOM.camera):
    scene = replace(ROOM, objects=things, camera=camera)
    frame = capture(shoot(scene, parts_of(scene)), light or Light(), np.random.default_rng(0))
    return replace(frame, detections=())


def assert_found(scene, things, within=0.04):
    assert len(scene.objects) == len(things)
    for truth in things:
        found = min(scene.objects, key=lambda t: math.dist(t.position, truth.position))
        assert math.dist(found.position, truth.position) < within
        assert color_name(found.color) == color_name(truth.color)


@pytest.mark.parametrize(("zoom", "noise"), [(1, 0), (1, 3), (6, 0)])
def test_objects_are_found_by_colour_alone(zoom, noise):
    centres = [(60, 120), (108, 120), (250, 60)]  # the first two touch
    image = discs(centres, zoom)
    image = np.clip(np.random.default_rng(0).normal(image, noise), 0, 255).astype(np.uint8)
    left, middle, far = objects = perceive(image).objects
    for found, (x, y), color in zip(objects, centres, COLORS, strict=True):
        assert color_difference(found.color, color) < 3
        assert np.divide(found.box, zoom) == pytest.approx([x - 25, y - 25, x + 25, y + 25], abs=5)
    assert left.position[1] > middle.position[1] > far.position[1]
    assert far.position[0] > left.position[0]


def test_without_depth_things_stand_on_the_places_of_the_map(kitchen):
    frame = replace(render(kitchen), depth=None)
    scene = Perceiver(replace(kitchen, objects=())).see(frame)
    for truth in (kitchen.object(name) for name in ("red_mug", "plate", "flour")):
        found = min(scene.objects, key=lambda t: math.dist(t.position, truth.position))
        assert (found.kind, found.place) == (truth.kind, truth.place)
        assert math.dist(found.position, truth.position) < 0.08


def test_touching_and_stacked_things_are_apart_and_have_their_sizes():
    things = [
        on_counter("jar", RED, 0.6, 0.1, (0.09, 0.09, 0.13)),
        on_counter("jar", RED, 0.6, 0.01, (0.09, 0.09, 0.13)),
        on_counter("box", BLUE, 0.6, -0.3, (0.16, 0.2, 0.06)),
        on_counter("jar", WHITE, 0.6, -0.31, (0.08, 0.08, 0.1), above=0.06),
    ]
    scene = Perceiver(ROOM).see(photograph(*things))
    assert_found(scene, things)
    assert scene.objects[0].size == pytest.approx(things[0].size, abs=0.025)


def test_a_package_of_several_colours_is_one_object_with_their_shares():
    frame = photograph(on_counter("box", RED, 0.55, -0.1, (0.06, 0.2, 0.25)))
    (plain,) = Perceiver(ROOM).see(frame).objects
    x0, y0, x1, y1 = plain.box
    for top in range(y0 + 12, y1 - 12, 30):
        frame.rgb[top : top + 11, x0 + 4 : x1 - 4] = (240, 220, 40)
    for picture in (frame, replace(frame, depth=None)):
        (package,) = (t for t in Perceiver(ROOM).see(picture).objects if t.box[0] < 350 < t.box[2])
        assert [color_name(color) for color, _ in package.colors] == ["red", "yellow"]
        assert package.colors[1].share == pytest.approx(0.33, abs=0.1)


def test_a_camera_of_unknown_pose_is_levelled_by_the_table():
    jar = on_counter("jar", RED, 0.7, -0.2, (0.08, 0.08, 0.2))
    frame = photograph(jar, camera=Camera((0.2, -0.2, 1.8), (0.7, -0.2, 0.9)))
    (found,) = perceive(frame.rgb, frame.depth, frame.intrinsics).objects
    assert found.size == pytest.approx(jar.size, abs=0.03)


@pytest.mark.parametrize("light", [Light(2700, 0.5), Light(7500, 1.5)])
def test_the_light_is_discounted_and_leaves_doubt(kitchen, light):
    things = [kitchen.object(name) for name in ("red_mug", "sky_mug", "plate", "serving_bowl")]
    by_day, by_lamp = (Perceiver(ROOM).see(photograph(*things, light=at)) for at in (None, light))
    assert_found(by_lamp, things)
    day, lamp = (sum(t.color_uncertainty for t in scene.objects) for scene in (by_day, by_lamp))
    assert lamp > 1.2 * day


def test_a_monochrome_camera_reports_no_colours():
    grey = cv2.cvtColor(discs([(60, 120), (160, 120), (250, 60)]), cv2.COLOR_RGB2GRAY)
    frame = replace(Frame.of(np.dstack([grey] * 3)), is_monochrome=True)
    assert [thing.color for thing in Perceiver().see(frame).objects] == [None] * 3


def test_a_detector_parts_twins_that_look_like_one_and_furniture_is_no_object():
    twins = [on_counter("box", BLUE, 0.6, y, (0.08, 0.12, 0.1)) for y in (-0.1, -0.22)]
    frame = render(replace(ROOM, objects=tuple(twins)))
    extras = [Detection("dining table", (0, 200, 640, 480)), Detection("cup", (900, 0, 950, 50))]
    scene = Perceiver(ROOM).see(replace(frame, detections=[*frame.detections, *extras]))
    assert_found(scene, twins)
    assert {thing.kind for thing in scene.objects} == {"box"}


def test_depth_from_another_camera_is_moved_into_the_colour_view():
    depth = np.full((120, 212), 2.0, np.float32)
    depth[50:70, 96:116] = 1.0
    source = View(Pose(np.array([0.1, 0, 0]), np.eye(3)), typical_intrinsics(120, 212))
    intrinsics = np.array([[500, 0, 319.5], [0, 500, 239.5], [0, 0, 1]])
    frame = Frame.of(
        np.zeros((480, 640, 3), np.uint8), registered(depth, source, intrinsics, (480, 640))
    )
    rows, columns = np.nonzero(frame.depth < 1.5)
    assert (rows.mean(), columns.mean()) == pytest.approx((239.5, 319.5 + 500 * 0.1), abs=4)


@given(arrays(bool, (9, 12)))
def test_regions_are_the_connected_parts(mask):
    _, _, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    expected = [((x, y, x + w, y + h), area) for x, y, w, h, area in stats[1:].tolist()]
    assert sorted((region.box, region.area) for region in regions(mask, 1)) == sorted(expected)


@given(st.integers(1, 70), st.integers(1, 90), st.integers(1, 20), st.randoms())
def test_any_image_gives_a_scene_of_finite_numbers(height, width, grain, random):
    rng = np.random.default_rng(random.getrandbits(32))

    def blotches(values):
        coarse = rng.choice(values, (height // grain + 1, width // grain + 1))
        return coarse.repeat(grain, 0).repeat(grain, 1)[:height, :width]

    rgb = np.dstack([blotches([0, 90, 255]) for _ in range(3)]).astype(np.uint8)
    depth = blotches([0, np.nan, np.inf, -1, 1e-9, 0.5, 0.52, 3])
    boxes = [Detection("cup", tuple(rng.integers(-9, 99, 4).tolist())) for _ in range(4)]
    for frame in (Frame.of(rgb), Frame.of(rgb, depth), Frame.of(rgb, depth, None, boxes)):
        for thing in Perceiver(Scene()).see(frame).objects:
            assert np.isfinite([*thing.position, *thing.size, thing.color_uncertainty]).all()


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (100, 100, 3)])
def test_a_blank_image_has_no_objects(shape):
    assert perceive(np.zeros(shape, np.uint8), np.zeros(shape[:2])).objects == ()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([np.zeros((4, 4, 3))], "must be uint8"),
        ([np.zeros((4, 4), np.uint8)], "must be uint8"),
        ([np.zeros((4, 4, 3), np.uint8), np.ones((4, 4), np.uint16)], "Divide millimetres"),
        ([np.zeros((4, 4, 3), np.uint8), np.full((4, 4), 900.0)], "Divide millimetres"),
        ([np.zeros((4, 4, 3), np.uint8), np.ones((4, 8))], "aligned to the colour image"),
        ([np.zeros((4, 4, 3), np.uint8), None, np.zeros((3, 3))], "camera matrix"),
        ([np.zeros((4, 4, 3), np.uint8), None, typical_intrinsics(4, 4).T], "fx, 0, cx"),
    ],
)
def test_bad_arrays_are_refused(arguments, cause):
    with pytest.raises(RefdialogError, match=cause):
        perceive(*arguments)


def test_a_camera_overhead_sees_only_tops_but_gives_whole_things():
    things = [
        on_counter("box", c, 0.7, y, (0.07, 0.07, 0.12)) for c, y in ((RED, -0.2), (BLUE, -0.35))
    ]
    frame = photograph(*things, camera=(camera := Camera((0.7, -0.25, 1.7), (0.7, -0.25, 0.9))))
    scene = Perceiver().see(replace(frame, pose=Pose.of(camera)))
    assert_found(
        replace(scene, objects=tuple(t for t in scene.objects if t.position[0] < 0.85)),
        things,
        0.02,
    )


def test_a_glass_that_gives_no_depth_stands_where_its_foot_is():
    glass = on_counter("glass", BLUE, 0.6, -0.2, (0.07, 0.07, 0.12))
    frame = render(replace(ROOM, objects=(glass,)))
    x0, y0, x1, y1 = frame.detections[0].box
    frame.depth[y0 - 2 : y1 + 2, x0 - 2 : x1 + 2] = np.nan
    assert_found(Perceiver(replace(ROOM, places=())).see(frame), [glass], within=0.05)


@pytest.mark.parametrize(
    ("background", "color", "radius"),
    [
        ((196, 168, 130), (128, 128, 128), 40),  # wood is not taken for lamplight
        ((255, 255, 255), (230, 140, 30), 40),  # nor white paper for overexposure
        ((255, 255, 255), (0, 0, 0), 40),
        ((255, 255, 255), RED, 170),
    ],
)
def test_one_thing_on_a_plain_ground_keeps_its_colour(background, color, radius):
    image = cv2.circle(np.full((480, 640, 3), background, np.uint8), (320, 240), radius, color, -1)
    (found,) = perceive(image).objects
    assert color_difference(found.color, color) < 6


def test_what_is_behind_a_thing_does_not_stretch_it():
    depth = np.full((40, 40), 1.0, np.float32)
    depth[:3] = 1.3
    view = View(Pose.at_origin(), typical_intrinsics(40, 40))
    ((low, high),) = whole_bounds([Patch.of(np.ones((40, 40), bool))], depth, view)
    assert (low[2], high[2]) == (1, 1)
