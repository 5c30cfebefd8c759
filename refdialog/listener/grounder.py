"""From a noun phrase to a likelihood for each object of one scene."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

import numpy as np
import torch

from refdialog.listener.attributes import Attributes, Fit
from refdialog.listener.misreading import allowing_for_misreading
from refdialog.listener.models import Models
from refdialog.listener.places import find_locations, named_places
from refdialog.semantics.layout import Layout
from refdialog.semantics.meaning import WRONG_PLACE, SceneMeaning
from refdialog.semantics.phrase import (
    FUNCTION_WORDS,
    Role,
    Skeleton,
    Word,
    chunks,
    compares,
    has_content,
    is_spatial,
    noun_of,
    skeleton,
    with_bare_noun,
)
from refdialog.semantics.scales import UNKNOWN_FIT, Floats, column
from refdialog.world.acts import Mention
from refdialog.world.scene import Place, SceneObject

# The weight of "none of these", against 1 for an object that fits. An unseen thing would have to
# fit the words by chance, which a colour makes harder.
_ABSENT, _ABSENT_WITH_COLOR = 0.01, 0.003
PARTLY_UNDERSTOOD = 0.15  # enough that the robot confirms before it acts
_ABOUT_HEIGHT = frozenset({"tall", "taller", "tallest", "short", "shorter", "shortest"})
_PLAIN_NOT = ("not", "isn't", "isnt")
_OUT_OF_DOUBT = 0.01  # such objects are compared only if the words rule out all those in doubt
_FULL_MEMBER = 0.2  # of the best fit: "the leftmost blue mug" counts every blue mug alike
_LEAST_LOG_FIT = -12.0


@dataclass(frozen=True)
class _SpatialTask:
    """The space reader's input. Its entities are the objects, then places used as landmarks."""

    phrase: Skeleton
    fits: list[Fit]  # for each chunk, over the objects
    log_fit: Floats  # [chunks, entities]
    places: list[Place]


