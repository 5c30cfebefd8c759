"""Building a description from the noun outwards: place, colour, then size or position."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from refdialog.pragmatics import incremental
from refdialog.semantics import scales
from refdialog.semantics.description import SHADES, SIDES, SIZES, Description, Landmark
from refdialog.semantics.meaning import SceneMeaning, absent_weight
from refdialog.semantics.scales import Floats
from refdialog.speaker import english, locators
from refdialog.speaker.looks import LooksOf
from refdialog.world.lexicon import BASIC_TERMS
from refdialog.world.scene import SceneObject

UNDERSTOOD = 0.99  # more words are not worth a better chance than this
_FINE_SHADE = 1.5  # the cost of making the listener sort things by a term that is not basic
_BARE_SHADE = 2.0  # that of "the brighter mug", against "the brighter red mug"
_WORD_COST, _BRIEF_WORD_COST = 0.4, 1.5
_BEAM_WIDTH = 3
_WORD_RATIONALITY = 3.0
_RATIONALITY = 60.0
_BARRED = 1e4


class Part(IntEnum):
    """In the order added. A comparison or a relation ends the description."""

    NOUN = 0
    PLACE = 1
    COLOR = 2
    COMPARISON = 3
    RELATION = 4


@dataclass(frozen=True)
class Goal:
    """What a description must do."""

    target: str
    prior: Floats  # how far the listener expects each object
    start: Description
    countable: Floats  # the chance that the listener counts each object, as in "the second"
    is_brief: bool = False  # as in a question, where nothing is said that is not needed
    placeholder: str = "thing"
    allows: Callable[[Description], bool] = lambda _: True
    last_part: Part = Part.RELATION
    may_name_place: bool = True
    elaborate: bool = False  # whether to try more landmarks, and wordy ones

    @classmethod
    def plain(cls, thing: SceneObject, meaning: SceneMeaning) -> "Goal":
        """Among all the objects, every one of them in view."""
        everything = np.ones(len(meaning.scene.objects))
        allows = cls.allows if thing.kind else has_color
        return cls(thing.id, everything, Description(thing.kind), everything, allows=allows)

    def by_looks(self) -> "Goal":
        start = Description(self.start.kind)
        return replace(self, start=start, is_brief=True, last_part=Part.COLOR, may_name_place=False)


class Draft(NamedTuple):
    description: Description
    text: str
    part: Part  # the last that was added
    weight: Floats  # the listener's belief in each object, not normalised
    members: Floats  # the chance that each takes part in a comparison
    word_choice: float  # the cost of these words, against other words for the same attributes
    cost: float
    success: float
    merit: float  # expected success against cost

    @property
    def lexicon(self) -> Floats:
        """With "none of these" last."""
        return np.concatenate([self.weight, [absent_weight(self.description)]])


_Addition = Callable[[Draft], Iterator[Draft]]


class Drafter:
    def __init__(
        self,
        goal: Goal,
        meaning: SceneMeaning,
        looks: LooksOf,
        attribute_costs: Mapping[str, float],
        landmarks: Callable[[], Sequence[Landmark]] = tuple,
    ) -> None:
        self._goal, self._meaning, self._looks = goal, meaning, looks
        self._find_landmarks = landmarks
        self._word_cost = _BRIEF_WORD_COST if goal.is_brief else _WORD_COST
        self._attribute_costs = (
            _without_habit(attribute_costs) if goal.is_brief else attribute_costs
        )
        self.target = meaning.index(goal.target)

    def start(self) -> Draft:
        start = self._goal.start
        weight = self._meaning.fit(start) * self._goal.prior
        part = Part.PLACE if start.place or not self._goal.may_name_place else Part.NOUN
        return self._draft(start, part, weight, scales.membership(weight), 0.0)

    def extend(self, draft: Draft) -> list[Draft]:
        """The draft with each true thing that could be added next."""
        return [longer for add, _ in self._additions(draft) for longer in add(draft)]

    def search(self) -> list[Draft]:
        """Beam search, which passes over any addition too long to beat the best draft so far."""
        start = self.start()
        to_beat = start.merit

        def extend(draft: Draft) -> list[Draft]:
            nonlocal to_beat
            extended: list[Draft] = []
            for add, least_cost in self._additions(draft):
                if least_cost < -to_beat:
                    extended += (found := list(add(draft)))
                    to_beat = max([to_beat, *(longer.merit for longer in found)])
            return extended

        def is_finished(draft: Draft) -> bool:
            is_enough = draft.success >= UNDERSTOOD and self._goal.allows(draft.description)
            return is_enough or draft.part >= min(self._goal.last_part, Part.COMPARISON)

        return list(
            incremental.beam_search(
                start, extend, is_finished, self.target, _BEAM_WIDTH, _WORD_RATIONALITY
            )
        )

    def best(self, drafts: Iterable[Draft], rationality: float = _RATIONALITY) -> Draft:
        """The one with the most expected success for its cost. Rounding keeps ties as ties."""

        def merit(draft: Draft) -> float:
            return draft.merit + (rationality - _RATIONALITY) * _log_shortfall(draft.success)

        return max(drafts, key=lambda d: (round(merit(d), 4), d.text))

    def _additions(self, draft: Draft) -> Iterator[tuple[_Addition, float]]:
        """Each way to go on, with the least that a description which does so could cost."""
        spent = draft.cost - self._attribute_costs[_attributes(draft.description)]
        ways: list[tuple[_Addition, Part, int, str]] = [
            (self._colored, Part.COLOR, 1, "color"),
            (self._placed, Part.PLACE, 3, "location"),
            (self._compared, Part.COMPARISON, 1, "size location"),
            (self._related, Part.RELATION, 3, "location"),
        ]
        for add, part, fewest_words, attributes in ways:
            if draft.part < min(part, Part.COMPARISON) and part <= self._goal.last_part:
                costs = self._attribute_costs.items()
                least = min(cost for a in attributes.split() for names, cost in costs if a in names)
                yield add, spent + least + fewest_words * self._word_cost

    def _placed(self, draft: Draft) -> Iterator[Draft]:
        if place := self._meaning.scene.objects[self.target].place:
            weight = draft.weight * self._meaning.place_fits([place])
            placed = draft.description._replace(place=place)
            yield self._draft(placed, Part.PLACE, weight, scales.membership(weight), 0.0)

    def _colored(self, draft: Draft) -> Iterator[Draft]:
        if not (looks := self._looks(self._goal.target, draft.weight)):
            return
        said = draft.description
        # Whether "the blue mugs" takes in a poor blue is left open, where the models differ.
        fits = draft.weight * np.array([(look.weight, look.truth) for look in looks])
        each_members = scales.membership(fits).sum(axis=1) / 2
        for (words, cost, *_), weight, members in zip(looks, fits[:, 0], each_members, strict=True):
            cost += _BARE_SHADE * bool(said.kind and not words.colors)
            part = Part.COMPARISON if words.extremes else Part.COLOR
            colored = words._replace(kind=said.kind, place=said.place)
            yield self._draft(colored, part, weight, members, cost)

    def _compared(self, draft: Draft) -> Iterator[Draft]:
        counted = draft.members * self._goal.countable
        return self._located(draft, locators.by_comparison(self._meaning, self.target, counted))

    def _related(self, draft: Draft) -> Iterator[Draft]:
        counted = draft.members * self._goal.countable
        return self._located(draft, locators.by_landmarks(self._relations, self.target, counted))

    def _located(self, draft: Draft, found: Iterable[locators.Locator]) -> Iterator[Draft]:
        said = draft.description
        choice = draft.word_choice + _FINE_SHADE * (not set(said.colors) <= set(BASIC_TERMS))
        best_fit = draft.weight.max()
        for words, cost, fit in found:
            located = words._replace(kind=said.kind, colors=said.colors, place=said.place)
            yield self._draft(
                located, Part.COMPARISON, fit * best_fit, draft.members, choice + cost
            )

    @cached_property
    def _relations(self) -> list[locators.Related]:
        return locators.true_relations(self._meaning, self.target, self._find_landmarks())

    def _draft(
        self, said: Description, part: Part, weight: Floats, members: Floats, word_choice: float
    ) -> Draft:
        meaning, goal = self._meaning, self._goal
        shared_view = bool(said.relation) and meaning.geometry.is_view_shared
        text = english.noun_phrase(said, meaning.scene, goal.placeholder, shared_view)
        cost = word_choice + self._attribute_costs[_attributes(said)]
        cost += self._word_cost * len(text.split())
        success = weight.item(self.target) / (float(weight.sum()) + absent_weight(said))
        merit = _RATIONALITY * _log_shortfall(success) - cost - _BARRED * (not goal.allows(said))
        return Draft(said, text, part, weight, members, word_choice, cost, success, merit)


def has_color(description: Description) -> bool:
    return bool(description.colors)


def _log_shortfall(success: float) -> float:
    return math.log(min(max(success, 1e-30) / UNDERSTOOD, 1))


def _without_habit(costs: Mapping[str, float]) -> dict[str, float]:
    """People's costs make a needless colour a gain. Here, no attribute is one."""
    return {
        names: sum(max(costs[f"kind {name}"], 0) for name in names.split()[1:]) for names in costs
    }


def _attributes(said: Description) -> str:
    extremes = set(said.extremes)
    used = {
        "kind": True,
        "color": said.colors or extremes.intersection(SHADES),
        "size": extremes.intersection(SIZES),
        "location": said.place or said.relation or extremes.intersection(SIDES),
    }
    return " ".join(name for name, is_used in used.items() if is_used)
