"""The colour terms of the XKCD survey: how often each was used, and for what colour."""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from refdialog import weights

Rgb = tuple[int, int, int]

BASIC_TERMS = (
    "black", "blue", "brown", "green", "grey", "orange", "pink", "purple", "red", "white", "yellow",
)  # fmt: skip


@dataclass(frozen=True)
class Lexicon:
    """Three columns, in the order of the colour model's outputs."""

    terms: tuple[str, ...]
    counts: tuple[int, ...]
    prototypes: tuple[Rgb, ...]

    @cached_property
    def index(self) -> dict[str, int]:
        return {term: k for k, term in enumerate(self.terms)}

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for term in self.terms for word in term.split())

    @classmethod
    def read(cls, path: Path) -> "Lexicon":
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        if not rows:
            raise ValueError("it lists no terms")
        return cls(
            tuple(row["term"] for row in rows),
            tuple(int(row["count"]) for row in rows),
            tuple((int(row["r"]), int(row["g"]), int(row["b"])) for row in rows),
        )

    def write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(("term", "count", "r", "g", "b"))
            for term, count, rgb in zip(self.terms, self.counts, self.prototypes, strict=True):
                writer.writerow((term, count, *rgb))


@weights.kept
def load_lexicon() -> Lexicon:
    return weights.load(weights.LEXICON, Lexicon.read)