class Grounder:
    def __init__(self, meaning: SceneMeaning, models: Models) -> None:
        self.meaning = meaning
        self.scene = scene = meaning.scene
        self._models = models
        self._attributes = Attributes(meaning, models)
        self._kinds = {thing.kind.lower() for thing in scene.objects if thing.kind}
        self._has_geometry = any(t.position or t.size for t in scene.objects)
        self.is_colors_alone = not (
            self._has_geometry or any(t.kind or t.place for t in scene.objects)
        )

    def prepare(self) -> None:
        self._attributes.prepare()
        if self._has_geometry:
            self._layout.prepare()

    def ground(
        self, phrase: Sequence[Word], in_doubt: Floats | None = None, literal: bool = False
    ) -> Mention:
        """`literal` asks what the words are true of, and not which they fit best."""
        words, ids = " ".join(word.text for word in phrase), list(self.scene.by_id)
        if not ids:
            return self._parts_of(Mention(words, {}, _ABSENT), phrase)
        among = np.ones(len(ids)) if in_doubt is None else np.maximum(in_doubt, _OUT_OF_DOUBT)
        if self.is_colors_alone and not literal:  # "the middle one" can only be about shades
            phrase = [w if w.role is Role.KIND else Word(w.text, Role.DESCRIPTION) for w in phrase]
        if self._kinds:
            phrase = with_bare_noun(phrase, self._kinds)
        spoken = phrase
        phrase, at_place, understood = self._take_out_places(phrase)
        phrase, allowed = self._take_out_exclusions(phrase, among * at_place, literal)
        required = at_place * allowed
        if is_spatial(phrase):
            fit, located = self._by_space(phrase, among * required, literal)
            # The space reader counts from an end, and has not learned "second to last".
            understood &= located and all(word.text != "last" for word in phrase)
        else:
            described = [word for word in phrase if word.role is not Role.OTHER]
            fit = self._attributes.fit(described, among * required)
        weight = fit.truth * fit.naming if literal else fit.weight
        weight = self._attributes.by_usage(spoken, weight)
        weight = weight * required
        chosen = weight * among / max((weight * among).sum(), 1e-300)
        presence = chosen @ (fit.truth * required)
        likelihoods = presence * np.minimum(weight / max(weight[chosen.argmax()], 1e-300), 1)
        absent = _ABSENT_WITH_COLOR if fit.has_color else _ABSENT
        likelihood_of = dict(zip(ids, likelihoods.tolist(), strict=True))
        mention = self._parts_of(Mention(words, likelihood_of, absent), spoken)
        return mention if understood else mention.doubted(PARTLY_UNDERSTOOD)

    def _parts_of(self, mention: Mention, phrase: Sequence[Word]) -> Mention:
        """With the parts of the phrase that the tracker remembers."""
        locations = find_locations(phrase, self.scene)
        taken = {index for location in locations for index in location.span}
        rest = [word for index, word in enumerate(phrase) if index not in taken]
        places = [place for at in locations if not at.negated for place in at.places]
        before_landmarks = list(takewhile(lambda w: w.role is not Role.LOCATIVE, rest))
        spans = (before_landmarks[span.start : span.stop] for span in chunks(before_landmarks))
        described = [w.text for w in rest if w.role is Role.DESCRIPTION or w.text.endswith("'s")]
        return replace(
            mention,
            noun=next(filter(None, map(noun_of, spans)), ""),
            looks=" ".join(text for text in described if text not in FUNCTION_WORDS),
            place=places[0] if len(places) == 1 else None,
            relative=is_spatial(rest)
            or any(map(compares, rest))
            or (bool(locations) and len(places) != 1 and bool(self.scene.places)),
        )

    def _spatial_task(self, phrase: Sequence[Word], among: Floats) -> _SpatialTask:
        spans = [phrase[span.start : span.stop] for span in chunks(phrase)]
        # A "not" that has no colour after it is about space: "not the big one".
        fits = [self._attributes.fit(words if has_content(words) else [], among) for words in spans]
        marks = [self._as_places(words) for words in spans]
        places = list(dict.fromkeys(place for named in marks for place in named))
        log_fit = np.full((len(spans), len(among) + len(places)), _LEAST_LOG_FIT)
        for row, fit, named in zip(log_fit, fits, marks, strict=True):
            if named:
                row[[len(among) + places.index(place) for place in named]] = 0
            else:
                relative = fit.weight / (_FULL_MEMBER * max(fit.weight.max(), 1e-300))
                row[: len(among)] = np.log((relative**3).clip(np.exp(_LEAST_LOG_FIT), 1))
        fits = [
            replace(f, unmatched=f.unmatched and not m) for f, m in zip(fits, marks, strict=True)
        ]
        return _SpatialTask(
            skeleton(phrase, [fit.unmatched for fit in fits]), fits, log_fit, places
        )

    def _take_out_places(self, phrase: Sequence[Word]) -> tuple[list[Word], Floats, bool]:
        """The rest of the phrase, how each object fits its places, and whether all were known."""
        locations = find_locations(phrase, self.scene)
        fit = np.ones(len(self.scene.objects))
        for location in locations:
            if location.places:
                fit *= self.meaning.place_fits(location.places, location.negated)
        taken = {index for location in locations for index in location.span}
        known = not self.scene.places or all(location.places for location in locations)
        return [word for index, word in enumerate(phrase) if index not in taken], fit, known

    def _take_out_exclusions(
        self, phrase: list[Word], among: Floats, literal: bool
    ) -> tuple[list[Word], Floats]:
        """Rule out what fits "not the mug". For one object, "not blue" is the colour reader's."""
        allowed, taken = np.ones(len(among)), set()
        for span in chunks(phrase):
            first, *words = phrase[span.start : span.stop]
            if first.role is not Role.NEGATION or not has_content(words):
                continue
            if literal or first.text not in _PLAIN_NOT or self._attributes.names_a_kind(words):
                fit = self._attributes.fit(words, among)
                refused = fit.truth if literal else fit.weight
                allowed *= 1 - (1 - WRONG_PLACE) * refused / max(refused.max(), UNKNOWN_FIT)
                taken |= set(span)
                if span.start and phrase[span.start - 1].role is Role.NEGATION:  # "apart from"
                    taken.add(span.start - 1)
        return [word for index, word in enumerate(phrase) if index not in taken], allowed

    def _by_space(self, phrase: list[Word], among: Floats, literal: bool) -> tuple[Fit, bool]:
        """The fit, and whether the scene has what the words go by."""
        task, n = self._spatial_task(phrase, among), len(among)
        log_prior = np.full(task.log_fit.shape[1], 3 * _LEAST_LOG_FIT)
        log_prior[:n] = np.log(np.maximum(among, 1e-12))
        log_fit, prior = (self._tensor(values).float() for values in (task.log_fit, log_prior))
        by_height = not _ABOUT_HEIGHT.isdisjoint(word.text for word in phrase)
        is_usual = not (task.places or by_height)
        layout = self._layout if is_usual else self._layout_with(task.places, by_height)
        choice = self._models.space([task.phrase], log_fit, prior, layout)
        p = choice.log_p[0].double().exp().cpu().numpy()
        is_target, *is_mark = (choice.slots[0] > 0).T.tolist()
        targets = [fit for fit, wanted in zip(task.fits, is_target, strict=True) if wanted]
        truth = np.prod([np.ones(n), *(fit.truth for fit in targets)], axis=0) * (1 - p[-1])
        strays = [
            fit
            for fit, *roles in zip(task.fits, is_target, *is_mark, strict=True)
            if not roles[0] and (fit.unmatched or (any(roles) and fit.truth.max() < WRONG_PLACE))
        ]
        has_color = any(fit.has_color for fit in targets)
        naming = np.prod([np.ones(n), *(fit.naming for fit in targets)], axis=0)
        weight = p[:n] / among.clip(1e-12)
        if not any(fit.has_content for fit in targets):  # "the one between the greens" is no green
            for fit, *as_mark in zip(task.fits, *is_mark, strict=True):
                if any(as_mark) and fit.has_content:
                    weight = weight * (1 - (1 - _OUT_OF_DOUBT) * fit.truth)
        # For several objects, all that are about as well placed as the best will do.
        placed = np.minimum(weight / (_FULL_MEMBER * max(weight.max(), 1e-300)), 1)
        fit = Fit(truth, weight, naming * placed, has_color)
        if self._has_geometry and not literal:
            fit = allowing_for_misreading(fit, targets, task.fits, among, len(phrase))
        return fit, self._has_geometry and not strays

    def _as_places(self, words: Sequence[Word]) -> list[Place]:
        """The places that a landmark such as "the sink" names, if it names no object."""
        if self._attributes.names_a_kind(words) or all(w.role is not Role.KIND for w in words):
            return []
        named = named_places(words, self.scene)[0]
        return [place for place in self.scene.places if place.id in named and place.position]

    @cached_property
    def _layout(self) -> Layout:
        return self._layout_with([])

    def _layout_with(self, places: Sequence[Place], by_height: bool = False) -> Layout:
        entities: list[SceneObject | Place] = [*self.scene.objects, *places]
        positions = column([entity.position for entity in entities])
        sizes = column([entity.size for entity in entities])
        if by_height:  # the space reader would take a bulky thing for a tall one
            sizes = sizes[:, [2, 2, 2]]
        viewers = np.array([self.scene.robot, self.scene.partner_position])
        return Layout(*map(self._tensor, (positions, sizes, viewers)))

    def _tensor(self, values: Floats) -> torch.Tensor:
        return torch.from_numpy(values).to(self._models.xkcd.frequencies.device)[None]
