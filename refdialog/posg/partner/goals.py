"""One level of the partner's task stack, and what they ask for while it is on top."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from refdialog.semantics.kinds import kind_fit
from refdialog.semantics.words import nouns
from refdialog.world.tasks import Task

_LATER = 0.4  # how much less a subgoal is attended to than the one before it
_ELSEWHERE = 0.15  # than the subgoal under way
_MET = 0.04  # how much less a thing is asked for a second time
MEETS = 0.25  # the least fit at which an object meets a need
_EMPTY_WORDS = "the a an some of to up for with our my make do have get prepare cook start"
_OTHER_OBJECT = 0.1  # "bake bread" is hardly "bake a cake"


class Goal(NamedTuple):
    path: tuple[Task, ...]  # a task, then the subgoals under way. Empty for one that is not listed
    met: frozenset[str] = frozenset()
    told: int = 0  # how much of the path the partner announced
    words: str = ""  # what they called a task that is not listed

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(task.name for task in self.path) or (self.words,)

    @property
    def key(self) -> Task | str:
        return self.path[0] if self.path else self.words

    def wants(self) -> dict[str, float]:
        """How readily the partner asks for each need now."""
        if not self.path:
            return {}
        weights = dict.fromkeys(sorted(self.path[0].all_needs), _ELSEWHERE)
        for need, weight in self._in_order(self.path[-1], 1.0):
            weights[need] = max(weights[need], weight)
        return weights | dict.fromkeys(self.met, _MET)

    def is_finished(self, available: Collection[str]) -> bool:
        unmet = self.path[0].all_needs - self.met if self.path else ()
        return bool(self.met) and not any(need in available for need in unmet)

    def after(self, kind: str | None) -> "Goal":
        """Once the partner has asked for a thing of this kind."""
        unmet = {need: weight for need, weight in self.wants().items() if need not in self.met}
        fitting = [need for need in unmet if kind_fit(need, kind) >= MEETS]
        if not fitting:
            return self
        need = max(fitting, key=lambda need: unmet[need] * kind_fit(need, kind))
        owners = [path for path in self.path[0].paths() if need in path[-1].needs]
        path = max(owners, key=lambda path: path[: len(self.path)] == self.path)
        met, told = self.met | {need}, self.told
        if path[:told] != self.path[:told]:
            told = 1
        while len(path) > max(told, 1) and path[-1].all_needs <= met:
            path = path[:-1]
        return Goal(path, met, told)

    def without(self, depth: int) -> "Goal":
        """Once the subgoal at this depth of the path is done."""
        return Goal(self.path[:depth], self.met | self.path[depth].all_needs, min(self.told, depth))

    def _in_order(self, task: Task, weight: float) -> Iterator[tuple[str, float]]:
        yield from ((need, weight) for need in task.needs)
        unfinished = (goal for goal in task.subgoals if not goal.all_needs <= self.met)
        for rank, goal in enumerate(unfinished):
            yield from self._in_order(goal, weight * _LATER**rank)


def naming_fit(said: str, names: Collection[str]) -> float:
    """From 0 to 1: how well words fit a task that goes by these names."""
    words = _stems(said)

    def fit(name: list[str]) -> float:
        shared = len(set(words) & set(name))
        if not shared:
            return 0.0
        overlap = (shared / len(set(words))) ** 7 * (shared / len(set(name))) ** 2
        return overlap if words[-1] in name else overlap * _OTHER_OBJECT

    return max(fit(_stems(name)) for name in names)


def _stems(text: str) -> list[str]:
    stems = [_stem(word) for word in nouns(text)]
    return [stem for stem in stems if stem not in _EMPTY_STEMS] or stems


def _stem(word: str) -> str:
    """Enough to take "baking" for "bake", and "setting" for "set"."""
    stem = word.removesuffix("ing").removesuffix("e") if len(word) > 3 else word
    return stem[:-1] if stem[-2:-1] == stem[-1:] else stem


_EMPTY_STEMS = frozenset(map(_stem, nouns(_EMPTY_WORDS)))
