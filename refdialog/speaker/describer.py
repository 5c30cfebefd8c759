"""Choosing what to say of an object: the least that lets a literal listener find it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from refdialog.pragmatics.color_speakers import ColorSpeakers
from refdialog.semantics.description import Description, Extreme
from refdialog.semantics.meaning import SceneMeaning, absent_weight
from refdialog.semantics.scales import Floats, column
from refdialog.semantics.words import nouns
from refdialog.speaker import english
from refdialog.speaker.vocabulary import speakable
from refdialog.world.exchange import Audience
from refdialog.world.lexicon import BASIC_TERMS, load_lexicon
from refdialog.world.scene import SceneObject

UNDERSTOOD = 0.981  # a little above the default threshold for acting
_TERMS_TRIED = 5
_LANDMARKS_TRIED = 2
_RIVAL = 0.05  # how well an object fits, against the target, for the two to be compared
_WORTH_MORE_WORDS = 0.01
_TRUE_ENOUGH = 0.1
_SHADES = (Extreme.DARK, Extreme.LIGHT, Extreme.BRIGHT, Extreme.DULL)
_SIZES = (Extreme.BIG, Extreme.SMALL, Extreme.TALL, Extreme.SHORT)
_SIDES = (Extreme.PARTNERS_LEFT, Extreme.PARTNERS_RIGHT, Extreme.NEAR_PARTNER, Extreme.NEAR_ROBOT)


@dataclass(frozen=True)
class Utterance:
    """`success` is the chance that a literal listener picks out what was meant."""

    text: str
    success: float


class Describer:
    def __init__(
        self, meaning: SceneMeaning, speakers: ColorSpeakers, strategy: str, audience: Audience
    ) -> None:
        self.meaning = meaning
        self.audience = audience
        self._speakers = speakers
        self._strategy = strategy
        self.scene = meaning.scene

    def describe(
        self, object_id: str, among: Collection[str] | None = None, with_color: bool = False
    ) -> Utterance:
        """Against the whole scene, or only against the objects `among` which there is doubt."""
        thing = self.scene.object(object_id)
        if (name := self.audience.names.get(object_id)) and not with_color:
            return Utterance(name, UNDERSTOOD)
        target = self.scene.objects.index(thing)
        in_doubt = self.meaning.members(among or self.scene.by_id)
        kinds = {self.scene.by_id[name].kind for name in among or ()}
        # A kind that all the options share goes without saying: "the navy one".
        plain = Description(kind=None if len(kinds) == 1 else thing.kind)
        best, best_success = plain, -1.0
        for candidate in self._candidates(thing, plain, in_doubt, with_color):
            fit = self.meaning.fit(candidate, in_doubt) * in_doubt
            success = fit[target] / (fit.sum() + absent_weight(candidate))
            if success > best_success + _WORTH_MORE_WORDS or success >= UNDERSTOOD:
                best, best_success = candidate, float(success)
            if success >= UNDERSTOOD:
                break
        rivals = self.meaning.fit(replace(best, extremes=()), in_doubt) * in_doubt
        of_many = bool((rivals >= _RIVAL * rivals[target]).sum() > 2)
        placeholder = "one" if among else "thing"
        return Utterance(english.noun_phrase(best, self.scene, placeholder, of_many), best_success)

    def _candidates(
        self, thing: SceneObject, plain: Description, in_doubt: Floats, with_color: bool
    ) -> Iterator[Description]:
        """True descriptions, from the easiest to say and follow to the hardest."""
        if (plain.kind and not with_color) or thing.color is None:
            yield plain
        terms = self._color_terms(thing, self.meaning.fit(plain) * in_doubt)
        yield from (replace(plain, colors=(term,)) for term in terms)
        basic = [term for term in terms if term in BASIC_TERMS][:1]
        bases = [plain, *(replace(plain, colors=(term,)) for term in basic or terms[:1])]
        if thing.color:
            yield from (replace(bases[-1], extremes=(shade,)) for shade in _SHADES)
        if thing.size:
            yield from (replace(base, extremes=(size,)) for base in bases for size in _SIZES)
        if thing.place:
            bases += [replace(base, place=thing.place) for base in bases]
            yield from (base for base in bases if base.place)
        if thing.position:
            for base in bases:
                yield from (replace(base, near=mark) for mark in self._landmarks(thing))
                yield from (replace(base, extremes=(side,)) for side in _SIDES)

    def _color_terms(self, thing: SceneObject, fit: Floats) -> list[str]:
        """The strategy's favourite true terms, and the truest basic term."""
        if thing.color is None:
            return []
        meaning, row = self.meaning, self.meaning.color_row(thing.id)
        fit = fit[meaning.has_color]
        rivals = np.flatnonzero(fit >= _RIVAL * fit[row]).tolist()
        log_p = self._speakers.speak(self._strategy, meaning.log_phi[rivals])[rivals.index(row)]
        truth = meaning.applicability(thing.id) * self._sayable
        allowed = np.flatnonzero(truth >= _TRUE_ENOUGH * truth.max())
        scores = log_p.cpu().numpy()[allowed]
        lexicon = load_lexicon()
        favourites = [lexicon.terms[k] for k in allowed[np.argsort(-scores)[:_TERMS_TRIED]]]
        basic = max(BASIC_TERMS, key=lambda term: truth[lexicon.index[term]])
        return favourites if basic in favourites else [*favourites, basic]

    @cached_property
    def _sayable(self) -> NDArray[np.bool_]:
        """Beside a coffee jar, "the coffee mug" would not be heard as a colour."""
        names = {word for thing in self.scene.objects for word in nouns(thing.kind or "")}
        terms = load_lexicon().terms
        return speakable() & np.array([t in BASIC_TERMS or t not in names for t in terms])

    def _landmarks(self, thing: SceneObject) -> list[Description]:
        """The nearest things in plain view that a noun alone picks out."""
        things = self.scene.objects
        closed = {place.id for place in self.scene.places if place.closed}
        offsets = column([other.position for other in things]) - column([thing.position])
        nearest = [things[i] for i in np.argsort(np.linalg.norm(offsets, axis=1))]
        marks = [
            Description(kind=other.kind)
            for other in nearest[: _LANDMARKS_TRIED + 1]
            if other is not thing and other.kind and other.position and other.place not in closed
        ]
        return [mark for mark in marks if (self.meaning.fit(mark) >= _RIVAL).sum() == 1]
