"""Building a description from the noun outwards: place, colour, then size or position."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from refdialog.pragmatics import incremental
from refdialog.semantics import scales
from refdialog.semantics.description import SHADES, SIDES, SIZES, Description, Landmark
from refdialog.semantics.meaning import SceneMeaning, absent_weight
from refdialog.semantics.scales import Floats
from refdialog.speaker import english, locators
from refdialog.speaker.looks import Looks
from refdialog.world.lexicon import BASIC_TERMS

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


@dataclass(frozen=True)
class Draft:
    description: Description
    text: str
    part: Part  # the last that was added
    weight: Floats  # the listener's belief in each object, not normalised
    members: Floats  # the chance that each takes part in a comparison
    word_choice: float  # the cost of these words, against other words for the same attributes
    cost: float

    @cached_property
    def lexicon(self) -> Floats:
        """With "none of these" last."""
        return np.concatenate([self.weight, [absent_weight(self.description)]])


_Addition = Callable[[Draft], Iterator[Draft]]


class Drafter:
    def __init__(
        self,
        goal: Goal,
        meaning: SceneMeaning,
        looks: Looks,
        attribute_costs: Mapping[str, float],
        landmarks: Callable[[], Sequence[Landmark]],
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
        to_beat = self._utility(start)

        def extend(draft: Draft) -> list[Draft]:
            nonlocal to_beat
            extended: list[Draft] = []
            for add, least_cost in self._additions(draft):
                if least_cost < -to_beat:
                    extended += (found := list(add(draft)))
                    to_beat = max([to_beat, *map(self._utility, found)])
            return extended

        def is_finished(draft: Draft) -> bool:
            is_enough = self._goal.allows(draft.description) and self.success(draft) >= UNDERSTOOD
            return is_enough or draft.part >= min(self._goal.last_part, Part.COMPARISON)

        return list(
            incremental.beam_search(
                start, extend, is_finished, self.target, _BEAM_WIDTH, _WORD_RATIONALITY
            )
        )

    def best(self, drafts: Iterable[Draft], rationality: float = _RATIONALITY) -> Draft:
        """The one with the most expected success for its cost. Rounding keeps ties as ties."""
        return max(drafts, key=lambda d: (round(self._utility(d, rationality), 4), d.text))

    def success(self, draft: Draft) -> float:
        return float(draft.weight[self.target] / draft.lexicon.sum())

    def _utility(self, draft: Draft, rationality: float = _RATIONALITY) -> float:
        shortfall = min(max(self.success(draft), 1e-30) / UNDERSTOOD, 1)
        return (
            rationality * math.log(shortfall)
            - draft.cost
            - _BARRED * (not self._goal.allows(draft.description))
        )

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
                least = min(cost for names, cost in costs for a in attributes.split() if a in names)
                yield add, spent + least + fewest_words * self._word_cost

    def _placed(self, draft: Draft) -> Iterator[Draft]:
        if place := self._meaning.scene.objects[self.target].place:
            weight = draft.weight * self._meaning.fit(Description(place=place))
            placed = replace(draft.description, place=place)
            yield self._draft(placed, Part.PLACE, weight, scales.membership(weight), 0.0)

    def _colored(self, draft: Draft) -> Iterator[Draft]:
        for words, cost, understood, truth in self._looks.of(self._goal.target, draft.weight):
            colored = replace(words, kind=draft.description.kind, place=draft.description.place)
            cost += _BARE_SHADE * bool(colored.kind and not colored.colors)
            weight = draft.weight * understood
            # Whether "the blue mugs" takes in a poor blue is left open, where the models differ.
            members = scales.membership(np.stack([weight, draft.weight * truth])).mean(axis=0)
            part = Part.COMPARISON if words.extremes else Part.COLOR
            yield self._draft(colored, part, weight, members, cost)

    def _compared(self, draft: Draft) -> Iterator[Draft]:
        counted = draft.members * self._goal.countable
        return self._located(draft, locators.by_comparison(self._meaning, self.target, counted))

    def _related(self, draft: Draft) -> Iterator[Draft]:
        counted = draft.members * self._goal.countable
        found = locators.by_landmarks(self._meaning, self.target, counted, self._landmarks)
        return self._located(draft, found)

    def _located(self, draft: Draft, found: Iterable[locators.Locator]) -> Iterator[Draft]:
        said = draft.description
        choice = draft.word_choice + _FINE_SHADE * (not set(said.colors) <= set(BASIC_TERMS))
        for words, cost, fit in found:
            located = replace(words, kind=said.kind, colors=said.colors, place=said.place)
            weight = fit * draft.weight.max()
            yield self._draft(located, Part.COMPARISON, weight, draft.members, choice + cost)

    @cached_property
    def _landmarks(self) -> Sequence[Landmark]:
        return self._find_landmarks()

    def _draft(
        self, said: Description, part: Part, weight: Floats, members: Floats, word_choice: float
    ) -> Draft:
        meaning, goal = self._meaning, self._goal
        shared_view = bool(said.relation) and meaning.geometry.is_view_shared
        text = english.noun_phrase(said, meaning.scene, goal.placeholder, shared_view)
        cost = word_choice + self._attribute_costs[_attributes(said)]
        cost += self._word_cost * len(text.split())
        return Draft(said, text, part, weight, members, word_choice, cost)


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
