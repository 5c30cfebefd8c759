"""Made-up cooks who work through the shipped tasks in made-up kitchens."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from refdialog.lab.benchmark.episodes import Episode, Round
from refdialog.lab.corpora import alfred, xkcd
from refdialog.world.scene import Place, Scene, SceneObject
from refdialog.world.tasks import Task, load_tasks

_TASKS = Path(__file__).with_name("tasks.yaml")
_EPISODES = 300
_OBJECTS = 24
_PLACES = (Place("counter"), Place("shelf"), Place("cupboard", closed=True))
_CONTAINERS = dict.fromkeys(("flour", "sugar", "coffee", "salt", "jam"), "jar")
_CONTAINERS |= dict.fromkeys(("milk", "oil", "soap"), "bottle")
_CONTAINERS |= dict.fromkeys(("tea", "pasta"), "box")
# The cook's habits, as chances.
_ANNOUNCES = 0.5
_INTERRUPTS = 0.25  # a task, with another
_STRAYS = 0.1  # before a request, to ask for something unrelated
_SAYS_ONLY_THE_NOUN = 0.5  # "the bowl"
_SAYS_WHERE = 0.75  # of a thing in the cupboard, when the noun also fits one in view


@dataclass(frozen=True)
class _Kitchen:
    scene: Scene
    color_words: dict[str, str]


def kitchen_tasks(data: Path, tuning: bool) -> list[Episode]:
    """Sentence frames are from ALFRED, and colours with their names from the XKCD survey."""
    rng, tasks, namings = Random(tuning), load_tasks(_TASKS), xkcd.load(data, "dev")
    frames = _frames(alfred.pickups(alfred.load(data, "dev")))
    every_kind = sorted({_kind(need) for task in tasks for need in task.all_needs})
    episodes = []
    for _ in range(_EPISODES):
        doing = rng.sample(tasks, 1 + (rng.random() < _INTERRUPTS))
        needed = sorted({_kind(need) for task in doing for need in task.all_needs})
        spare = rng.sample([kind for kind in every_kind if kind not in needed], _OBJECTS)
        kitchen = _furnish([*needed, *spare][:_OBJECTS], namings, rng)
        rounds = (
            Round(kitchen.scene, kind, _messages(kind, kitchen, frames, rng), preamble)
            for preamble, kind in _requests(doing, list(kitchen.scene.by_id), rng)
        )
        episodes.append(Episode(tuple(rounds), _TASKS))
    return episodes


def _kind(need: str) -> str:
    return f"{need} {_CONTAINERS[need]}" if need in _CONTAINERS else need


def _frames(pickups: Sequence[alfred.Step]) -> list[str]:
    """The sentences that name a thing and say no more, with a gap for it."""
    found = (re.fullmatch(rf"((?:\w+ ){{1,2}}the ){s.kind}(\.?)", s.text) for s in pickups)
    return [f"{match[1]}{{}}{match[2]}" for match in found if match]


def _furnish(kinds: Sequence[str], namings: xkcd.Namings, rng: Random) -> _Kitchen:
    rows = {kind: rng.randrange(len(namings.labels)) for kind in kinds}
    things = [
        SceneObject(kind, kind, tuple(namings.rgb[row].tolist())) for kind, row in rows.items()
    ]
    placed = tuple(replace(thing, place=rng.choice(_PLACES).id) for thing in things)
    words = {kind: namings.terms[namings.labels[row]] for kind, row in rows.items()}
    return _Kitchen(Scene(placed, _PLACES), words)


def _requests(
    doing: Sequence[Task], kinds: Sequence[str], rng: Random
) -> Iterator[tuple[tuple[str, ...], str]]:
    """What is said before each request, and what it is for. A second task interrupts the first."""
    announces, preamble = rng.random() < _ANNOUNCES, []

    def work(task: Task, interruptions: Sequence[Task]) -> Iterator[str]:
        preamble.extend([f"Let's {task.name}"] * announces)
        goals = [path[-1].needs for path in task.paths()]
        needs = list(dict.fromkeys(need for goal in goals for need in rng.sample(goal, len(goal))))
        pause = rng.randrange(1, len(needs))
        for index, need in enumerate(needs):
            for other in interruptions if index == pause else ():
                yield from work(other, ())
                preamble.extend(["We're done with that"] * announces)
            if rng.random() < _STRAYS:
                yield rng.choice(kinds)
            yield _kind(need)

    for kind in work(doing[0], doing[1:]):
        yield tuple(preamble), kind
        preamble.clear()


def _messages(kind: str, kitchen: _Kitchen, frames: Sequence[str], rng: Random) -> tuple[str, ...]:
    phrase, head = kind, kind.split()[-1]
    if rng.random() < _SAYS_ONLY_THE_NOUN:
        in_view = [t.id for t in kitchen.scene.objects if t.place != "cupboard"]
        has_rival = kind not in in_view and any(name.split()[-1] == head for name in in_view)
        phrase = head + " from the cupboard" * (has_rival and rng.random() < _SAYS_WHERE)
    return rng.choice(frames).format(phrase), f"the {kitchen.color_words[kind]} one"
