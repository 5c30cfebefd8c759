"""The light's colour and strength, from the colours in view: Bayesian colour constancy."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from refdialog.perception import reflectance
from refdialog.perception.masks import Pixels
from refdialog.perception.radiometry import DAYLIGHT, LINEAR, glow, shadeless, to_srgb
from refdialog.perception.view import Floats

_MIREDS = 1e6 / DAYLIGHT + 12 * np.arange(-5, 22)  # 10,600 K to 2,460 K
_TINTS = np.array([-0.16, -0.08, 0, 0.08])  # towards magenta or green, off a black body's colours
_EXPOSURES = 0.17 * np.arange(-14, 7)
_HUES = np.log(glow(1e6 / _MIREDS))[:, None] + _TINTS[:, None] * (-0.7, 0.3, -0.7)
_LIGHTS = (_HUES[:, :, None] + _EXPOSURES[:, None]).reshape(-1, 3)

_BLANK = 0.9
_SAMPLES_ACROSS = 80
_MOST_SURFACES = 40
_SAME_SURFACE, _LIGHTNESS = 0.15, 0.06
_MOST_FOR_ONE = 2.5
_BY_AREA = 0.3
_AS_IT_LOOKS = 1.0  # the odds that a picture needs no correction
_EVIDENCE = 12.0  # a view counts as this many independent surfaces, at most


def _log_prior() -> Floats:
    """Most cameras balance and expose their pictures fairly well."""
    shift = _MIREDS - 1e6 / DAYLIGHT
    warmth = np.exp(-((shift / 10) ** 2) / 2) + 0.2 * np.exp(-((shift / 200) ** 2) / 2)
    exposure = np.exp(-((_EXPOSURES / 0.15) ** 2) / 2) + np.exp(-((_EXPOSURES / 0.8) ** 2) / 2)
    p = warmth[:, None, None] * np.array([0.05, 0.2, 1, 0.15])[:, None] * exposure
    is_right = np.abs(_LIGHTS).max(axis=1) < 1e-6
    return np.log(p.ravel() / p.sum() + _AS_IT_LOOKS * is_right)


_LOG_PRIOR = _log_prior()


@dataclass(frozen=True, eq=False)
class Illuminant:
    """A normal belief about the logarithms of the three channels' gains."""

    mean: Floats
    covariance: Floats

    @classmethod
    def of(cls, rgb: NDArray[np.uint8]) -> "Illuminant":
        step = max(max(rgb.shape) // _SAMPLES_ACROSS, 1)
        colors, weights = _surfaces(rgb[::step, ::step].reshape(-1, 3))
        guesses, owners = reflectance.unclipped(colors)
        seen = guesses[:, None, None] - _HUES.astype(np.float32)  # [guesses, mireds, tints, 3]
        peaks = seen[:, :, 2].max(axis=-1)[..., None] - _EXPOSURES.astype(np.float32)
        lightness = reflectance.lightness_density(peaks).swapaxes(2, 3)
        density = (reflectance.hue_density(seen) @ lightness).reshape(len(seen), len(_LIGHTS))
        likelihoods = np.eye(len(colors), dtype=np.float32)[:, owners] @ density
        log_p = _LOG_PRIOR + weights.astype(np.float32) @ np.log(likelihoods + 1e-9)
        p = np.exp(log_p - log_p.max())
        p /= p.sum()
        mean = p @ _LIGHTS
        return cls(mean, (p * (_LIGHTS - mean).T) @ (_LIGHTS - mean))

    def discounted(self, rgb: NDArray[np.uint8]) -> Pixels:
        """The image as it would be by daylight."""
        return cv2.LUT(rgb, to_srgb(LINEAR[None, :, None] * np.exp(-self.mean)))


def _surfaces(pixels: NDArray[np.uint8]) -> tuple[Floats, Floats]:
    """The view's distinct colours, and weights in which area counts for little."""
    red, green, blue = (pixels // 20).astype(np.intp).T
    bins = (red * 13 + green) * 13 + blue
    counts = np.bincount(bins)
    chosen = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), _MOST_SURFACES)]
    sums = [np.bincount(bins, LINEAR[channel])[chosen] for channel in pixels.T]
    colors = np.column_stack(sums) / counts[chosen, None]
    # A table's many shades are one piece of evidence.
    hues = shadeless(colors, _LIGHTNESS)
    is_alike = np.linalg.norm(hues[:, None] - hues, axis=-1) < _SAME_SURFACE
    weights = counts[chosen] / (is_alike @ counts[chosen]) ** (1 - _BY_AREA)
    weights *= _EVIDENCE / weights.sum()
    weights /= np.maximum(is_alike @ weights / _MOST_FOR_ONE, 1)
    # However small, the brightest surface sets a floor to the light.
    weights[(colors.max(axis=1) * (counts[chosen] > 0.004 * len(pixels))).argmax()] += 1
    # Pure white may be just that, and says only that the light is no dimmer.
    is_blank = colors.min(axis=1) > reflectance.CLIPPED
    colors[is_blank], weights[is_blank] = _BLANK, np.minimum(weights[is_blank], 1)
    return colors, weights
