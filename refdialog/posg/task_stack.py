"""The belief over the partner's task stack, and what it says about the things they will ask for."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from refdialog.semantics.kinds import kind_fit
from refdialog.semantics.words import singular, tokenize
from refdialog.world.scene import Scene
from refdialog.world.tasks import Task

_NEEDED_ODDS = 6.0  # that a request is for a thing the task needs, against one it does not
_UNLISTED_TASK = 0.02  # the weight of "a task that is not in the file", against a perfect match
_DEEPEST_STACK = 8
_FUNCTION_WORDS = frozenset(tokenize("the a an some of to up for with our my"))


@dataclass(frozen=True)
class _Frame:
    words: str
    probabilities: dict[Task, float]  # the remainder is a task that is not listed

    def __str__(self) -> str:
        likely = [task.name for task, p in self.probabilities.items() if p > 0.5]
        return likely[0] if likely else self.words


class TaskStack:
    """Each level is a distribution over the known tasks, given how the partner announced it."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._tasks = tasks
        self._frames: deque[_Frame] = deque(maxlen=_DEEPEST_STACK)

    def likeliest(self) -> list[str]:
        return [str(frame) for frame in self._frames]

    def push(self, words: str) -> None:
        """Naming a task that is already on the stack returns to it."""
        scores = {
            task: max(_overlap(words, name) for name in (task.name, *task.aliases)) ** 4
            for task in self._tasks
        }
        total = sum(scores.values()) + _UNLISTED_TASK
        frame = _Frame(words, {task: score / total for task, score in scores.items()})
        while str(frame) in self.likeliest():
            self._frames.pop()
        self._frames.append(frame)

    def pop(self) -> None:
        if self._frames:
            self._frames.pop()

    def prior(self, scene: Scene) -> dict[str, float]:
        """How likely a request for each object is, against 1 for one that is not needed."""
        current = self._frames[-1].probabilities if self._frames else {}

        def need(kind: str | None) -> float:
            return sum(
                p * max((kind_fit(needed, kind) for needed in task.needs), default=0.0)
                for task, p in current.items()
            )

        needs = {kind: need(kind) for kind in {thing.kind for thing in scene.objects}}
        return {thing.id: 1 + (_NEEDED_ODDS - 1) * needs[thing.kind] for thing in scene.objects}


def _overlap(said: str, name: str) -> float:
    """The share of content words that the two have in common."""
    first, second = (
        {singular(word) for word in tokenize(text) if word not in _FUNCTION_WORDS}
        for text in (said, name)
    )
    return len(first & second) / max(len(first | second), 1)
