"""The largest image."""

import os

MAX_PIXELS = 64_000_000


def limit_decoding() -> None:
    """A small file may unpack to gigabytes. OpenCV reads this once, when it is imported."""
    os.environ.setdefault("OPENCV_IO_MAX_IMAGE_PIXELS", str(MAX_PIXELS))
