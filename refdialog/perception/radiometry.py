"""Amounts of light, as opposed to the sRGB numbers that stand for them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from refdialog.perception.view import Floats

DAYLIGHT = 6500.0  # kelvin
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])

_XYZ_TO_RGB = np.array(
    [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]]
)


def to_linear(srgb: ArrayLike) -> Floats:
    """From sRGB, 0 to 255, to light, 0 to 1."""
    unit = np.asarray(srgb) / 255
    return np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: ArrayLike) -> NDArray[np.uint8]:
    """Light above 1 is clipped, as in a camera."""
    light = np.clip(linear, 0, 1)
    unit = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return (255 * unit + 0.5).astype(np.uint8)


def glow(kelvin: ArrayLike) -> Floats:
    """A black body's colour [..., 3], with luminance 1. Daylight is white."""
    rgb = _black_body(np.asarray(kelvin, float)) / _black_body(np.array(DAYLIGHT))
    return rgb / (rgb @ LUMINANCE)[..., None]


def _black_body(t: Floats) -> Floats:
    """By Krystek's (1985) fit to the Planckian locus, which holds from 1,000 K to 15,000 K."""
    u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t**2) / (
        1 + 8.42420235e-4 * t + 7.08145163e-7 * t**2
    )
    v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t**2) / (
        1 - 2.89741816e-5 * t + 1.61456053e-7 * t**2
    )
    xyz = np.stack([3 * u, 2 * v, 4 - u - 10 * v], axis=-1)
    return np.maximum(xyz @ _XYZ_TO_RGB.T, 1e-3)  # below 1,900 K, blue is outside sRGB


LINEAR = to_linear(np.arange(256)).astype(np.float32)  # to look 8-bit values up in


def shadeless(linear: NDArray[Any], lightness: float = 0.2) -> NDArray[np.float32]:
    """Colours [..., 3] in a space where shading, which only scales them, moves them little."""
    veiled = linear + np.float32(0.008)  # keeps the noise in dark pixels from reading as hue
    peak = np.maximum(np.maximum(veiled[..., :1], veiled[..., 1:2]), veiled[..., 2:])
    return np.log(veiled / peak + np.float32(0.08)) + lightness * np.log(peak)
