"""The task file: what the partner may be doing, and what each task needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from refdialog.world.document import Entry


@dataclass(frozen=True)
class Task:
    name: str
    aliases: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # kinds of object


def load_tasks(source: str | Path | Mapping[str, Any]) -> tuple[Task, ...]:
    """From a file, or from a dictionary with the same keys."""
    root = Entry.load(source) if isinstance(source, str | Path) else Entry(source, "tasks")
    tasks: dict[str, Task] = {}
    for item in root.fields(["tasks"])["tasks"].items():
        fields = item.fields(["name"], ["aliases", "needs"])
        if (name := fields.pop("name").text()) in tasks:
            raise item.error(f"the task {name!r} is listed twice.")
        lists = {key: tuple(e.text() for e in entry.items()) for key, entry in fields.items()}
        tasks[name] = Task(name, **lists)
    return tuple(tasks.values())
