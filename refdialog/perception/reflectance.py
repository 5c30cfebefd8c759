"""Which colours surfaces tend to have. It lets the light be guessed, and what the camera clipped.

Colours are logarithms of linear RGB, so that a change of light is a shift.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from refdialog.perception.view import Floats

CLIPPED = 0.96  # of full scale
DARKEST = 0.002

# White, grey or black; wood and its like; and any colour at all.
_SHARES = np.array([0.42, 0.28, 0.3], np.float32)
_WARMTH = np.array([0.04, 0.9, 0.2], np.float32)
_WARMTH_SPREAD = np.array([0.13, 0.55, 1.8], np.float32)
_TINT_SPREAD = np.array([0.04, 0.08, 0.9], np.float32)
_BRIGHTEST = 0.02
_BEYOND = np.log([1.05, 1.25, 1.55, 2, 2.8])  # what a clipped channel may really have been
_STEPS = np.array(list(product(range(len(_BEYOND)), repeat=3)))


def hue_density(colors: Floats) -> Floats:
    """[..., 3] to [..., sorts of surface]."""
    red, green, blue = (colors[..., k, None] for k in range(3))
    warmth, tint = red - blue, green - (red + blue) / 2
    distance = ((warmth - _WARMTH) / _WARMTH_SPREAD) ** 2 + (tint / _TINT_SPREAD) ** 2
    return _SHARES / (_WARMTH_SPREAD * _TINT_SPREAD) * np.exp(np.minimum(distance, 60) / -2)


def lightness_density(peak: Floats) -> Floats:
    """From the largest channel [...] to [..., sorts of surface]. Shade is allowed for."""
    possible = 1 / (1 + np.exp(np.minimum((peak - _BRIGHTEST) / 0.05, 30))) + 1e-3
    white = np.exp(np.minimum(((peak + 0.38) / 0.28) ** 2, 60) / -2) / 0.28
    middling = np.exp(-(((peak + 1.0) / 0.8) ** 2) / 2) / 0.8
    any_at_all = np.exp(-(((peak + 1.0) / 1.6) ** 2) / 2) / 1.6
    sorts = [0.6 * white + 0.4 * any_at_all, middling, (middling + any_at_all) / 2]
    return np.stack(sorts, axis=-1) * possible[..., None]


def unclipped(linear: Floats) -> tuple[Floats, NDArray[np.int_]]:
    """The colours that the camera would have given as these [colours, 3], and whose each is."""
    is_clipped = linear > CLIPPED
    owners, steps = np.nonzero((is_clipped[:, None] | (_STEPS == 0)).all(axis=-1))
    guesses = np.where(is_clipped[owners], _BEYOND[_STEPS[steps]], np.log(linear + DARKEST)[owners])
    return guesses.astype(np.float32), owners
