"""Colour terms for arrays of colours, with no scene."""

import numpy as np
import torch
from numpy.typing import ArrayLike

from refdialog.pragmatics.tables import Array, on_host, quickest
from refdialog.semantics.xkcd_model import CONTEXTS_AT_ONCE, hsv_from_rgb
from refdialog.speaker.models import SpeakerModels
from refdialog.world.errors import RefdialogError


def term_probabilities(models: SpeakerModels, strategy: str, rgb: ArrayLike) -> Array:
    """P(term | target), [..., terms], for sRGB colours [..., objects, 3] with the target first."""
    xkcd, speakers = models.xkcd, models.speakers
    device = xkcd.frequencies.device
    hsv = quickest(hsv_from_rgb(_checked(rgb)).to(device))
    if hsv.ndim == 2:
        return on_host(speakers.speak(strategy, xkcd.applicability(hsv)))
    contexts = hsv.reshape(-1, *hsv.shape[-2:])
    p = quickest(torch.empty(len(contexts), len(xkcd.availability), device=device))
    for start in range(0, len(contexts), CONTEXTS_AT_ONCE):
        batch = slice(start, start + CONTEXTS_AT_ONCE)
        p[batch] = speakers.speak(strategy, xkcd.applicability(contexts[batch]))
    return on_host(p).reshape(*hsv.shape[:-2], -1)


def _checked(rgb: ArrayLike) -> Array:
    try:
        colors = np.asarray(rgb, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise RefdialogError(f"Colours must be an array of numbers: {error}") from error
    if colors.ndim < 2 or colors.shape[-1] != 3 or not colors.size:
        raise RefdialogError(f"Expected colours shaped [..., objects, 3], not {colors.shape}.")
    if not (colors.min() >= 0 and colors.max() <= 255):
        raise RefdialogError("Colours must be sRGB values from 0 to 255.")
    return colors
