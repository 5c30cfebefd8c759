"""The belief over the partner's hidden task stack.

Given the stack, a request depends on the kind of its object alone. So this belief and the one over
the referent are kept apart, and meet only in a table of stacks by kinds.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from refdialog.posg import equations
from refdialog.posg.partner.goals import MEETS, Goal, naming_fit
from refdialog.semantics.kinds import kind_fits
from refdialog.semantics.scales import Floats
from refdialog.world.tasks import Task

OFF_TASK = 0.08  # the share of requests that have nothing to do with the task
# The chances, before each request, that the partner changes task without a word.
_STARTS, _INTERRUPTS, _LEAVES_FINISHED, _LEAVES_UNFINISHED = 0.7, 0.03, 0.7, 0.01
_UNLISTED_TASK = 0.01  # the weight of "a task that is not in the file", against a perfect match
_RETURNS = 5.0  # the odds that an announcement names a task which is already on the stack
_DEEPEST_STACK = 8
_MOST_STACKS = 48

Stack = tuple[Goal, ...]


@dataclass(frozen=True, eq=False)
class TaskBelief:
    tasks: Sequence[Task]
    stacks: Mapping[Stack, float] = field(default_factory=lambda: {(): 1.0})

    @cached_property
    def likeliest(self) -> tuple[str, ...]:
        """The names of the likeliest stack's goals, top last."""
        named = equations.merged(
            (tuple(name for goal in stack for name in goal.names), p)
            for stack, p in self.stacks.items()
        )
        return max(named, key=named.__getitem__)

    def after_push(self, words: str) -> "TaskBelief":
        """Naming a task that is already on the stack returns to it."""
        named = {Goal((), words=words): _UNLISTED_TASK}
        for path in (path for task in self.tasks for path in task.paths()):
            if fit := naming_fit(words, (path[-1].name, *path[-1].aliases)):
                named[Goal(path, told=len(path))] = fit
        named = equations.pruned(named, _MOST_STACKS)
        return self.with_stacks(
            (_pushed(stack, goal), p * fit * (_RETURNS if _holds(stack, goal) else 1))
            for stack, p in self.stacks.items()
            for goal, fit in named.items()
        )

    def after_pop(self, words: str) -> "TaskBelief":
        return self.with_stacks((_popped(stack, words), p) for stack, p in self.stacks.items())

    def with_stacks(self, weighted: Iterator[tuple[Stack, float]]) -> "TaskBelief":
        return replace(self, stacks=equations.pruned(equations.merged(weighted), _MOST_STACKS))


