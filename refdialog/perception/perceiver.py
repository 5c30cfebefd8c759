"""Frames in, scenes out."""

from dataclasses import replace

from numpy.typing import ArrayLike

from refdialog.perception import sightlines
from refdialog.perception.features import measure
from refdialog.perception.frame import Frame
from refdialog.perception.labelling import label_patches
from refdialog.perception.segmentation import LARGEST_OBJECT, find_patches
from refdialog.perception.tracking import ObjectTracker
from refdialog.perception.view import View
from refdialog.world.scene import Scene


class Perceiver:
    """`prior_map` gives the camera's pose, the places, and things known of but not yet seen."""

    def __init__(self, prior_map: Scene | None = None) -> None:
        self.scene = prior_map or Scene()
        self._objects = ObjectTracker(self.scene.objects)
        self._seen_open: set[str] = set()

    def see(self, frame: Frame) -> Scene:
        view = View.of(self.scene.camera, frame.intrinsics)
        self._watch_doors(frame, view)
        closed = {place.id for place in self.scene.places if place.closed}
        patches = sorted(label_patches(find_patches(frame), frame), key=lambda pair: pair[0].box)
        measured = [measure(patch, kind, frame, view) for patch, kind in patches]
        if frame.depth is not None:  # what is left of the room can be told by its size
            measured = [t for t in measured if t.kind or max(t.size or ()) <= LARGEST_OBJECT]
        seen = [replace(t, place=t.position and self.scene.place_at(t.position)) for t in measured]
        objects = self._objects.update(
            seen, lambda t: t.place not in closed and sightlines.would_be_seen(t, frame, view)
        )
        self.scene = replace(self.scene, objects=objects)
        return self.scene

    def _watch_doors(self, frame: Frame, view: View) -> None:
        """A blocked view means a shut door only where the camera has seen inside before."""
        for place in self.scene.places:
            if place.closed is None or frame.depth is None:
                continue
            if is_open := sightlines.sees_inside(place, frame, view):
                self._seen_open.add(place.id)
            if place.id in self._seen_open:
                self.scene = self.scene.with_door(place.id, closed=not is_open)


def perceive(
    rgb: ArrayLike, depth: ArrayLike | None = None, intrinsics: ArrayLike | None = None
) -> Scene:
    """The objects in one image: uint8 RGB, depth in metres, and a 3 x 3 camera matrix."""
    return Perceiver().see(Frame.of(rgb, depth, intrinsics))
