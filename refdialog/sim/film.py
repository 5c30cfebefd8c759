"""An animation of a dialogue: pictures of the kitchen, with the latest words beneath."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from refdialog.sim.transcript import PARTNER_LABEL
from refdialog.world.errors import RefdialogError

_LINES, _LINE_HEIGHT = 3, 24
_FRAME_TIME, _READING_TIME = 140, 1400  # milliseconds
_COLORS = 255
_MOST_FRAMES = 1500


class Film:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() != ".gif" or not path.parent.is_dir():
            raise RefdialogError(f"Cannot record to {path}. Name a .gif in a folder that exists.")
        try:
            import PIL  # noqa: F401
        except ImportError as error:
            raise RefdialogError("Recording needs Pillow: pip install pillow") from error
        self._path = path
        self._picture: NDArray[np.uint8] | None = None
        self._captions: list[str] = []
        self._frames: list[tuple[Any, int]] = []

    def show(self, picture: NDArray[np.uint8]) -> None:
        self._picture = picture
        if self._captions:
            self._add(_FRAME_TIME)

    def caption(self, text: str) -> None:
        """Talk takes no time in a simulation, so the picture holds while it is read."""
        self._captions.append(text)
        self._add(_READING_TIME)

    def save(self) -> None:
        from PIL import Image

        if not self._frames:
            raise RefdialogError("Gazebo sent no pictures to record.")
        pictures, durations = zip(*self._frames, strict=True)
        # With one palette, the file holds only what changes.
        samples = np.vstack([*map(np.asarray, pictures[:: len(pictures) // 8 + 1])])
        palette = Image.fromarray(samples).quantize(_COLORS, Image.Quantize.FASTOCTREE)
        first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
        first.save(self._path, save_all=True, append_images=rest, duration=durations, loop=0)

    def _add(self, duration: int) -> None:
        from PIL import Image, ImageDraw

        if self._picture is None or len(self._frames) >= _MOST_FRAMES:
            return
        strip = (0, (_LINES * _LINE_HEIGHT + 12)), (0, 0), (0, 0)
        frame = Image.fromarray(np.pad(self._picture, strip, constant_values=24))
        for row, text in enumerate(self._captions[-_LINES:]):
            corner = 12, len(self._picture) + 6 + row * _LINE_HEIGHT
            ink = (130, 215, 225) if text.startswith(PARTNER_LABEL) else (250, 175, 95)
            ImageDraw.Draw(frame).text(corner, " ".join(text.split()), ink, font_size=18)
        self._frames.append((frame, duration))