class NextRequest:
    """What the partner will ask for next among objects of these kinds, and what that then shows."""

    def __init__(self, belief: TaskBelief, kinds: Mapping[str, str | None]) -> None:
        self.belief, self.kinds = belief, kinds
        counts = Counter(kinds.values())
        self._columns = sorted(counts, key=lambda kind: kind or "")
        # The last column is the thing that is not in the scene.
        self._counts = np.array([*map(counts.get, self._columns), 1.0])
        needs = frozenset[str]().union(*(task.all_needs for task in belief.tasks))
        self._fits = {need: np.array([*kind_fits(need, self._columns), 0.0]) for need in needs}
        self._available = {need for need, fit in self._fits.items() if fit.max() >= MEETS}
        self.stacks = equations.merged(self._after_silent_changes())
        tops = {top: self._policy(*top) for top in {stack[-1:] for stack in self.stacks}}
        self.policy = np.array([tops[stack[-1:]] for stack in self.stacks])
        self._weights = np.array(list(self.stacks.values()))

    @cached_property
    def prior(self) -> dict[str, float]:
        """The chance of a request for each object."""
        each = (self._weights @ self.policy / self._counts).tolist()
        of_kind = dict(zip(self._columns, each, strict=False))
        return {name: of_kind[kind] for name, kind in self.kinds.items()}

    def after(self, evidence: Mapping[str, float]) -> TaskBelief:
        """`evidence` is in proportion to Pr(all that was said | the object meant)."""
        by_kind = equations.merged((self.kinds[name], evidence[name]) for name in self.kinds)
        observation = np.array([*map(by_kind.get, self._columns), 0.0]) / self._counts
        joint = equations.after_partners_act(self._weights, self.policy, observation)
        stacks, kinds = list(self.stacks), [*self._columns, None]
        likeliest = np.argsort(-joint, axis=None, kind="stable")[: 2 * _MOST_STACKS]
        return self.belief.with_stacks(
            ((*stacks[s][:-1], *(top.after(kinds[k]) for top in stacks[s][-1:])), joint[s, k])
            for s, k in zip(*np.unravel_index(likeliest, joint.shape), strict=True)
        )

    def next_need(self) -> str | None:
        """An object for the most pressing need of the likeliest stack, if it has one left."""
        stacks = self.belief.stacks
        for goal in reversed(max(stacks, key=stacks.__getitem__)):
            wants = {n: w for n, w in goal.wants().items() if n in self._available - goal.met}
            if wants:
                listed = [need for path in goal.path[0].paths() for need in path[-1].needs]
                need = max(sorted(wants, key=listed.index), key=wants.__getitem__)
                kind = self._columns[int(self._fits[need].argmax())]
                return min(name for name in self.kinds if self.kinds[name] == kind)
        return None

    def _after_silent_changes(self) -> Iterator[tuple[Stack, float]]:
        def leaving(stack: Stack, p: float) -> Iterator[tuple[Stack, float]]:
            finished = stack and stack[-1].is_finished(self._available)
            leaves = (
                _LEAVES_FINISHED if finished else _LEAVES_UNFINISHED if self.belief.tasks else 0
            )
            yield from ((stack, p * (1 - leaves)), (stack[:-1], p * leaves))

        fresh = [
            Goal((t,)) for t in self.belief.tasks if not t.all_needs.isdisjoint(self._available)
        ]
        left = (pair for stack, p in self.belief.stacks.items() for pair in leaving(stack, p))
        for stack, p in equations.pruned(equations.merged(left), _MOST_STACKS).items():
            others = [goal for goal in fresh if not _holds(stack, goal)]
            has_room = others and len(stack) < _DEEPEST_STACK
            starts = (_INTERRUPTS if stack else _STARTS) if has_room else 0
            yield stack, p * (1 - starts)
            if starts:
                yield from (((*stack, goal), p * starts / len(others)) for goal in others)

    def _policy(self, goal: Goal | None = None) -> Floats:
        """π(a request for each kind | this goal is on top)."""
        wanted = np.zeros(len(self._counts))
        for need, weight in (goal.wants() if goal else {}).items():
            fitting = self._fits[need] * self._counts
            if need in self._available:
                wanted += weight * fitting / fitting.sum()
        wanted *= (1 - OFF_TASK) / max(wanted.sum(), 1)
        return wanted + (1 - wanted.sum()) * self._counts / self._counts.sum()


def _holds(stack: Stack, goal: Goal) -> bool:
    return any(held.key == goal.key for held in stack)


def _pushed(stack: Stack, goal: Goal) -> Stack:
    for depth, held in enumerate(stack):
        if held.key == goal.key:
            return (*stack[:depth], goal._replace(met=held.met))
    return (*stack, goal)[-_DEEPEST_STACK:]


def _popped(stack: Stack, words: str) -> Stack:
    """Without the goal that the words name, or else the last one announced, or else the top."""
    if not stack:
        return stack

    def claim(level: int, depth: int) -> tuple[float, bool, int, int]:
        goal = stack[level]
        names = (goal.names[depth], *(goal.path[depth].aliases if goal.path else ()))
        told = depth < goal.told or not goal.path
        return naming_fit(words, names) if words else 0, told, level, depth if told else -depth

    places = [(level, depth) for level, g in enumerate(stack) for depth in range(len(g.names))]
    level, depth = max(places, key=lambda place: claim(*place))
    if words and not claim(level, depth)[0]:
        return stack  # "I'm done with the whisk"
    rest = (stack[level].without(depth),) if depth else ()
    later = (goal for goal in stack[level + 1 :] if goal.told or not goal.path)
    return (*stack[:level], *rest, *later)
