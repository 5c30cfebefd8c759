"""An object's main colours, as they would be in good light, and how sure they are."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from refdialog.perception import reflectance
from refdialog.perception.illuminant import Illuminant
from refdialog.perception.radiometry import LINEAR, shadeless, to_srgb
from refdialog.perception.reflectance import CLIPPED, DARKEST
from refdialog.perception.view import Floats
from refdialog.world.color import to_lab
from refdialog.world.scene import ColorShare

_MOST_COLORS = 3
_LEAST_SHARE = 0.15
_WELL_LIT = (0.55, 0.9)  # ranks in lightness: above the shadows and below the highlights
_SAME_COLOR, _LIGHTNESS = 0.33, 0.25


@dataclass(frozen=True)
class Palette:
    colors: tuple[ColorShare, ...]  # the largest share first
    uncertainty: float  # of the first, in ΔE


def palettes(pixels: NDArray[np.uint8], light: Illuminant) -> list[Palette]:
    """From samples of each object, [objects, samples, 3]."""
    linear = LINEAR[pixels[:, ::2]]
    groups = _groups(linear * np.exp(-light.mean).astype(np.float32))
    shares = groups.mean(axis=-1)
    seen = _well_lit(linear, groups)
    colors = seen * np.exp(-light.mean)
    colors /= np.maximum(colors.max(axis=-1, keepdims=True), 1)
    variances = _variances(colors[:, 0], light)
    for thing, rank in np.argwhere((seen > CLIPPED).any(axis=-1) & (shares >= _LEAST_SHARE)):
        colors[thing, rank], variance = _restored(seen[thing, rank], light)
        variances[thing] += variance * (rank == 0)
    found = []
    for rgbs, parts, variance in zip(
        to_srgb(colors).tolist(), shares.tolist(), variances, strict=True
    ):
        main = [
            (rgb, part)
            for rgb, part in zip(rgbs, parts, strict=True)
            if part >= min(_LEAST_SHARE, parts[0])
        ]
        total = sum(part for _, part in main)
        named = tuple(ColorShare((r, g, b), round(part / total, 2)) for (r, g, b), part in main)
        found.append(Palette(named, round(float(variance) ** 0.5, 1)))
    return found


def _groups(colors: NDArray[np.float32]) -> NDArray[np.bool_]:
    """[objects, colours, samples]: those around the densest colour, then the same of the rest."""
    points = shadeless(colors, _LIGHTNESS) / _SAME_COLOR
    squares = (points**2).sum(axis=-1, keepdims=True)
    distances = squares + squares.swapaxes(1, 2) - 2 * points @ points.swapaxes(1, 2)
    near = (distances < 1).astype(np.float32)
    left = np.ones(colors.shape[:2], bool)
    groups = []
    for _ in range(_MOST_COLORS):
        densest = ((near @ left[..., None].astype(np.float32))[..., 0] * left).argmax(axis=1)
        groups.append(left & (distances[np.arange(len(left)), densest] < 2))
        left = left & ~groups[-1]
    stacked = np.stack(groups, axis=1)
    order = np.argsort(-stacked.sum(axis=-1), axis=1, kind="stable")
    return np.take_along_axis(stacked, order[..., None], axis=1)


def _well_lit(linear: NDArray[np.float32], groups: NDArray[np.bool_]) -> Floats:
    """Each group's colour, [objects, colours, 3]."""
    order = np.argsort(linear.sum(axis=-1), axis=1)
    members = np.take_along_axis(groups, order[:, None], axis=2)
    ranks, counts = members.cumsum(axis=-1), members.sum(axis=-1, keepdims=True)
    chosen = members & (ranks > _WELL_LIT[0] * counts) & (ranks <= np.ceil(_WELL_LIT[1] * counts))
    weights = chosen / np.maximum(chosen.sum(axis=-1, keepdims=True), 1)
    return weights @ np.take_along_axis(linear, order[..., None], axis=1)


def _variances(colors: Floats, light: Illuminant) -> Floats:
    """In ΔE squared: from doubt about the light, and from the sensor's floor in each channel."""
    shifts = np.linalg.cholesky(light.covariance + 1e-4 * np.eye(3)).T
    relit = colors[:, None] * np.exp(-shifts)
    veiled = colors[:, None] + np.diag(DARKEST * np.exp(-light.mean))
    lab = to_lab(to_srgb(np.concatenate([colors[:, None], relit, veiled], axis=1)))
    return ((lab - lab[:, :1]) ** 2).sum(axis=(1, 2))


def _restored(seen: Floats, light: Illuminant) -> tuple[Floats, float]:
    """The likely colour behind a clipped one, and its variance."""
    guesses = reflectance.unclipped(seen) - light.mean
    density = reflectance.hue_density(guesses) * reflectance.lightness_density(guesses.max(axis=1))
    p = density.sum(axis=1) + 1e-12
    p /= p.sum()
    lab = to_lab(to_srgb(np.exp(guesses)))
    return np.exp(p @ guesses), float(p @ ((lab - p @ lab) ** 2).sum(axis=1))
