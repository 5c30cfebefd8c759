"""Five RGB-D frames of the Object Segmentation Database (Richtsfeld et al. 2012)."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from refdialog.lab.corpora import tidy
from refdialog.lab.corpora.source import Source
from refdialog.perception.frame import Depth
from refdialog.perception.picture_file import read_depth
from refdialog.world.scene import Box

SOURCE = Source(
    "https://github.com/gist-ailab/uoais.git", "25eab869eccf3078561b93e2dd8149669146d2c3"
)
INTRINSICS = np.array([[525, 0, 319.5], [0, 525, 239.5], [0, 0, 1]])  # a Kinect's usual ones

_NAME = "osd_rgbd"
_FOLDERS = {"rgb": "sample_data/image_color", "depth": "sample_data/disparity"}


class Table(NamedTuple):
    rgb: NDArray[np.uint8]
    depth: Depth
    boxes: list[Box]


def load(data: Path) -> Iterator[Table]:
    for name, boxes in tidy.labels(_NAME).items():
        rgb, depth = (data / _NAME / folder / name for folder in _FOLDERS)
        yield Table(tidy.picture(rgb), tidy.picture(depth, read_depth), boxes)


def download(checkout: Path, splits: Sequence[str]) -> None:
    SOURCE.fetch(_FOLDERS.values(), checkout)


def convert(checkout: Path, data: Path, splits: Sequence[str]) -> None:
    for ours, theirs in _FOLDERS.items():
        tidy.copy(checkout / theirs, tidy.labels(_NAME), data / _NAME / ours)
