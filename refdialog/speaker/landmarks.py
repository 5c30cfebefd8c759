"""The few words that point to an object, so that another can be placed by it."""

import numpy as np

from refdialog.semantics.description import Landmark
from refdialog.semantics.meaning import SceneMeaning
from refdialog.speaker import english
from refdialog.speaker.drafts import Drafter, Goal
from refdialog.speaker.looks import Looks
from refdialog.speaker.models import SpeakerModels

CLEAR_ENOUGH = 0.97
_MOST_ALIKE = 10
_CROWD = 50  # objects


class Landmarks:
    """They go by looks alone, in anyone's words, so they last as long as `looks` does."""

    def __init__(self, meaning: SceneMeaning, looks: Looks, models: SpeakerModels) -> None:
        self._meaning, self._looks, self._costs = meaning, looks, models.attribute_costs
        self._known: dict[str, Landmark | None] = {}

    def of(self, object_id: str) -> Landmark | None:
        if object_id not in self._known:
            self._known[object_id] = self._find(object_id)
        return self._known[object_id]

    def unprepared(self) -> list[str]:
        """In a crowd, few would ever be used, and one is enough to ready the tables."""
        things = self._meaning.scene.objects
        placed = [thing.id for thing in things if thing.position]
        worthwhile = placed if len(things) <= _CROWD else placed[:1]
        return [name for name in worthwhile if name not in self._known]

    def _find(self, object_id: str) -> Landmark | None:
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
