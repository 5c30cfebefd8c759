"""One photograph of each kitchen tool of the UMD part affordance data (Myers et al. 2015)."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from refdialog.lab.corpora import tidy
from refdialog.lab.corpora.source import Source
from refdialog.world.scene import Box

SOURCE = Source(
    "https://github.com/ivalab/AffKpNet.git", "412813d2ca0d8cc2b0b75f78ee957e1b7a919b83"
)

_NAME, _FOLDER = "umd_kitchen", "img/dataset/umd"


class Photograph(NamedTuple):
    rgb: NDArray[np.uint8]
    box: Box
    color_names: list[str]


def load(data: Path) -> Iterator[Photograph]:
    for name, label in tidy.labels(_NAME).items():
        yield Photograph(tidy.picture(data / _NAME / "images" / name), label["box"], label["names"])


def download(checkout: Path, splits: Sequence[str]) -> None:
    SOURCE.fetch([_FOLDER], checkout)


def convert(checkout: Path, data: Path, splits: Sequence[str]) -> None:
    tidy.copy(checkout / _FOLDER, tidy.labels(_NAME), data / _NAME / "images")
