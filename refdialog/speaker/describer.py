"""Choosing what to say of an object, for this partner at this point in the talk."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from refdialog.semantics.description import Description, Landmark
from refdialog.semantics.kinds import is_special_sort
from refdialog.semantics.meaning import SceneMeaning
from refdialog.speaker import english, vocabulary
from refdialog.speaker.drafts import UNDERSTOOD, Drafter, Goal, Part
from refdialog.speaker.looks import Looks
from refdialog.speaker.models import SpeakerModels
from refdialog.world.exchange import Audience
from refdialog.world.scene import SceneObject

_HARD = 0.9  # the chance of success below which it tries more elaborate words
_TOSS_UP = 0.7  # how likely a rival is, against the target, when words do not tell them apart
_ALIKE = 0.4  # the same, for a rival to be counted among the look-alikes
_STILL_IN_MIND = 4  # objects
_CASUAL = 4.0  # the rationality of words that cannot succeed anyway
_LANDMARKS_TRIED = 4
_MOST_ALIKE = 10
_MOST_KEPT = 4096
_LANDMARK_SUCCESS = 0.97


@dataclass(frozen=True)
class Utterance:
    """`success` is the chance, by the speaker's model of a listener, of being understood."""

    text: str
    success: float
    lookalikes: tuple[str, ...] = ()  # objects that no words tell from the one meant


