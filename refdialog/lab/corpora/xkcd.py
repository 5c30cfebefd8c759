"""The XKCD colour survey, as cleaned and split by McMahan & Stone (2015)."""

import colorsys
import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from refdialog.lab.corpora import tidy
from refdialog.lab.corpora.source import Source
from refdialog.world.lexicon import Lexicon

SOURCE = Source(
    "https://github.com/hamdans-eth/colors.git", "5edc0e8778f40723508f27e835a583f96cf1bfff"
)
_ROOT = "data/munroecorpus"
_FOLDERS = {"train": "train", "dev": "5dev", "test": "25test"}


@dataclass(frozen=True)
class Namings:
    """Colours and what people called them. `labels` indexes `terms`, which is sorted."""

    terms: tuple[str, ...]
    labels: NDArray[np.int64]
    rgb: NDArray[np.uint8]

    def lexicon(self) -> Lexicon:
        medians = (np.median(self.rgb[self.labels == k], axis=0) for k in range(len(self.terms)))
        return Lexicon(
            self.terms,
            tuple(np.bincount(self.labels).tolist()),
            tuple((round(r), round(g), round(b)) for r, g, b in medians),
        )


def load(data: Path, split: str, terms: Sequence[str] | None = None) -> Namings:
    """One split, labelled by `terms` or else by the terms that occur in it."""

    def parse(file: TextIO) -> Namings:
        _header, *rows = csv.reader(file)
        vocabulary = tuple(terms or sorted({row[0] for row in rows}))
        index = {term: k for k, term in enumerate(vocabulary)}
        rgb = np.array([(int(r), int(g), int(b)) for _, r, g, b in rows])
        if not 0 <= rgb.min() <= rgb.max() <= 255:
            raise ValueError("a colour is outside 0 to 255")
        return Namings(vocabulary, np.array([index[row[0]] for row in rows]), rgb.astype(np.uint8))

    return tidy.read(data / "xkcd" / f"{split}.csv.gz", parse)


def download(checkout: Path, splits: Sequence[str]) -> None:
    names = ["corpusindex.txt", *(_FOLDERS[split] for split in splits)]
    SOURCE.fetch((f"{_ROOT}/{name}" for name in names), checkout)


def convert(checkout: Path, data: Path, splits: Sequence[str]) -> None:
    for split in splits:
        tidy.write(data / "xkcd" / f"{split}.csv.gz", _tidy_lines(checkout / _ROOT, split))


def _tidy_lines(root: Path, split: str) -> Iterator[str]:
    index = csv.reader((root / "corpusindex.txt").read_text(encoding="utf-8").splitlines())
    yield "label,r,g,b"
    for term, stem in sorted((name.replace("-", " "), stem) for name, stem in index):
        files = root / _FOLDERS[split] / stem
        if split == "train":
            hsv = np.column_stack([np.loadtxt(f"{files}.{axis}_train") for axis in "hsv"])
        else:
            hsv = np.loadtxt(f"{files}.test", delimiter=",", ndmin=2)
        for color in hsv.tolist():
            yield ",".join([term, *(str(round(255 * c)) for c in colorsys.hsv_to_rgb(*color))])
