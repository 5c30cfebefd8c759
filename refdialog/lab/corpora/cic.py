"""Colors in Context (Monroe, Hawkins, Goodman & Potts 2017): reference games over three colours."""

import colorsys
import csv
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from refdialog.lab.corpora import tidy
from refdialog.lab.corpora.source import Source
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene

SOURCE = Source(
    "https://github.com/forkunited/ltprg.git", "4e40d3571d229023df0f845c68643024e04bc202"
)
CONDITIONS = ("far", "split", "close")

_SPLITS = "examples/games/splits/color_game_34_33_33"
_TABLES = "examples/games/csv/color"
_STATUSES = ("target", "distr1", "distr2")
_ROLES = {"speaker": "director", "listener": "matcher"}

_Row = dict[str, str]


@dataclass(frozen=True)
class Round:
    """`rgb` holds the three colours, from 0 to 255, with the target first."""

    condition: str
    rgb: tuple[tuple[float, ...], ...]
    correct: bool
    xkcd_label: str | None
    messages: tuple[str, ...]  # the director's
    matcher_order: tuple[int, ...]
    game: str  # one pair of players
    number: int

    @property
    def description(self) -> str:
        return " ".join(self.messages)

    @property
    def target_id(self) -> str:
        return str(self.matcher_order.index(0))

    def scene(self, with_target: bool = True) -> Scene:
        """As the matcher saw it, so that neither order nor id gives the target away."""
        shown = [(i, p) for i, p in enumerate(self.matcher_order) if p or with_target]
        return Scene.from_dict({"objects": [{"id": i, "color": self.rgb[p]} for i, p in shown]})


def load(data: Path, split: str) -> list[Round]:
    return tidy.read_rows(data / "cic" / f"{split}.jsonl.gz", lambda row: [_round(row)])


def _round(row: dict[str, Any]) -> Round:
    rgb = tuple(
        tuple(255 * c for c in colorsys.hls_to_rgb(hue / 360, lightness / 100, saturation / 100))
        for hue, saturation, lightness in row["colors_hsl"]
    )
    return Round(
        row["condition"],
        rgb,
        row["correct"],
        row["xkcd_label"],
        tuple(message["text"] for message in row["messages"] if message["role"] == "director"),
        tuple(row["matcher_order"]),
        row["game_id"],
        row["round"],
    )


def download(checkout: Path, splits: Sequence[str]) -> None:
    SOURCE.fetch([_SPLITS], checkout)
    games = [game for split in splits for game in _games(checkout, split)]
    tables = (f"{_TABLES}/{t}/{game}" for t in ("state", "action", "utterance") for game in games)
    SOURCE.fetch([_SPLITS, *tables], checkout)


def convert(checkout: Path, data: Path, splits: Sequence[str]) -> None:
    terms = frozenset(load_lexicon().terms)
    for split in splits:
        games = _games(checkout, split)
        rounds = (row for game in games for row in _tidy_rounds(checkout, game, terms))
        tidy.write_rows(data / "cic" / f"{split}.jsonl.gz", rounds)


def xkcd_label(messages: Sequence[str], terms: Collection[str]) -> str | None:
    """The term, in a round whose whole chat is one XKCD term: McMahan & Stone's subset."""
    if len(messages) != 1:
        return None
    text = re.sub(r"[-!?./\\,;:]", " ", messages[0].lower())
    text = text.replace("gray", "grey").replace("fuschia", "fuchsia").strip()
    return text if text in terms else None


def _games(checkout: Path, split: str) -> list[str]:
    return list(json.loads((checkout / _SPLITS).read_text(encoding="utf-8"))["parts"][split])


def _rows_by_round(checkout: Path, table: str, game: str) -> dict[int, list[_Row]]:
    rounds = defaultdict(list)
    with (checkout / _TABLES / table / game).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            rounds[int(row["roundNum"])].append(row)
    return rounds


def _tidy_rounds(checkout: Path, game: str, terms: Collection[str]) -> Iterator[dict[str, Any]]:
    clicks = _rows_by_round(checkout, "action", game)
    chats = _rows_by_round(checkout, "utterance", game)
    start = min((int(row["time"]) for chat in chats.values() for row in chat), default=0)
    for number, (state, *_) in sorted(_rows_by_round(checkout, "state", game).items()):
        director_order = [_STATUSES.index(state[f"sStatus_{i}"]) for i in range(3)]
        matcher_order = [_STATUSES.index(state[f"lStatus_{i}"]) for i in range(3)]
        click = clicks[number][0]
        clicked = matcher_order[int(click["lClickedIndex"])]
        chat = sorted(chats[number], key=lambda message: int(message["time"]))
        yield {
            "game_id": game,
            "round": number,
            "condition": state["condition"],
            "colors_hsl": [
                [int(state[f"s{axis}_{director_order.index(patch)}"]) for axis in "HSL"]
                for patch in range(3)
            ],
            "clicked": clicked,
            "correct": clicked == 0,
            "director_order": director_order,
            "matcher_order": matcher_order,
            "messages": [
                {"role": _ROLES[m["sender"]], "text": m["contents"], "t_ms": int(m["time"]) - start}
                for m in chat
            ],
            "click_t_ms": int(click["time"]) - start,
            "xkcd_label": xkcd_label([message["contents"] for message in chat], terms),
        }
