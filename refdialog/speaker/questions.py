"""Putting the policy's questions into words."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from refdialog.posg.answers import Options
from refdialog.posg.referents import ReferentBelief
from refdialog.speaker import english
from refdialog.speaker.describer import Describer
from refdialog.speaker.groups import Splitter
from refdialog.world.color import to_lab

_TOLD_APART = 0.6
_REAL_RIVAL = 0.02  # of the probability of the object asked about
_OPPONENTS = (("lighter", "darker"), ("redder", "greener"), ("yellower", "bluer"))  # CIELAB's axes
_NOTICEABLE = 3.0  # ΔE
_MOST_OF_IT = 0.6


class Questions:
    def __init__(self, belief: ReferentBelief, describer: Describer) -> None:
        self._belief = belief
        self._describer = describer

    @cached_property
    def about_groups(self) -> dict[Options, str]:
        return Splitter(self._belief, self._describer.meaning).questions()

    def text(self, options: Options) -> str | None:
        """None if no words would tell the partner which objects are being asked about."""
        if not options:
            return "Which one do you mean?"
        if any(len(option) > 1 for option in options):
            return self.about_groups[options]
        names = [name for option in options for name in option]
        p = self._belief.probabilities
        least = _REAL_RIVAL * max(map(p.__getitem__, names))
        among = {*names, *(name for name in p if p[name] > least)}
        # With no rival, the doubt is whether the words fit at all, so say more than they did.
        alone = len(among) == 1
        phrases = [self._describer.describe(n, None if alone else among, alone) for n in names]
        texts = [phrase.text for phrase in phrases]
        if len(set(texts)) < len(texts) or min(phrase.success for phrase in phrases) < _TOLD_APART:
            texts = self._fine_contrast(names)
        return english.sentence(english.listed(texts, "or"), "?") if texts else None

    def _fine_contrast(self, names: Sequence[str]) -> list[str]:
        """A last resort for two colours that no name tells apart: how they differ most."""
        p, things = self._belief.probabilities, self._describer.scene.by_id
        colors = [color for name in names if (color := things[name].color)]
        if len(colors) != 2 or len(names) != 2 or set(names) != set(self._belief.ranked()[:2]):
            return []
        difference = np.subtract(*to_lab(colors))
        if np.linalg.norm(difference) < _NOTICEABLE or sum(map(p.__getitem__, names)) < _MOST_OF_IT:
            return []
        axis = np.abs(difference).argmax()
        words = _OPPONENTS[axis][:: 1 if difference[axis] > 0 else -1]
        return [f"the slightly {word} one" for word in words]
