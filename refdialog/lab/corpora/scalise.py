"""The Collaborative Manipulation Corpus (Scalise, Li, Admoni, Rosenthal & Srinivasa).

People's instructions for picking one of fifteen blocks. The source has only pictures of its scenes,
so the blocks' centres in `scalise_scenes.yaml` are our own, model-labelled.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray

from refdialog.lab.corpora import tidy
from refdialog.lab.corpora.source import Source
from refdialog.world.scene import Scene

SOURCE = Source(
    "https://github.com/personalrobotics/collaborative_manipulation_corpus.git",
    "59abf7dfa8ccd759bb1129eb8edfb58d8e512aa6",
)

_NAME = "scalise_blocks"
_INSTRUCTIONS = "data/NLICorpusData.csv"
_PIXELS_A_METRE = 500
_PICTURES, _PICTURE = "study2_images_without_red_arrows", "Configuration_{:02}.png"
_TABLE = (200, 370, 600, 625)
_ROBOT_PIXEL = (378, 350)


@dataclass(frozen=True)
class Instruction:
    text: str
    scene: Scene
    target: str
    scene_number: int


def load(data: Path) -> list[Instruction]:
    folder = data / _NAME
    scenes = dict(
        tidy.read_rows(folder / "scenes.jsonl", lambda row: [(row["scene"], _scene(row["blocks"]))])
    )

    def instruction(row: dict[str, Any]) -> Iterator[Instruction]:
        yield Instruction(row["text"], scenes[row["scene"]], str(row["target"]), row["scene"])

    return tidy.read_rows(folder / "instructions.jsonl", instruction)


def pictures(data: Path) -> Iterator[tuple[NDArray[np.uint8], list[tuple[int, int]]]]:
    """The part of each picture that shows the table, and the blocks' centres in it."""
    x0, y0, x1, y1 = _TABLE
    for number, scene in _labels()["scenes"].items():
        rgb = tidy.picture(data / _NAME / "images" / _PICTURE.format(number))
        yield rgb[y0:y1, x0:x1], [(x - x0, y - y0) for _, x, y in scene["blocks"]]


def _scene(blocks: list[dict[str, Any]]) -> Scene:
    """The addressee is the robot, at the top of the picture, and the speaker faces it."""
    x0, y0 = _ROBOT_PIXEL
    objects = [
        {
            "id": block["id"],
            "kind": "block",
            "color": block["rgb"],
            "position": [
                (block["y"] - y0) / _PIXELS_A_METRE,
                (block["x"] - x0) / _PIXELS_A_METRE,
                0.03,
            ],
            "size": [0.06] * 3,
        }
        for block in blocks
    ]
    return Scene.from_dict({"objects": objects, "partner": {"position": [1.0, 0, 0.5]}})


def _labels() -> Any:
    return yaml.safe_load((Path(__file__).parent / "scalise_scenes.yaml").read_text("utf-8"))


def download(checkout: Path, splits: Sequence[str]) -> None:
    pictures = (f"{_PICTURES}/{_PICTURE.format(number)}" for number in _labels()["scenes"])
    SOURCE.fetch([_INSTRUCTIONS, *pictures], checkout)


def convert(checkout: Path, data: Path, splits: Sequence[str]) -> None:
    """The held-out scenes have no labelled blocks, so they are always left out."""
    labels = _labels()
    scenes = labels["scenes"]

    def instructions() -> Iterator[dict[str, Any]]:
        with (checkout / _INSTRUCTIONS).open(
            encoding="utf-8", errors="replace", newline=""
        ) as file:
            for row in csv.DictReader(file):
                number, version = re.findall(r"(\d+)_(v\d)", row["Scenario"])[0]
                if int(number) in scenes:
                    yield {
                        "id": int(row["Index"]),
                        "text": row["Instruction"].strip(),
                        "scene": int(number),
                        "version": version,
                        "target": scenes[int(number)]["targets"][version],
                    }

    def scene_rows() -> Iterator[dict[str, Any]]:
        for number, scene in scenes.items():
            blocks = [
                {"id": index, "colour": color, "x": x, "y": y, "rgb": labels["colors"][color]}
                for index, (color, x, y) in enumerate(scene["blocks"], start=1)
            ]
            yield {"scene": number, "blocks": blocks, "targets": scene["targets"]}

    tidy.write_rows(data / _NAME / "instructions.jsonl", instructions())
    tidy.write_rows(data / _NAME / "scenes.jsonl", scene_rows())
    names = map(_PICTURE.format, scenes)
    tidy.copy(checkout / _PICTURES, names, data / _NAME / "images")
