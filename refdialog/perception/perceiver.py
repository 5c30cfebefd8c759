"""Frames in, scenes out."""

from dataclasses import replace
from typing import NamedTuple

from numpy.typing import ArrayLike

from refdialog.perception import sightlines
from refdialog.perception.detector import Namer
from refdialog.perception.finding import Findings
from refdialog.perception.frame import Frame
from refdialog.perception.patch import Patch
from refdialog.perception.tracking import ObjectTracker
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Camera, Scene


class _Means(NamedTuple):
    """What positions are worked out from."""

    has_depth: bool = False
    has_pose: bool = False
    focal_length: float = 0.0  # in image widths


class Perceiver:
    """`prior_map` gives the camera's pose, the places, and things known of but not yet seen."""

    def __init__(self, prior_map: Scene | None = None, namer: Namer | None = None) -> None:
        self.scene = prior_map or Scene()
        self.patches: dict[str, Patch] = {}  # of the last frame, shrunk by `shrinkage`
        self.shrinkage = 1
        self._means = _Means()
        self._namer = namer
        self._objects = ObjectTracker(self.scene.objects)
        self._seen_open: set[str] = set()

    @property
    def knows_pose(self) -> bool:
        return self._means.has_pose or self.scene.camera != Camera()

    def see(self, frame: Frame) -> Scene:
        found = Findings(frame, self.scene)
        self._check_means(found.frame)
        self._watch_doors(found)
        ids = self._objects.update(
            list(found.patches),
            lambda things: sightlines.sight_of(
                things, self.scene.closed_places, found.frame, found.view
            ),
        )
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

    def _check_means(self, frame: Frame) -> None:
        """Guessed positions must neither replace measured ones, nor linger beside them."""
        if self._means.has_depth and frame.depth is None:
            raise RefdialogError("The image came with no depth, or with hardly any readings in it.")
        focal_length = round(frame.intrinsics[0, 0] / frame.rgb.shape[1], 2)
        means = _Means(
            frame.depth is not None, self._means.has_pose or bool(frame.pose), focal_length
        )
        if means != self._means:
            self._objects.start_afresh()
        self._means = means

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
