"""TEACh (Padmakumar et al. 2022), with the dialogue acts of TEACh-DA. Used only to measure.

The source is a third party's export of valid_seen, and not the official release.
"""

import ast
import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from refdialog.lab.corpora import tidy
from refdialog.lab.corpora.source import Source

SOURCE = Source(
    "https://github.com/Nid989/TEACh_EDH.git", "8abbb093e0fb2dc43d688ad14925f1a383401d0d"
)
_TABLE = "llms/gameplan_data/valid_seen_extracted.csv"
_TIDY = "teach/valid_seen.jsonl"
_SEGMENT = re.compile(r"(.*?)<<(.*?)>>")
_SOCIAL_ACTS = frozenset(
    {"Acknowledge", "Greetings/Salutations", "FeedbackPositive", "FeedbackNegative"}
)


def load_social_talk(data: Path) -> list[str]:
    """The segments that are nothing but acknowledgement, greeting or feedback."""

    def social_talk(dialogue: dict[str, Any]) -> Iterator[str]:
        segments = (segment for turn in dialogue["turns"] for segment in turn["segments"])
        return (s["text"] for s in segments if s["acts"] and _SOCIAL_ACTS.issuperset(s["acts"]))

    return tidy.read_rows(data / _TIDY, social_talk)


def download(checkout: Path, splits: Sequence[str]) -> None:
    SOURCE.fetch([_TABLE], checkout)


def convert(checkout: Path, data: Path, splits: Sequence[str]) -> None:
    """The source's rows are a dialogue up to some turn, so only the longest of each is kept."""
    with (checkout / _TABLE).open(encoding="utf-8", newline="") as file:
        cells = [row["dialog_history_with_das"] for row in csv.DictReader(file)]
    histories = {tuple(map(tuple, ast.literal_eval(cell))) for cell in cells}
    beginnings = {turns[:length] for turns in histories for length in range(len(turns))}
    dialogues = sorted(histories - beginnings)
    tidy.write_rows(data / _TIDY, ({"turns": [_turn(*t) for t in turns]} for turns in dialogues))


def _turn(speaker: str, labelled: str) -> dict[str, Any]:
    segments = [
        {"text": " ".join(text.split()), "acts": acts.split(",")}
        for text, acts in _SEGMENT.findall(labelled)
    ]
    return {"speaker": speaker, "segments": segments}
