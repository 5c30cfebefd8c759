"""The scenario file: a kitchen, what the partner wants and says, and how things should end up."""

from dataclasses import dataclass
from pathlib import Path

from refdialog.sim.light import Light
from refdialog.sim.models import parts_of
from refdialog.sim.skills import GRIPPER
from refdialog.world.document import Entry
from refdialog.world.errors import suggest
from refdialog.world.scene import Scene
from refdialog.world.tasks import load_tasks

ITS_NAME = "{object}"  # in a line, the partner's own words for the object of its goal
LIGHT_RANGES = {"kelvin": (1900.0, 15000.0), "brightness": (0.01, 4.0)}


@dataclass(frozen=True)
class Goal:
    object: str
    place: str


@dataclass(frozen=True)
class Line:
    say: str
    goal: Goal | None = None
    answers: tuple[str, ...] = ()  # to the robot's questions, in turn
    interruptions: tuple[str, ...] = ()  # the first is said while the robot is moving
    reply: str | None = None  # words that the robot must say


@dataclass(frozen=True)
class Scenario:
    path: Path
    kitchen_file: Path
    map_file: Path
    tasks_file: Path | None
    kitchen: Scene
    light: Light
    lines: tuple[Line, ...]
    expected: tuple[Goal, ...]

    @classmethod
    def load(cls, path: Path) -> "Scenario":
        fields = Entry.load(path).fields(
            ["kitchen", "map", "partner"], ["tasks", "light", "expect"]
        )
        files = {
            key: (path.parent / fields[key].text()).absolute()
            for key in ("kitchen", "map", "tasks")
            if key in fields
        }
        kitchen = Scene.load(files["kitchen"])
        # Other processes read these, but a mistake is clearer if reported before they start.
        parts_of(kitchen)
        Scene.load(files["map"])
        if "tasks" in files:
            load_tasks(files["tasks"])
        expected = fields["expect"].items() if "expect" in fields else []
        return cls(
            path.absolute(),
            files["kitchen"],
            files["map"],
            files.get("tasks"),
            kitchen,
            _light(fields["light"]) if "light" in fields else Light(),
            tuple(_line(item, kitchen) for item in fields["partner"].items()),
            tuple(_goal(item, kitchen) for item in expected),
        )


def _line(entry: Entry, kitchen: Scene) -> Line:
    fields = entry.fields(["say"], ["goal", "answer", "interrupt", "reply"])
    if ITS_NAME in fields["say"].text() and "goal" not in fields:
        raise entry.error(f"a line with {ITS_NAME} needs a goal.")
    return Line(
        fields["say"].text(),
        _goal(fields["goal"], kitchen) if "goal" in fields else None,
        _texts(fields.get("answer")),
        _texts(fields.get("interrupt")),
        fields["reply"].text() if "reply" in fields else None,
    )


def _texts(entry: Entry | None) -> tuple[str, ...]:
    if entry is None:
        return ()
    return tuple(item.text() for item in (entry.items() if entry.is_list else [entry]))


def _goal(entry: Entry, kitchen: Scene) -> Goal:
    known = {"object": list(kitchen.by_id), "place": [*(p.id for p in kitchen.places), GRIPPER]}
    names = {key: value.text() for key, value in entry.fields(list(known)).items()}
    for key, name in names.items():
        if name not in known[key]:
            raise entry.error(f"the kitchen has no {key} {name!r}. {suggest(name, known[key])}")
    return Goal(**names)


def _light(entry: Entry) -> Light:
    fields = entry.fields([], list(LIGHT_RANGES))
    for key, field in fields.items():
        low, high = LIGHT_RANGES[key]
        if not low <= field.number() <= high:
            raise field.expected(f"a number from {low:g} to {high:g}")
    return Light(**{key: field.number() for key, field in fields.items()})
