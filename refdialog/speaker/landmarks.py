"""The few words that point to an object, so that another can be placed by it."""

from functools import cache

import numpy as np

from refdialog.semantics.description import Landmark
from refdialog.semantics.meaning import SceneMeaning
from refdialog.speaker import english
from refdialog.speaker.drafts import Drafter, Goal
from refdialog.speaker.looks import Looks
from refdialog.speaker.models import SpeakerModels

CLEAR_ENOUGH = 0.97
_MOST_ALIKE = 10
_MOST_PREPARED = 50  # objects; among more, few would ever be used


class Landmarks:
    """They go by looks alone, in anyone's words, so they last as long as `looks` does."""

    def __init__(self, meaning: SceneMeaning, looks: Looks, models: SpeakerModels) -> None:
        self._meaning, self._looks, self._costs = meaning, looks, models.attribute_costs
        self.of = cache(self._of)

    def prepare(self) -> None:
        things = self._meaning.scene.objects
        placed = [thing.id for thing in things if thing.position]
        for name in placed if len(things) <= _MOST_PREPARED else placed[:1]:
            self.of(name)

    def _of(self, object_id: str) -> Landmark | None:
        meaning = self._meaning
        goal = Goal.plain(meaning.scene.object(object_id), meaning).by_looks()
        drafter = Drafter(goal, meaning, self._looks.of, self._costs)
        drafts = [draft for draft in drafter.search() if not draft.description.extremes]
        if (best := drafter.best(drafts)).success >= CLEAR_ENOUGH:
            return Landmark((object_id,), best.text)
        # One of several will do, if it is plain which they are: "next to a blue block".
        for draft in sorted(drafts, key=lambda draft: draft.cost):
            if np.maximum(draft.members, 1 - draft.members).prod() >= CLEAR_ENOUGH:
                ids = meaning.ids(draft.members > 0.5)
                if object_id in ids and len(ids) <= _MOST_ALIKE:
                    several = english.plural_phrase(draft.description, meaning.scene)
                    return Landmark(ids, english.indefinite(draft.text, goal.start.kind), several)
        return None
