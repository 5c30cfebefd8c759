"""Frames in, scenes out."""

from dataclasses import replace

from numpy.typing import ArrayLike

from refdialog.perception import sightlines
from refdialog.perception.detector import Namer
from refdialog.perception.finding import Findings
from refdialog.perception.frame import Frame
from refdialog.perception.patch import Mask, Patch
from refdialog.perception.tracking import ObjectTracker
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Camera, Scene, SceneObject


class Perceiver:
    """`prior_map` gives the camera's pose, the places, and things known of but not yet seen."""

    def __init__(self, prior_map: Scene | None = None, namer: Namer | None = None) -> None:
        self.scene = prior_map or Scene()
        self.patches: dict[str, Patch] = {}  # of the last frame, shrunk by `shrinkage`
        self.shrinkage = 1
        self.knows_pose = self.scene.camera != Camera()
        self._has_had_depth = False
        self._namer = namer
        self._objects = ObjectTracker(self.scene.objects)
        self._seen_open: set[str] = set()

    def see(self, frame: Frame) -> Scene:
        found = Findings(frame, self.scene)
        if self._has_had_depth and found.frame.depth is None:  # guesses would replace measurements
            raise RefdialogError("The image came with no depth, or with hardly any readings in it.")
        self._has_had_depth = found.frame.depth is not None
        self.knows_pose |= frame.pose is not None
        self._watch_doors(found)

        def would_be_seen(things: list[SceneObject]) -> Mask:
            exposed = sightlines.would_be_seen(things, found.frame, found.view)
            exposed[[thing.place in self.scene.closed_places for thing in things]] = False
            return exposed

        ids = self._objects.update(list(found.patches), would_be_seen)
        self.patches = {
            name: p for name, p in zip(ids, found.patches.values(), strict=True) if name
        }
        self.shrinkage = found.factor
        if self._namer:
            for name, kind in self._namer.poll(frame.rgb, self._objects.objects).items():
                self._objects.name(name, kind)
        if (objects := self._objects.objects) != self.scene.objects:
            self.scene = replace(self.scene, objects=objects)
        return self.scene

    def _watch_doors(self, found: Findings) -> None:
        """A blocked view means a shut door only where the camera has seen inside before."""
        for place in (place for place in self.scene.places if place.closed is not None):
            is_open = sightlines.sees_inside(place, found.frame, found.view)
            if is_open:
                self._seen_open.add(place.id)
            if place.id in self._seen_open and is_open == place.closed:
                self.scene = self.scene.with_door(place.id, closed=not is_open)


def perceive(
    rgb: ArrayLike, depth: ArrayLike | None = None, intrinsics: ArrayLike | None = None
) -> Scene:
    """The objects in one image: uint8 RGB, depth in metres, and a 3 x 3 camera matrix."""
    return Perceiver().see(Frame.of(rgb, depth, intrinsics))
