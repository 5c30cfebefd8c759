"""An object's main colours, as they would be in good light, and how sure they are."""

from collections.abc import Iterator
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
_WELL_LIT = (0.7, 0.95)  # ranks in lightness: above the shadows and below the highlights
_DIM = (0.1, 0.5)
_OFF_WHITE, _WHITE = (0.42, 0.68), 0.97  # reflectances
_TINGE, _SAME_HUE, _SAME_LIGHTNESS = 0.8, 0.28, 1.7


@dataclass(frozen=True)
class Palette:
    colors: tuple[ColorShare, ...]  # the largest share first
    uncertainty: float  # of the first, in ΔE


def palettes(pixels: NDArray[np.uint8], light: Illuminant) -> list[Palette]:
    """From samples of each object, [objects, samples, 3]."""
    linear = LINEAR[pixels[:, ::2]]
    groups = _groups(linear * np.exp(-light.mean).astype(np.float32))
    shares = groups.mean(axis=-1)
    seen, dim = _at_ranks(linear, groups, _WELL_LIT, _DIM)
    shading = np.log((seen.sum(axis=-1) + DARKEST) / (dim.sum(axis=-1) + DARKEST))
    colors = seen * np.exp(-light.mean)
    colors /= np.maximum(colors.max(axis=-1, keepdims=True), 1)
    variances = _variances(colors[:, 0], shading[:, 0], light)
    for thing, rank in np.argwhere((seen > CLIPPED).any(axis=-1) & (shares >= _LEAST_SHARE)):
        colors[thing, rank], variance = _restored(seen[thing, rank], light)
        shading[thing, rank] = 1  # it cannot be seen, and is no sign of a flat drawing
        variances[thing] += variance * (rank == 0)
    colors = _whitened(colors, shading)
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
    logs = shadeless(colors, 1)
    lightness = logs @ np.full((3, 1), 1 / 3, np.float32)
    hues = logs - lightness
    # Strong colours of one hue are one colour, though gloss and shade spread their saturation.
    hues /= np.sqrt(_TINGE**2 + (hues * hues) @ np.ones((3, 1), np.float32))
    points = hues / _SAME_HUE + lightness / _SAME_LIGHTNESS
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


def _at_ranks(
    linear: NDArray[np.float32], groups: NDArray[np.bool_], *bands: tuple[float, float]
) -> Iterator[Floats]:
    """Each group's colour [objects, colours, 3], over each band of ranks in lightness."""
    things, order = np.arange(len(linear))[:, None], np.argsort(linear.sum(axis=-1), axis=1)
    members = groups.swapaxes(1, 2)[things, order].swapaxes(1, 2)
    ranks = members.cumsum(axis=-1)
    for low, high in bands:
        chosen = (
            members & (ranks > low * ranks[..., -1:]) & (ranks <= np.ceil(high * ranks[..., -1:]))
        )
        yield chosen / np.maximum(chosen.sum(axis=-1, keepdims=True), 1) @ linear[things, order]


def _whitened(colors: Floats, shading: Floats) -> Floats:
    """People take a real thing that is nearly white to be white. A flat drawing is left alone."""
    peak = colors.max(axis=-1) + 1e-6
    is_neutral = np.interp(colors.min(axis=-1) / peak, (0.55, 0.75), (0, 1))
    pull = (
        is_neutral
        * np.interp(peak, _OFF_WHITE, (0, 0.85))
        * np.interp(shading, (0.005, 0.02), (0, 1))
    )
    return colors * (1 + pull * np.maximum(_WHITE / peak - 1, 0))[..., None]


def _variances(colors: Floats, shading: Floats, light: Illuminant) -> Floats:
    """In ΔE squared: from the light, the sensor's floor, and shade on even the lit side."""
    shifts = np.linalg.cholesky(light.covariance + 1e-4 * np.eye(3)).T
    own = colors[:, None]
    veiled = own + np.diag(DARKEST * np.exp(-light.mean))
    shaded = own * np.exp(-shading / 2)[:, None, None]
    lab = to_lab(to_srgb(np.concatenate([own, own * np.exp(-shifts), veiled, shaded], axis=1)))
    return ((lab - lab[:, :1]) ** 2).sum(axis=(1, 2))


def _restored(seen: Floats, light: Illuminant) -> tuple[Floats, float]:
    """The likely colour behind a clipped one, and its variance."""
    guesses = reflectance.unclipped(seen[None])[0] - light.mean
    density = reflectance.hue_density(guesses) * reflectance.lightness_density(guesses.max(axis=1))
    p = density.sum(axis=1) + 1e-12
    p /= p.sum()
    lab = to_lab(to_srgb(np.exp(guesses)))
    return np.exp(p @ guesses), float(p @ ((lab - p @ lab) ** 2).sum(axis=1))
