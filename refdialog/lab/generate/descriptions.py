"""Made-up descriptions by position and size, each with the object that it picks out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from refdialog.lab.generate.grammar import Grammar, Token
from refdialog.lab.generate.layouts import Arrangement
from refdialog.semantics.scales import Floats

NOTHING = -1

_ROBOT, _PARTNER = 0, 1
_PRONOUNS: dict[int | None, dict[str, str]] = {
    _ROBOT: {
        "my": "your",
        "me": "you",
        "to_me": "to you",
        "of_me": "of you",
        "from_me": "from you",
    },
    _PARTNER: {"my": "my", "me": "me", "to_me": "to me", "of_me": "of me", "from_me": "from me"},
    None: {"my": "the", "me": "the front", "to_me": "", "of_me": "", "from_me": ""},
}
_VIEWS = {
    _ROBOT: "(from your (point of view|perspective|side|view)|as you see it|for you)",
    _PARTNER: "(from my (point of view|perspective|side|view)|as i see it|for me)",
    None: "",
}
_DIRECTED = ("left", "right", "near", "far")
_SCALES = (*_DIRECTED * 4, "top", "bottom", "big", "big", "small", "small", "tall", "short")
_RELATIONS = (
    *["beside"] * 6,
    "nearest",
    "nearest",
    *_DIRECTED,
    *_DIRECTED,
    "on",
    "on",
    "under",
    "up",
    "down",
    "away",
)
_ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th")
_CLEARLY_BETTER = 1.35


class _UnclearError(Exception):
    """The description picks out no one object."""


@dataclass(frozen=True)
class Described:
    tokens: list[Token]
    arrangement: Arrangement
    classes: dict[str, list[int]]  # what the words of the target and each landmark are true of
    answer: int


def sample_described(grammar: Grammar, rng: Random) -> Described:
    makers, weights = zip(*_MAKERS.items(), strict=True)
    (make,) = rng.choices(makers, weights)
    while True:
        draft = _Draft(grammar, rng)
        try:
            rule, answer = make(draft)
        except _UnclearError:
            continue
        if answer != NOTHING or rng.random() < 0.15:
            tokens = grammar.expand(f"<{rule}>", rng, draft.slots)
            return Described(tokens, draft.scene, draft.classes, answer)


class _Draft:
    """Each method adds a part to the description, and says what is true of the arrangement."""

    def __init__(self, grammar: Grammar, rng: Random) -> None:
        self._rules, self.rng = grammar.rules, rng
        self.scene = Arrangement.sample(rng, stacked=rng.random() < 0.2)
        self.targets = self.scene.members(rng.choice(self.scene.classes))
        self.classes = {"T": self.targets}
        self.slots: dict[str, str] = {}
        # Where the words name no point of view, it is more often the addressee's.
        self._unspoken_viewer = _ROBOT if rng.random() < 0.75 else _PARTNER

    def direction(
        self, choices: Sequence[str] = _SCALES, form: str = "{}", owned: bool = True
    ) -> Floats:
        name = self.rng.choice(choices)
        owner = self.rng.choice([_ROBOT, _PARTNER, None]) if owned and name in _DIRECTED else None
        for slot, rule in [
            ("adj", "adj"),
            ("post", "post"),
            ("from", "from"),
            ("adj_view", "view"),
        ]:
            phrase = self._rules.get(f"{name}_{rule}", "").replace("<view>", _VIEWS[owner])
            for pronoun, word in _PRONOUNS[owner].items():
                phrase = phrase.replace(f"<{pronoun}>", word)
            self.slots[form.format(slot)] = phrase
        return self.scene.standing(name, self._unspoken_viewer if owner is None else owner)

    def landmark(self, role: str, plain: bool = False) -> list[int]:
        marks = self.classes[role] = self.scene.members(self.rng.choice(self.scene.classes))
        if marks == self.targets and self.rng.random() < 0.7:
            raise _UnclearError
        if plain or len(marks) == 1 or self.rng.random() < 0.45:
            self.slots[role.lower()] = "<plain_mark>"
            return marks
        standing = self.direction([*_SCALES, "center", "lone"], "mark_{}", self.rng.random() < 0.7)
        self.slots[role.lower()] = "<extreme_mark>"
        return [_nth(standing, marks)]

    def relation(
        self, marks: list[int], slot: str = "relation", choices: Sequence[str] = _RELATIONS
    ) -> Floats:
        name = self.rng.choice(
            choices if self.scene.flat else [*choices, *["on", "on", "under"] * 6]
        )
        if name in ("up", "down") and not self.scene.flat:
            raise _UnclearError
        owner = self.rng.choice([_ROBOT, _PARTNER, *[None] * 6]) if name in _DIRECTED else None
        if slot != "relation" or choices is not _RELATIONS:
            owner = None
        self.slots[slot] = f"[S <very> <{name}_rel>]" + (
            "|[L (on|on|in|inside)]" if name == "on" else ""
        )
        self.slots.setdefault("rel_view", _VIEWS[owner])
        return self.scene.strain(name, self._unspoken_viewer if owner is None else owner, marks)


def _nth(standing: Floats, among: Sequence[int], n: int = 0) -> int:
    ranked = sorted(among, key=lambda index: -standing[index])
    if n >= len(ranked):
        return NOTHING
    if any(
        abs(standing[ranked[n]] - standing[other]) < 1 for other in ranked if other != ranked[n]
    ):
        raise _UnclearError
    return ranked[n]


def _least(strain: Floats, among: Sequence[int]) -> int:
    best, *rest = sorted(among, key=lambda index: strain[index])
    if strain[best] == np.inf:
        return NOTHING
    if rest and strain[rest[0]] < _CLEARLY_BETTER * strain[best]:
        raise _UnclearError
    return best


def _at_least(draft: _Draft, count: int) -> list[int]:
    if len(draft.targets) < count:
        raise _UnclearError
    return draft.targets


def _extreme(draft: _Draft) -> tuple[str, int]:
    targets = _at_least(draft, draft.rng.choice([1, 2, 2]))
    return "extreme", _nth(draft.direction([*_SCALES, "center", "center", "lone"]), targets)


def _not_extreme(draft: _Draft) -> tuple[str, int]:
    targets = _at_least(draft, 2)
    refused = _nth(draft.direction(), targets)
    return "not_extreme", draft.rng.choice([index for index in targets if index != refused])


def _ordinal(draft: _Draft) -> tuple[str, int]:
    n = draft.rng.choice([0, 1, 1, 1, 1, 2, 2, 2, 3, 4])
    draft.slots["nth"] = _ORDINALS[n]
    rule = draft.rng.choice(
        [*["ordinal"] * 6, "ordinal_adj", "ordinal_adj", "ordinal_any", "ordinal_bare"]
    )
    if rule == "ordinal_any":
        draft.targets[:] = range(len(draft.scene.classes))
    return rule, _nth(
        draft.direction(("near", "left", "right")) if rule == "ordinal_bare" else draft.direction(),
        _at_least(draft, 2),
        n,
    )


def _middle_of(draft: _Draft, among: Sequence[int]) -> int:
    """The middle one, along the way that they are most spread out."""
    scales = [draft.scene.standing(direction, _ROBOT) for direction in ("left", "far")]
    return _nth(max(scales, key=lambda scale: np.ptp(scale[among])), among, len(among) // 2)


def _middle(draft: _Draft) -> tuple[str, int]:
    if len(draft.targets) not in (3, 5):
        raise _UnclearError
    if draft.rng.random() < 0.15:
        return "medium", _nth(
            draft.scene.standing("big", _ROBOT), draft.targets, len(draft.targets) // 2
        )
    return "middle", _middle_of(draft, draft.targets)


def _two_ways(draft: _Draft) -> tuple[str, int]:
    corner = draft.rng.random() < 0.3
    first = draft.direction(
        ["near", "far", "top", "bottom", *(() if corner else ("big", "small"))], owned=not corner
    )
    second = draft.direction(["left", "right"], "{}2", owned=not corner)
    targets = _at_least(draft, 3)
    both = sum((scale - scale.mean()) / (scale.std() + 1e-6) for scale in (first, second))
    answer = _nth(2 * np.asarray(both), targets)
    if min(first[answer] - first[targets].mean(), second[answer] - second[targets].mean()) < 0:
        raise _UnclearError
    return "corner" if corner else "two_ways", answer


def _of_a_few(draft: _Draft) -> tuple[str, int]:
    count = draft.rng.choice([2, 3])
    draft.slots["few"] = {2: "two|2", 3: "three|3"}[count]
    targets = _at_least(draft, count + draft.rng.randrange(2))
    if draft.rng.random() < 0.6:
        standing = draft.direction(_DIRECTED)
        rule, few = "of_the_few", sorted(targets, key=lambda index: -standing[index])[:count]
        _nth(standing, targets, count - 1)
    else:
        distances = draft.scene.distances()[np.ix_(targets, targets)]
        spreads = np.sort(distances, axis=1)[:, count - 1]
        few = [targets[k] for k in np.argsort(distances[spreads.argmin()])[:count]]
        if any(
            s < 1.5 * spreads.min() for t, s in zip(targets, spreads, strict=True) if t not in few
        ):
            raise _UnclearError
        rule = "of_the_group"
    if count == 3 and draft.rng.random() < 0.7:
        draft.slots["post2"] = "<middle_post>"
        return rule, _middle_of(draft, few)
    return rule, _nth(draft.direction(_DIRECTED, "{}2"), few)


def _flanked(draft: _Draft) -> tuple[str, int]:
    """The middle one of three that are close together, whatever others there are."""
    targets = _at_least(draft, 3)
    answer = _least(draft.scene.strain_between(targets, targets), targets)
    if answer == NOTHING:
        raise _UnclearError
    return "flanked", answer


def _related(draft: _Draft) -> tuple[str, int]:
    targets = _at_least(draft, draft.rng.choice([1, 2, 2]))
    return "related", _least(draft.relation(draft.landmark("A")), targets)


def _related_extreme(draft: _Draft) -> tuple[str, int]:
    strain = draft.relation(draft.landmark("A", plain=True), choices=[*["beside"] * 4, *_DIRECTED])
    targets = _at_least(draft, 2)
    fitting = [index for index in targets if strain[index] < 1.5 * strain[targets].min()]
    if not fitting:
        raise _UnclearError
    standing = draft.direction([*_SCALES, *["center"] * 6])
    if standing[answer := _nth(standing, fitting)] < standing[targets].mean():
        raise _UnclearError
    return "related_extreme", answer


def _related_twice(draft: _Draft) -> tuple[str, int]:
    first = draft.relation(draft.landmark("A", plain=True), choices=[*_RELATIONS[:-1]])
    second = draft.relation(draft.landmark("B", plain=True), "relation2", _RELATIONS[:-1])
    if (answer := _least(first + second, _at_least(draft, 2))) == NOTHING:
        raise _UnclearError
    return "related_twice", answer


def _chained(draft: _Draft) -> tuple[str, int]:
    marks = draft.landmark("A", plain=True)
    mark = _least(draft.relation(draft.landmark("B", plain=True), "relation2"), marks)
    if mark == NOTHING or len(marks) < 2:
        raise _UnclearError
    return "chained", _least(draft.relation([mark]), _at_least(draft, 2))


def _between(draft: _Draft) -> tuple[str, int]:
    firsts = draft.landmark("A", plain=draft.rng.random() < 0.8)
    if len(firsts) > 1 and draft.rng.random() < 0.5:
        rule, seconds = "between_two", firsts
        draft.classes["B"] = firsts
    else:
        rule, seconds = "between", draft.landmark("B", plain=True)
    return rule, _least(draft.scene.strain_between(firsts, seconds), draft.targets)


def _surrounded(draft: _Draft) -> tuple[str, int]:
    distances = np.sort(draft.scene.distances()[:, draft.landmark("A", plain=True)], axis=1)
    if distances.shape[1] < 3:
        raise _UnclearError
    return "surrounded", _least(distances[:, :3].sum(axis=1), _at_least(draft, 2))


_MAKERS: dict[Callable[[_Draft], tuple[str, int]], int] = {
    _extreme: 24,
    _not_extreme: 3,
    _ordinal: 13,
    _middle: 5,
    _two_ways: 5,
    _of_a_few: 6,
    _flanked: 4,
    _related: 26,
    _related_extreme: 6,
    _related_twice: 3,
    _chained: 3,
    _between: 8,
    _surrounded: 2,
}
