"""The task file: what the partner may be doing, and what each task needs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from refdialog.world.document import Entry

_DEEPEST = 6
_MOST_GOALS = 2000


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    aliases: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # kinds of object
    subgoals: tuple["Task", ...] = ()  # in their usual order

    @cached_property
    def all_needs(self) -> frozenset[str]:
        return frozenset(self.needs).union(*(goal.all_needs for goal in self.subgoals))

    def paths(self) -> Iterator[tuple["Task", ...]]:
        """The way down to itself, and to each goal under it."""
        yield (self,)
        for goal in self.subgoals:
            yield from ((self, *path) for path in goal.paths())


def load_tasks(source: str | Path | Mapping[str, Any]) -> tuple[Task, ...]:
    """From a file, or from a dictionary with the same keys."""
    root = Entry.load(source) if isinstance(source, str | Path) else Entry(source, "tasks")
    return _tasks(root.fields(["tasks"])["tasks"], 1, iter(range(_MOST_GOALS)))


def _tasks(entry: Entry, depth: int, room: Iterator[int]) -> tuple[Task, ...]:
    if depth > _DEEPEST:
        raise entry.error(f"goals may be nested {_DEEPEST} deep, and no deeper.")
    tasks: dict[str, Task] = {}
    for item in entry.items():
        if next(room, None) is None:
            raise item.error(f"a task file may hold {_MOST_GOALS} tasks and subgoals.")
        fields = item.fields(["name"], ["aliases", "needs", "subgoals"])
        if (name := fields.pop("name").text()).casefold() in tasks:
            raise item.error(f"the task {name!r} is listed twice.")
        below = _tasks(fields.pop("subgoals"), depth + 1, room) if "subgoals" in fields else ()
        lists = {key: tuple(e.text() for e in entry.items()) for key, entry in fields.items()}
        tasks[name.casefold()] = Task(name, subgoals=below, **lists)
    return tuple(tasks.values())