class Describer:
    def __init__(
        self, meaning: SceneMeaning, models: SpeakerModels, strategy: str, audience: Audience
    ) -> None:
        self.meaning = meaning
        self.audience = audience
        self.scene = meaning.scene
        self._models = models
        self._looks = Looks(meaning, models, strategy, audience.color_terms)
        self._landmark = cache(self._as_landmark)
        self._described = lru_cache(maxsize=_MOST_KEPT)(self._describe)

    def describe(
        self, object_id: str, among: Collection[str] | None = None, with_color: bool = False
    ) -> Utterance:
        """Against the whole scene, or only against the objects `among` which there is doubt."""
        return self._described(self.scene.object(object_id), frozenset(among or ()), with_color)

    def goal(self, object_id: str) -> Goal:
        """A first mention, which says where the thing is if the partner may not know."""
        thing = self.scene.object(object_id)
        is_hidden = object_id in self.hidden
        start = Description(thing.kind, place=thing.place if is_hidden else None)
        # They may or may not count what they cannot see. Where they look, they see all.
        unsure = [
            name
            for name in self.hidden
            if not (is_hidden and self.scene.by_id[name].place == thing.place)
        ]
        countable = 1 - self.meaning.members(unsure) / 2
        prior = np.ones(len(countable))
        goal = Goal(object_id, prior, start, countable)
        return goal if thing.kind else replace(goal, allows=_has_color)

    def drafter(self, goal: Goal) -> Drafter:
        landmarks = partial(self._landmarks, goal)
        return Drafter(goal, self.meaning, self._looks, self._models.attribute_costs, landmarks)

    def say(self, goal: Goal) -> Utterance:
        drafter = self.drafter(goal)
        drafts = drafter.search()
        best = drafter.best(drafts)
        if drafter.success(best) < _HARD and not goal.elaborate:
            return self.say(replace(goal, elaborate=True))
        if (best.weight >= _TOSS_UP * best.weight[drafter.target]).sum() > 1:
            plain = drafter.best((d for d in drafts if not _is_comparison(d.description)), _CASUAL)
            alike = self._ids(plain.weight >= _ALIKE * plain.weight[drafter.target])
            if lookalikes := tuple(name for name in alike if name != goal.target):
                kind = self.scene.object(goal.target).kind
                if all(is_special_sort(self.scene.by_id[name].kind, kind) for name in lookalikes):
                    said = replace(plain.description, kind=f"ordinary {kind}")
                    return Utterance(english.noun_phrase(said, self.scene), _HARD)
                said = replace(plain.description, kind=kind)
                text = english.one_of(len(lookalikes) + 1, said, self.scene)
                return Utterance(text, drafter.success(plain), lookalikes)
        return Utterance(best.text, drafter.success(best))

    def agreed_name(self, thing: SceneObject) -> str | None:
        """Unless it is impolite, or another object here has the same one."""
        names = self.audience.names
        name = names.get(thing.id)
        if not name or not vocabulary.is_polite(name, thing.kind):
            return None
        bearers = [other for other in names if names[other] == name and other in self.scene.by_id]
        return name if len(bearers) == 1 else None

    @cached_property
    def hidden(self) -> frozenset[str]:
        closed = self.scene.closed_places
        shut_in = (thing.id for thing in self.scene.objects if thing.place in closed)
        return frozenset([*shut_in, *self.audience.unseen]).intersection(self.scene.by_id)

    def _describe(self, thing: SceneObject, among: frozenset[str], with_color: bool) -> Utterance:
        if (name := self.agreed_name(thing)) and not with_color:
            return Utterance(name, UNDERSTOOD)
        if among:
            return self.say(self._contrast(thing, among | {thing.id}, with_color))
        goal = self.goal(thing.id)
        if with_color:
            return self.say(replace(goal, allows=_has_color))
        return self._shortened(goal) or self.say(goal)

    def _contrast(self, thing: SceneObject, among: frozenset[str], with_color: bool) -> Goal:
        """A kind that all the options share goes without saying: "the navy one"."""
        kinds = {self.scene.object(name).kind for name in among}
        is_shared = len(kinds) == 1 and len(among) > 1
        return replace(
            self.goal(thing.id),
            prior=self.meaning.members(among),
            start=Description(None if is_shared else thing.kind),
            is_brief=True,
            placeholder="ones" if english.is_plural(thing.kind) else "one",
            allows=_has_color if with_color or not (thing.kind or is_shared) else Goal.allows,
        )

    def _shortened(self, goal: Goal) -> Utterance | None:
        """A thing just talked about needs no place or position, unless another such is like it."""
        recent = self.audience.mentioned[-_STILL_IN_MIND:]
        if goal.target not in recent:
            return None
        brief = self._by_looks(goal)
        looks = brief.best(brief.search())
        weight = looks.weight * self.meaning.members(recent)
        success = float(weight[brief.target] / weight.sum())
        return Utterance(looks.text, min(success, UNDERSTOOD)) if success >= UNDERSTOOD else None

    def _landmarks(self, goal: Goal) -> list[Landmark]:
        """The nearest things that the partner can see, and that few words name."""
        thing = self.scene.object(goal.target)
        if thing.position is None:
            return []
        unusable = {*self.hidden, *self._ids(goal.countable < 1)}
        nearby = self.meaning.nearest(thing.position, thing.place, {thing.id, *unusable})
        names = [name for _, name in nearby[: _LANDMARKS_TRIED * (1 + goal.elaborate)]]
        marks = list(map(self._landmark, names))
        if goal.elaborate:
            marks += map(self._wordy_landmark, names)
        return list(dict.fromkeys(mark for mark in marks if mark and unusable.isdisjoint(mark.ids)))

    def _as_landmark(self, object_id: str) -> Landmark | None:
        thing = self.scene.object(object_id)
        if name := self.agreed_name(thing):
            return Landmark((object_id,), name)
        drafter = self._by_looks(self.goal(object_id))
        drafts = [draft for draft in drafter.search() if not draft.description.extremes]
        if drafter.success(best := drafter.best(drafts)) >= _LANDMARK_SUCCESS:
            return Landmark((object_id,), best.text)
        # One of several will do, if it is plain which they are: "next to a blue block".
        for draft in sorted(drafts, key=lambda draft: draft.cost):
            ids = self._ids(draft.members > 0.5)
            is_plain = np.maximum(draft.members, 1 - draft.members).prod() >= _LANDMARK_SUCCESS
            if is_plain and object_id in ids and len(ids) <= _MOST_ALIKE:
                several = english.plural_phrase(draft.description, self.scene)
                return Landmark(ids, english.indefinite(draft.text, thing.kind), several)
        return None

    def _wordy_landmark(self, object_id: str) -> Landmark | None:
        goal = replace(self.goal(object_id), is_brief=True, last_part=Part.COMPARISON)
        drafter = self.drafter(replace(goal, may_name_place=False))
        best = drafter.best(d for d in drafter.search() if d.description.rank == 1)
        is_clear = drafter.success(best) >= _LANDMARK_SUCCESS
        is_wordy = _is_comparison(best.description)
        return Landmark((object_id,), best.text, is_wordy=is_wordy) if is_clear else None

    def _by_looks(self, goal: Goal) -> Drafter:
        brief = replace(goal, is_brief=True, last_part=Part.COLOR)
        start = Description(goal.start.kind)
        return self.drafter(replace(brief, start=start, may_name_place=False))

    def _ids(self, chosen: ArrayLike) -> tuple[str, ...]:
        return tuple(sorted(self.scene.objects[index].id for index in np.flatnonzero(chosen)))


def _has_color(description: Description) -> bool:
    return bool(description.colors)


def _is_comparison(description: Description) -> bool:
    return bool(description.extremes or description.relation)
