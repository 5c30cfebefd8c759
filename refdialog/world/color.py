"""Colours as users write them, and as the eye compares them."""

import re

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from refdialog import weights
from refdialog.world.document import Entry
from refdialog.world.errors import suggest
from refdialog.world.lexicon import BASIC_TERMS, Rgb, load_lexicon


def parse_color(entry: Entry) -> Rgb:
    """A hex string, three 8-bit sRGB numbers or an XKCD colour name."""
    if entry.is_list:
        r, g, b = channels = entry.numbers(3)
        if not all(0 <= channel <= 255 for channel in channels):
            raise entry.error("each of red, green and blue must be from 0 to 255.")
        if max(channels) <= 1 and not all(channel.is_integer() for channel in channels):
            raise entry.error("colours run from 0 to 255, not 0 to 1. Multiply by 255.")
        return round(r), round(g), round(b)
    text = entry.text().lower()
    if re.fullmatch(r"#[0-9a-f]{3}", text):
        text = "".join(digit * 2 for digit in text[1:])
    if re.fullmatch(r"#?[0-9a-f]{6}", text):
        r, g, b = bytes.fromhex(text.lstrip("#"))
        return r, g, b
    if (name := _squashed(text)) in _named_colors():
        return _named_colors()[name]
    hint = (
        'Write six hex digits: "#3a6ea5".' if "#" in text else suggest(text, load_lexicon().terms)
    )
    raise entry.error(f"{text!r} is not a colour. {hint}")


def to_hex(rgb: Rgb) -> str:
    return f"#{bytes(rgb).hex()}"


def to_lab(rgb: ArrayLike) -> NDArray[np.float32]:
    """sRGB from 0 to 255, shaped [..., 3], to CIELAB."""
    unit = (np.asarray(rgb) / 255).astype(np.float32)
    if not unit.size:
        return unit
    lab = cv2.cvtColor(unit.reshape(1, -1, 3), cv2.COLOR_RGB2Lab)
    return np.asarray(lab, dtype=np.float32).reshape(unit.shape)


def chroma(rgb: ArrayLike) -> NDArray[np.float32]:
    """How far from grey, in CIELAB."""
    return np.linalg.norm(to_lab(rgb)[..., 1:], axis=-1)


def color_difference(first: ArrayLike, second: ArrayLike) -> float:
    """CIE76 ΔE between two sRGB colours. About 2 is just noticeable."""
    return float(np.linalg.norm(to_lab(first) - to_lab(second)))


def color_name(rgb: Rgb) -> str:
    """The basic term that people use for it most."""
    table = _basic_terms()
    return BASIC_TERMS[table[tuple(channel * len(table) // 256 for channel in rgb)]]


@weights.kept
def _basic_terms() -> NDArray[np.uint8]:
    return weights.load(weights.COLOR_NAMES, lambda path: np.load(path)["basic"])


def _squashed(name: str) -> str:
    return re.sub(r"[\s_'-]", "", name).replace("gray", "grey")


@weights.kept
def _named_colors() -> dict[str, Rgb]:
    lexicon = load_lexicon()
    return dict(zip(map(_squashed, lexicon.terms), lexicon.prototypes, strict=True))
