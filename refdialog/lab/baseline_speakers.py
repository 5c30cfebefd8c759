"""Speakers kept only to compare with the one that ships."""

import math
from random import Random

import torch

from refdialog.semantics.description import Description
from refdialog.semantics.meaning import SceneMeaning
from refdialog.speaker import english
from refdialog.speaker.describer import Describer, Utterance
from refdialog.speaker.drafts import Draft, Drafter, Goal
from refdialog.speaker.models import SpeakerModels
from refdialog.world.exchange import Audience
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene


class _Baseline(Describer):
    def __init__(self, scene: Scene, strategy: str) -> None:
        models = SpeakerModels.load(torch.device("cpu"))
        super().__init__(SceneMeaning(scene, models.xkcd), models, strategy, Audience())


class OneTerm(_Baseline):
    """The paper's speaker: its likeliest term, among things of this kind, and then the noun."""

    def __init__(self, scene: Scene, strategy: str) -> None:
        super().__init__(scene, strategy)
        self._strategy = strategy

    def say(self, goal: Goal) -> Utterance:
        meaning, thing = self.meaning, self.scene.object(goal.target)
        terms: tuple[str, ...] = ()
        if thing.color:
            alike = [t for t in self.scene.objects if t.kind == thing.kind and t is not thing]
            rows = [meaning.color_row(t.id) for t in (thing, *alike)]
            p = self._models.speakers.speak(self._strategy, meaning.log_phi[rows].exp())
            terms = (load_lexicon().terms[int(p.argmax())],)
        return Utterance(english.noun_phrase(Description(thing.kind, terms), self.scene), 1.0)


class Sampling(_Baseline):
    """Andreas & Klein (2016): sample with no listener in mind, then rerank with one."""

    def __init__(self, scene: Scene, samples: int, rng: Random) -> None:
        super().__init__(scene, "learned")
        self._samples, self._rng = samples, rng

    def say(self, goal: Goal) -> Utterance:
        drafter = self.drafter(goal)
        drafts = list(_all_from(drafter.start(), drafter))
        odds = [math.exp(-draft.cost) for draft in drafts]
        best = drafter.best(self._rng.choices(drafts, odds, k=self._samples))
        return Utterance(best.text, best.success)


def _all_from(draft: Draft, drafter: Drafter) -> list[Draft]:
    return [draft, *(d for longer in drafter.extend(draft) for d in _all_from(longer, drafter))]
