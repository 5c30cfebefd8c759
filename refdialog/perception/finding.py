"""The objects in one frame, measured but as yet with no ids."""

from dataclasses import replace

import numpy as np

from refdialog.perception import extents, silhouettes
from refdialog.perception.boxes import widened
from refdialog.perception.clusters import Terrain
from refdialog.perception.footing import Footing
from refdialog.perception.frame import Frame
from refdialog.perception.illuminant import Illuminant
from refdialog.perception.labelling import Sighting, label
from refdialog.perception.palette import palettes
from refdialog.perception.patch import LARGEST_OBJECT, Patch, sampled
from refdialog.perception.view import Floats, Pose, View
from refdialog.world.scene import Camera, Scene, SceneObject, vec3

_FOCAL_LENGTH = 250  # pixels, at which depth is worked on
_MOST_PIXELS = {True: 160_000, False: 400_000}  # with and without depth
_LEAST_DEPTH = 0.02  # of the pixels; with fewer readings, colour alone is used
_THINNEST = 0.005  # metres


class Findings:
    """`setting` gives the places, and the camera's pose unless the frame has its own."""

    def __init__(self, frame: Frame, setting: Scene) -> None:
        if frame.depth is not None and (frame.depth[::8, ::8] > 0).mean() < _LEAST_DEPTH:
            frame = replace(frame, depth=None)
        self.frame, self._setting = frame, setting
        self.factor = _shrinkage(frame)
        self._small = small = frame.shrunk(self.factor)
        pose = frame.pose or Pose.of(setting.camera)
        self._light = Illuminant.of(small.rgb)
        self._footing: Footing | None = None
        if small.depth is None:
            patches = silhouettes.find(small.rgb)
        else:
            terrain = Terrain(self._light.discounted(small.rgb), small.depth, small.intrinsics)
            if frame.pose is None and setting.camera == Camera():
                pose = pose.levelled(terrain.up(pose.rotation[2]))
            view = View(pose, small.intrinsics)
            self._footing = Footing(terrain.supports(view), setting.places, small.depth, view)
            patches = (things := terrain.things(view)) and self._footing.standing(things)
        self.view = View(pose, frame.intrinsics)
        sightings = label(patches, frame.detections, small.rgb, self.factor)
        self.patches: dict[SceneObject, Patch] = {}
        if sightings:
            self._measure(sorted(sightings, key=lambda sighting: sighting.patch.box))

    def _measure(self, sightings: list[Sighting]) -> None:
        patches = [sighting.patch for sighting in sightings]
        looks = palettes(sampled(self._small.rgb, patches), self._light)
        corners = self._bounds(patches)
        positions = corners.mean(axis=1).round(3)
        sizes = np.maximum(corners[:, 1] - corners[:, 0], _THINNEST).round(3)
        for (patch, detection), palette, position, size in zip(
            sightings, looks, positions, sizes, strict=True
        ):
            if self.frame.depth is not None and size.max() > 2 * LARGEST_OBJECT:
                continue  # a detector's refrigerator
            x0, y0, x1, y1 = (edge * self.factor for edge in patch.box)
            thing = SceneObject(
                "",
                (detection and detection.kind) or None,
                palette.colors[0].color,
                vec3(position),
                vec3(size),
                self._setting.place_at(vec3(position)),
                widened(detection.box if detection else (x0, y0, x1, y1), 0, self.frame.rgb.shape),
                palette.colors if len(palette.colors) > 1 else (),
                palette.uncertainty,
            )
            if self.frame.is_monochrome:
                thing = replace(thing, color=None, colors=(), color_uncertainty=0.0)
            self.patches[thing] = patch

    def _bounds(self, patches: list[Patch]) -> Floats:
        view, depth, setting = (
            View(self.view.pose, self._small.intrinsics),
            self._small.depth,
            self._setting,
        )
        corners = np.full((len(patches), 2, 3), np.nan)
        if depth is not None and self._footing:
            corners = extents.whole_bounds(patches, depth, view)
            # Samples keep clear of the outline.
            pixel = view.project(corners.mean(axis=1))[1] / view.focal_length
            corners += pixel[:, None, None] * np.array([[-1, -1, -0.5], [1, 1, 0.5]])
            corners[:, 0, 2] = self._footing.bottoms(patches, corners)
        for k in np.flatnonzero(np.isnan(corners[:, 0, 0])):
            box = patches[k].box
            distance = None if depth is None else extents.depth_at_foot(box, depth)
            distance = distance or extents.distance_to_foot(
                box, view, setting.places, setting.camera.look_at[2]
            )
            corners[k] = extents.guessed_bounds(box, view, distance)
        return corners


def _shrinkage(frame: Frame) -> int:
    height, width = frame.rgb.shape[:2]
    has_depth = frame.depth is not None
    factor = np.ceil((height * width / _MOST_PIXELS[has_depth]) ** 0.5)
    if has_depth:
        factor = max(factor, min(round(frame.intrinsics[0, 0] / _FOCAL_LENGTH), width // 240))
    return int(min(factor, height, width))
