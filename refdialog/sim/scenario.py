"""Scripted dialogues: a kitchen, what the partner says, and how things should end up."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from refdialog.sim.kitchen import Kitchen
from refdialog.sim.skills import GRIPPER
from refdialog.sim.transcript import Transcript
from refdialog.world.document import Entry
from refdialog.world.errors import suggest
from refdialog.world.scene import Scene
from refdialog.world.tasks import load_tasks


@dataclass(frozen=True)
class Line:
    say: str
    answer: str | None = None  # said only if the robot asks a question


class Robot(Protocol):
    def tell(self, text: str) -> bool:
        """Wait until the robot has said and done all that it will. True if it asked a question."""


@dataclass(frozen=True)
class Scenario:
    kitchen: Scene
    map_file: Path
    tasks_file: Path | None
    lines: tuple[Line, ...]
    expected: dict[str, str]

    @classmethod
    def load(cls, path: Path) -> "Scenario":
        fields = Entry.load(path).fields(["kitchen", "map", "partner"], ["tasks", "expect"])
        files = {
            k: path.parent / fields[k].text() for k in ("kitchen", "map", "tasks") if k in fields
        }
        kitchen = Scene.load(files["kitchen"])
        # The nodes read these two, but a mistake is clearer when it is reported before they start.
        Scene.load(files["map"])
        if "tasks" in files:
            load_tasks(files["tasks"])
        lines = tuple(
            Line(**{key: entry.text() for key, entry in item.fields(["say"], ["answer"]).items()})
            for item in fields["partner"].items()
        )
        expected = dict(_expectations(fields["expect"], kitchen)) if "expect" in fields else {}
        return cls(kitchen, files["map"], files.get("tasks"), lines, expected)

    def play(self, robot: Robot, transcript: Transcript) -> None:
        for line in self.lines:
            transcript.partner(line.say)
            if robot.tell(line.say) and line.answer:
                transcript.partner(line.answer)
                robot.tell(line.answer)

    def shortfalls(self, kitchen: Kitchen) -> list[str]:
        """Expected objects that are not in place, and other objects that were moved."""
        wanted = {thing.id: thing.place for thing in self.kitchen.objects} | self.expected
        actual = kitchen.whereabouts()
        return [
            f"{name} is at {actual[name]}, not {place}"
            for name, place in wanted.items()
            if actual[name] != place
        ]


def _expectations(entry: Entry, kitchen: Scene) -> Iterator[tuple[str, str]]:
    known = {"object": list(kitchen.by_id), "place": [*(p.id for p in kitchen.places), GRIPPER]}
    for item in entry.items():
        names = {key: value.text() for key, value in item.fields(list(known)).items()}
        for key, name in names.items():
            if name not in known[key]:
                raise item.error(f"the kitchen has no {key} {name!r}. {suggest(name, known[key])}")
        yield names["object"], names["place"]
