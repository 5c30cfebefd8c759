"""Finding objects without depth: what stands out from the background, cut at its notches."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception.background import find_background
from refdialog.perception.boxes import widened, window
from refdialog.perception.masks import NEIGHBOURS, Mask, Pixels, dilated, hull_area, opened, steps
from refdialog.perception.patch import Patch, regions
from refdialog.perception.radiometry import LINEAR, shadeless

_SMALLEST = 0.0005  # of the picture
_THINNEST = 0.007  # of its longer side, as a radius
_LEAST_SOLIDITY = 0.35
_THICK = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_STRIP = 10  # radii long
_SEAM = 0.4
_MINOR = 0.45  # a lobe with this share of the largest's radius is a part of something
_BODY = 0.55
_MOST_LOBES = 40
_THINNEST_LOBE = 4  # pixels
_NECK = 0.93  # its width, as a share of the smaller lobe's
_NOTCHES = 0.1  # their depths together, as a share of its radius
_SOLID, _TWO_DISCS, _LONG = 0.96, 1.65, 4.5
_SAME_COLOR = 0.4
_ELONGATED = 2.4  # area, over that of the largest disc inside


def find(rgb: NDArray[np.uint8]) -> list[Patch]:
    foreground = ~find_background(rgb)
    solid = ~opened(~opened(foreground, _THICK), NEIGHBOURS)
    things = []
    for blob in regions(solid, _SMALLEST * solid.size):
        radius = _depths(np.pad(blob.mask, 1)).max()
        if radius > _THINNEST * max(solid.shape) and not _is_an_edge(blob, radius, rgb, foreground):
            things += _split(blob, rgb, radius) if _may_be_several(blob) else [blob]
    return [thing for thing in things if _is_compact(thing) and not _runs_off(thing, rgb.shape)]


def _is_an_edge(blob: Patch, radius: float, rgb: NDArray[np.uint8], foreground: Mask) -> bool:
    """Whether it is a long strip that runs off the picture, or between two surfaces."""
    x0, y0, x1, y1 = blob.box
    if max(x1 - x0, y1 - y0) < _STRIP * radius:
        return False
    box = widened(blob.box, 4, rgb.shape)
    beside = dilated(blob.within(box), np.ones((9, 9), np.uint8))
    colors = shadeless(LINEAR[rgb[window(box)][beside & ~foreground[window(box)]]])
    if widened(blob.box, 1, rgb.shape) != (x0 - 1, y0 - 1, x1 + 1, y1 + 1) or not len(colors):
        return True
    contrasts = np.linalg.norm(colors - np.median(colors, axis=0), axis=1)
    return bool((contrasts > 1.5 * _SAME_COLOR).mean() > 0.15)


def _may_be_several(blob: Patch) -> bool:
    """Whether it is lumpy, once handles are left off. A knife is long, and a mug is convex."""
    filled = np.pad(blob.mask, 1).view(np.uint8)
    cv2.drawContours(filled, [_outline(filled)], 0, 1, cv2.FILLED)
    depths = _depths(filled.view(bool))
    radius = depths.max()
    body = _depths(depths < _BODY * radius) <= _BODY * radius
    short, long = sorted(cv2.minAreaRect(_outline(filled))[1])
    is_lumpy = _SOLID * hull_area(body) > body.sum() > _TWO_DISCS * np.pi * radius**2
    return bool(is_lumpy and long < _LONG * short and radius > 2 * _THINNEST_LOBE)


def _outline(mask: NDArray[Any]) -> NDArray[Any]:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return max(contours, key=len)


def _split(blob: Patch, rgb: NDArray[np.uint8], radius: float) -> list[Patch]:
    """One outline may be several things that overlap, or one thing of several colours."""
    mask = np.pad(blob.mask, 2)
    picture: Pixels = np.pad(
        cv2.medianBlur(rgb[window(blob.box)], 5), ((2, 2), (2, 2), (0, 0)), "edge"
    )
    colors = shadeless(LINEAR[picture])
    depths = _depths(mask & (steps(colors) < _SEAM))
    discs = list(_discs(depths, max(_MINOR * depths.max(), 0.25 * radius, _THINNEST_LOBE)))
    if len(discs) < 2:
        return [blob]
    owners = _lobes(discs, colors, mask)

    def is_unpinched(one: int, other: int) -> bool:
        (x0, y0, r0), (x1, y1, r1) = discs[one], discs[other]
        line = np.linspace((y0, x0), (y1, x1), 16).round().astype(int)
        return bool(depths[tuple(line.T)].min() >= _NECK * min(r0, r1))

    def is_one_outline(one: int, other: int) -> bool:
        return _are_one(owners == one, owners == other)

    for belong_together in (is_unpinched, is_one_outline):
        groups = np.arange(len(discs) + 1)
        for one, other in _neighbours(owners, len(discs)):
            if groups[one] != groups[other] and belong_together(one, other):
                groups[groups == groups[other]] = groups[one]
        owners = groups[owners]
    left, top = blob.box[0] - 2, blob.box[1] - 2
    return [Patch.of(owners == group, left, top) for group in np.unique(owners[mask])]


def _depths(mask: Mask) -> NDArray[Any]:
    """How far each pixel is from the outline."""
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5)


def _discs(depths: NDArray[Any], least: float) -> Iterator[tuple[int, int, float]]:
    """The largest that fit side by side, as (x, y, radius)."""
    left = depths.copy()
    for _ in range(_MOST_LOBES):
        _, radius, _, (x, y) = cv2.minMaxLoc(left)
        if radius < least:
            return
        yield x, y, radius
        cv2.circle(left, (x, y), round(1.4 * radius), 0, -1)


def _lobes(discs: list[tuple[int, int, float]], colors: NDArray[Any], mask: Mask) -> NDArray[Any]:
    """The disc that is nearest each pixel, in place and colour. Outside, one more than the last."""
    rows, columns = np.nonzero(mask)
    x, y, radius = np.array(discs, np.float32).T
    own = colors[y.astype(int), x.astype(int)]
    contrast = np.linalg.norm(colors[mask][:, None] - own, axis=-1)
    distance = np.hypot(columns[:, None] - x, rows[:, None] - y) - radius
    owners = np.full(mask.shape, len(discs))
    owners[mask] = (distance + radius.max() * (contrast > 2 * _SAME_COLOR)).argmin(axis=1)
    return owners


def _neighbours(owners: NDArray[Any], count: int) -> list[list[int]]:
    touching = np.zeros((count + 1, count + 1), bool)
    touching[owners[1:], owners[:-1]] = touching[owners[:, 1:], owners[:, :-1]] = True
    return np.argwhere(np.triu(touching | touching.T, 1)[:count, :count]).tolist()


def _are_one(one: Mask, other: Mask) -> bool:
    """Things that overlap are each compact, and leave a notch at each end of their seam."""
    one, other = (cv2.medianBlur(lobe.view(np.uint8), 5).view(bool) for lobe in (one, other))
    seam = dilated(one, NEIGHBOURS) & dilated(other, NEIGHBOURS)
    if not seam.any():
        return not (one.any() and other.any())
    radii = _depths(one).max(), _depths(other).max()
    if max(one.sum() / radii[0] ** 2, other.sum() / radii[1] ** 2) > np.pi * _ELONGATED:
        return True
    pixels = np.argwhere(seam)[:, ::-1]
    along = pixels @ np.linalg.svd(pixels - pixels.mean(axis=0), full_matrices=False)[2][0]
    ends = pixels[[along.argmin(), along.argmax()]].tolist()
    hull = cv2.convexHull(cv2.findNonZero((one | other).view(np.uint8)))
    notches = [max(cv2.pointPolygonTest(hull, end, True) - 0.5, 0) / min(radii) for end in ends]
    return sum(notches) < _NOTCHES


def _is_compact(patch: Patch) -> bool:
    """Not the rim of a table or a cable."""
    return patch.area > _LEAST_SOLIDITY * hull_area(patch.mask)


def _runs_off(patch: Patch, shape: tuple[int, ...]) -> bool:
    """Whether it is mostly outside the picture, as the clutter around a table is."""
    x0, y0, x1, y1 = patch.box
    sides = patch.mask[:, 0], patch.mask[0], patch.mask[:, -1], patch.mask[-1]
    at_border = x0 == 0, y0 == 0, x1 == shape[1], y1 == shape[0]
    cut = sum(int(side.sum()) for side, is_cut in zip(sides, at_border, strict=True) if is_cut)
    return cut > 0.5 * patch.area**0.5
