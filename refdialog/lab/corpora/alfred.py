"""ALFRED's kitchen scenes (Shridhar et al. 2020): people's words for the steps of a plan."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from refdialog.lab.corpora import tidy
from refdialog.lab.corpora.source import Source
from refdialog.world.scene import Scene, SceneObject

SOURCE = Source(
    "https://github.com/askforalfred/alfred.git", "f91f4c0c96c7a29f33d0557f86b0a21035379b3b"
)

_ROOT = "data/json_2.1.0"
_SPLITS = {"train": "train", "dev": "valid_seen", "test": "valid_unseen"}
_KITCHENS = range(1, 31)
_TIDY = "alfred_kitchen/trajectories.jsonl.gz"
_Parsed = TypeVar("_Parsed")


@dataclass(frozen=True)
class Step:
    """`kind` is that of the object handled, or empty if it is not among those `present`."""

    text: str
    action: str
    kind: str
    present: tuple[str, ...]


def load(data: Path, split: str) -> list[Step]:
    return [step for steps in load_accounts(data, split) for step in steps]


def load_accounts(data: Path, split: str) -> list[list[Step]]:
    """Each is one person's words for all the steps of one plan."""

    return read(data, split, _accounts)


def read(data: Path, split: str, parse: Callable[[Any], Iterable[_Parsed]]) -> list[_Parsed]:
    """All that `parse` makes of each trajectory of a split."""
    return tidy.read_rows(
        data / _TIDY, lambda row: parse(row) if row["split"] == _SPLITS[split] else ()
    )


def kind_scene(kinds: Iterable[str]) -> Scene:
    """One object of each kind, whose id is that kind."""
    return Scene(tuple(SceneObject(kind, kind) for kind in kinds))


def pickups(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.action == "PickupObject" and step.kind]


def _accounts(row: dict[str, Any]) -> Iterator[list[Step]]:
    kinds = {name.lower(): spaced(name) for name, *_ in row["objects"]}
    present = tuple(sorted(kinds.values()))
    for annotation in row["annotations"]:
        yield [
            Step(text, step["action"], kinds.get("".join(step["args"][:1]), ""), present)
            for step, text in zip(row["plan"], annotation["steps"], strict=False)
        ]


def spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z]|bottle)", " ", name).lower()


def download(checkout: Path, splits: Sequence[str]) -> None:
    SOURCE.fetch((f"{_ROOT}/{_SPLITS[s]}/*-{k}" for s in splits for k in _KITCHENS), checkout)


def convert(checkout: Path, data: Path, splits: Sequence[str]) -> None:
    def rows() -> Iterator[dict[str, Any]]:
        for split in map(_SPLITS.__getitem__, splits):
            for task in sorted((checkout / _ROOT / split).iterdir()):
                for path in sorted(task.glob("*/traj_data.json")):
                    trajectory = json.loads(path.read_text(encoding="utf-8"))
                    if trajectory["scene"]["scene_num"] in _KITCHENS:
                        yield _tidy_row(trajectory, split)

    tidy.write_rows(data / _TIDY, rows())


def _tidy_row(trajectory: dict[str, Any], split: str) -> dict[str, Any]:
    actions = (step["discrete_action"] for step in trajectory["plan"]["high_pddl"])
    return {
        "id": trajectory["task_id"],
        "split": split,
        "task_type": trajectory["task_type"],
        "scene": trajectory["scene"]["scene_num"],
        "plan": [action for action in actions if action["action"] != "NoOp"],
        "annotations": [
            {"goal": words["task_desc"].strip(), "steps": [s.strip() for s in words["high_descs"]]}
            for words in trajectory["turk_annotations"]["anns"]
        ],
        "objects": [
            [pose["objectName"].partition("_")[0], *(round(pose["position"][a], 2) for a in "xyz")]
            for pose in trajectory["scene"]["object_poses"]
        ],
    }
