"""Patches of pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.boxes import area, around, intersection, window
from refdialog.perception.masks import NEIGHBOURS, Mask, Pixels
from refdialog.world.scene import Box

LARGEST_OBJECT = 0.45  # metres; anything longer is furniture
MOST_PATCHES = 300  # in one image; the largest are kept

_SAMPLES = 128
# Steps of the golden ratio spread over a patch without falling in step with its rows.
_SPREAD = np.sort(np.arange(_SAMPLES) * 0.6180339887 % 1)


@dataclass(frozen=True, eq=False)
class Patch:
    box: Box
    mask: Mask  # within the box

    @classmethod
    def of(cls, mask: Mask, left: int = 0, top: int = 0) -> "Patch":
        x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
        box = left + x, top + y, left + x + width, top + y + height
        return cls(box, mask[y : y + height, x : x + width])

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.mask))

    @cached_property
    def _inner(self) -> Mask:
        return cv2.erode(self.mask.view(np.uint8), NEIGHBOURS, borderValue=0).view(bool)

    @cached_property
    def is_sliver(self) -> bool:
        return bool(4 * np.count_nonzero(self._inner) <= self.area)

    @cached_property
    def samples(self) -> NDArray[np.int_]:
        """Rows and columns [2, samples]. The outline, mixed with what lies behind, is left out."""
        pixels = np.flatnonzero(self.mask if self.is_sliver else self._inner)
        rows, columns = np.divmod(pixels[(_SPREAD * len(pixels)).astype(int)], self.mask.shape[1])
        return np.array([rows + self.box[1], columns + self.box[0]])

    def within(self, box: Box) -> Mask:
        """The mask as it falls in another box."""
        mask = np.zeros((box[3] - box[1], box[2] - box[0]), bool)
        if area(shared := intersection(box, self.box)):
            mask[window(shared, box)] = self.mask[window(shared, self.box)]
        return mask


def joined(patches: Sequence[Patch]) -> Patch:
    if len(patches) == 1:
        return patches[0]
    box = around(patch.box for patch in patches)
    return Patch(box, np.logical_or.reduce([patch.within(box) for patch in patches]))


def sampled(image: NDArray[Any], patches: Sequence[Patch]) -> NDArray[Any]:
    """[patches, samples, ...]"""
    return pick(image, *sample_pixels(patches))


def sample_pixels(patches: Sequence[Patch]) -> NDArray[np.int_]:
    """Rows and columns [2, patches, samples]."""
    return np.array([patch.samples for patch in patches]).swapaxes(0, 1)


def pick(image: Pixels, rows: NDArray[np.int_], columns: NDArray[np.int_]) -> Pixels:
    """As `image[rows, columns]`, in a third of the time."""
    return image.reshape(-1, *image.shape[2:]).take(rows * image.shape[1] + columns, axis=0)


def regions(mask: Mask, least_area: float) -> list[Patch]:
    """The connected parts of a mask, the largest first."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8), connectivity=4)
    # OpenCV's own statistics take longer than this, which reads only the ends of runs.
    flat: Pixels = labels.ravel()
    width = labels.shape[1]
    is_start = np.ones(flat.shape, bool)
    np.not_equal(flat[1:], flat[:-1], out=is_start[1:])
    is_start[::width] = True
    starts = np.flatnonzero(is_start)
    owners, lengths = flat[starts], np.diff(starts, append=len(flat))
    rows, columns = np.divmod(starts, width)
    edges = np.full((4, count), -len(flat))
    for edge, values in zip(edges, (-columns, -rows, columns + lengths, rows + 1), strict=True):
        np.maximum.at(edge, owners, values)
    boxes, areas = np.abs(edges).T.tolist(), np.bincount(owners, lengths, count)
    largest = np.argsort(-areas[1:], kind="stable")[:MOST_PATCHES] + 1
    kept = largest[areas[largest] >= least_area].tolist()
    return [Patch(tuple(boxes[k]), labels[window(boxes[k])] == k) for k in kept]
