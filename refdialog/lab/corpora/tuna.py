"""TUNA's singular trials (van Deemter, van der Sluis & Gatt 2006): which attributes people mention.

The folds and the gold attributes are those of Monroe & Potts (2015), from their own repository.
"""

import ast
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from refdialog.lab.corpora import tidy
from refdialog.lab.corpora.source import Source

SOURCE = Source(
    "https://github.com/ThiagoCF05/EACH-GRE.git", "c1dbe1863db8f4a0a668a72532e3328e92ae1307"
)
FOLDS_SOURCE = Source(
    "https://github.com/futurulus/learned-rsa.git", "caeaeb605c4b3669a0e9a76789e41c338dbd4ce3"
)
FOLDS = 5
DOMAINS = {"furniture": "runs/308", "people": "runs/309"}

_FOLDS_CHECKOUT = "learned-rsa"


@dataclass(frozen=True)
class Trial:
    speaker: str
    fold: int
    may_locate: bool
    entities: tuple[Mapping[str, str], ...]  # the target first
    said: tuple[str, ...]  # the names of the attributes, some perhaps twice


def load(data: Path, domain: str) -> list[Trial]:
    return tidy.read_rows(data / "tuna" / f"{domain}.jsonl", lambda row: [_trial(row)])


def _trial(row: dict[str, Any]) -> Trial:
    entities = sorted(row["entities"], key=lambda entity: entity["id"] != row["target"])
    return Trial(
        row["id"].partition("t")[0],
        row["fold"],
        row["condition"] == "+LOC",
        tuple(entity["attributes"] for entity in entities),
        tuple(attribute.partition(":")[0] for attribute in row["gold_monroe_potts"]),
    )


def download(checkout: Path, splits: Sequence[str]) -> None:
    SOURCE.fetch(map(_corpus, DOMAINS), checkout)
    (checkout / _FOLDS_CHECKOUT).mkdir()
    FOLDS_SOURCE.fetch((f"{r}/predictions.*" for r in DOMAINS.values()), checkout / _FOLDS_CHECKOUT)


def convert(checkout: Path, data: Path, splits: Sequence[str]) -> None:
    """A checkout of `FOLDS_SOURCE` lies within that of `SOURCE`, as `learned-rsa`."""
    for domain in DOMAINS:
        tidy.write_rows(data / "tuna" / f"{domain}.jsonl", _rows(checkout, domain))


def _corpus(domain: str) -> str:
    return f"MachineLearning/TUNA_{domain}/Corpus"


def _rows(checkout: Path, domain: str) -> Iterator[dict[str, Any]]:
    for fold in range(FOLDS):
        path = checkout / _FOLDS_CHECKOUT / DOMAINS[domain] / f"predictions.{fold}.jsons"
        for run in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            try:
                trial = ElementTree.parse(checkout / _corpus(domain) / f"{run['id']}.xml").getroot()
                gold = ast.literal_eval(run["gold"])
            except SyntaxError as error:
                raise ValueError(f"trial {run['id']}: {error}") from error
            entities = list(trial.iter("ENTITY"))
            yield {
                "id": run["id"],
                "fold": fold,
                "condition": trial.attrib["CONDITION"],
                "target": {e.get("TYPE"): e.get("ID") for e in entities}["target"],
                "gold_monroe_potts": gold,
                "entities": [
                    {
                        "id": entity.get("ID"),
                        "attributes": {a.get("NAME"): a.get("VALUE", "").strip() for a in entity},
                    }
                    for entity in entities
                ],
            }
