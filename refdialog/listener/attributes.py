"""How well words about kind and colour fit each object."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray

from refdialog.listener.models import Models
from refdialog.listener.places import NAMES
from refdialog.semantics.color_phrases import color_features, ease_of_naming, phi_powers
from refdialog.semantics.kind_usage import usage_columns, usage_features
from refdialog.semantics.kinds import is_special_sort
from refdialog.semantics.meaning import SceneMeaning
from refdialog.semantics.phrase import Role, Word, has_content, noun_of
from refdialog.semantics.scales import UNKNOWN_FIT, Floats
from refdialog.semantics.words import PUNCTUATION
from refdialog.semantics.xkcd_model import hsv_from_rgb
from refdialog.world.lexicon import load_lexicon

# Chosen on the dev rounds. A higher midpoint flags more absent targets, but then so many present
# ones that the probabilities are no longer calibrated.
_TRUTH_MIDPOINT = 0.6
_TRUTH_SHARPNESS = 2.5
_ORDINARY = frozenset({"ordinary", "regular", "normal"})
_SPECIAL = 0.01  # how well "the ordinary knife" fits a butter knife
_JUST_TELLING = 12.0  # the ΔE over which a colour word goes from doubtful to sure
_STRAY_WORD = 0.1  # the power to which a guess at its colour is trusted


@dataclass(frozen=True)
class Fit:
    truth: Floats  # from 0 to 1: whether the words hold of each object at all
    weight: Floats  # in proportion to the chance that a speaker would use them of it
    naming: Floats  # the part of that which does not ask what fits best
    has_color: bool = False
    unmatched: bool = False  # its noun names nothing in the scene
    has_content: bool = True  # false for "the one"


@dataclass(frozen=True)
class _Swatches:
    """A row for each main colour of each object."""

    owners: NDArray[np.int_]
    prominence: Floats  # its share, against the object's largest
    uncertainty: Floats
    seen: torch.Tensor
    powers: torch.Tensor


class Attributes:
    def __init__(self, meaning: SceneMeaning, models: Models) -> None:
        self._meaning = meaning
        self._models = models
        self._kinds = [thing.kind for thing in meaning.scene.objects]
        self._has_kind = np.array(list(map(bool, self._kinds)), dtype=bool)

    def prepare(self) -> None:
        _ = self._swatches if self._meaning.has_color.any() else self._usage_columns

    def names_a_kind(self, words: Sequence[Word]) -> bool:
        return bool(self._kind_fit(words)[1])

    def fit(self, words: Sequence[Word], among: Floats) -> Fit:
        """`among` says how far each object is in doubt, for comparisons such as "darker"."""
        is_ordinary = any(word.text in _ORDINARY for word in words)
        words = [word for word in words if word.text not in _ORDINARY]
        kind, matched = self._kind_fit(words)
        if is_ordinary and noun_of(words) in self._kinds:
            kind = kind * [
                _SPECIAL if is_special_sort(k, noun_of(words)) else 1 for k in self._kinds
            ]
        # A noun that names no kind may be a colour: "the mud one".
        looks = [
            Word("one", Role.DESCRIPTION) if matched and word.role is Role.KIND else word
            for index, word in enumerate(words)
            if word.text not in PUNCTUATION
            and not (matched and index and words[index - 1].role is word.role is Role.KIND)
        ]
        naming = self._meaning.naming_odds(noun_of(words)) if matched else np.ones(len(kind))
        truth, weight = kind, kind * naming
        if has_color := has_content(looks):
            color_truth, color_weight = self._color([word.text for word in looks], weight * among)
            if matched and not any(map(_may_be_color, looks)):  # "the damn mug"
                color_truth, color_weight = color_truth**_STRAY_WORD, color_weight**_STRAY_WORD
            truth, weight = truth * color_truth, weight * color_weight
        unmatched = not matched and all(self._kinds) and any(w.role is Role.KIND for w in words)
        return Fit(truth, weight, naming, has_color, unmatched, has_content(words))

    def _kind_fit(self, words: Sequence[Word]) -> tuple[Floats, bool]:
        if not (noun := noun_of(words)):
            return np.ones(len(self._kinds)), False
        fits = self._meaning.kind_fits(noun)
        return fits, bool((fits[self._has_kind] >= NAMES).any())

    def by_usage(self, words: Sequence[Word], weight: Floats) -> Floats:
        """Where no colour is seen, words about looks are evidence of the kind.

        This shares out afresh the weight of the kinds that the model knows, and leaves the rest.
        """
        if self._meaning.has_color.any() or not noun_of(words):
            return weight
        columns = self._usage_columns
        if not weight[known := columns >= 0].sum():
            return weight
        features = torch.tensor([usage_features([word.text for word in words])])
        odds = self._models.usage(features.to(self._models.xkcd.frequencies.device))[0].exp()
        shared = weight * odds.cpu().numpy()[columns]
        return np.where(known, shared * weight[known].sum() / shared[known].sum(), weight)

    @cached_property
    def _usage_columns(self) -> NDArray[np.int_]:
        return np.array(usage_columns(self._kinds))

    def _color(self, words: list[str], among: Floats) -> tuple[Floats, Floats]:
        known = self._meaning.has_color
        truth, weight = np.full(len(known), UNKNOWN_FIT), np.full(len(known), UNKNOWN_FIT)
        if not known.any():
            return truth, weight
        swatches = self._swatches
        in_doubt = np.log(np.maximum(among[swatches.owners], 1e-30) * swatches.prominence)
        log_among = torch.from_numpy(in_doubt - in_doubt.max()).to(swatches.seen)
        ease = ease_of_naming(swatches.powers, self._models.xkcd.log_availability(), log_among)
        reader = self._models.colors
        fit = reader.apply_to(
            reader.read([words]), swatches.seen[None], ease[None], log_among[None]
        )
        logits, scores = fit.on_host()[:, 0]
        best = (scores + in_doubt).argmax()
        logits = _TRUTH_SHARPNESS * (logits - _TRUTH_MIDPOINT)
        # Doubt must not make a poor fit good enough to act on.
        logits = np.minimum(logits, logits * _trust(swatches.uncertainty))
        truths = np.exp(-np.logaddexp(0, -logits)) * swatches.prominence
        trust = _trust(np.hypot(swatches.uncertainty, swatches.uncertainty[best]))
        # The best fit among those in doubt weighs as much as it is true, against an unseen colour.
        weights = np.exp((scores - scores[best]) * trust) * truths[best]
        weights *= swatches.prominence / swatches.prominence[best]
        for values, by_swatch in ((truth, truths), (weight, weights)):
            values[known] = 0
            np.maximum.at(values, swatches.owners, by_swatch)
        return truth, weight

    @cached_property
    def _swatches(self) -> _Swatches:
        rows = [
            (
                index,
                color,
                share / thing.colors[0].share if thing.colors else 1,
                thing.color_uncertainty,
            )
            for index, thing in enumerate(self._meaning.scene.objects)
            if thing.color
            for color, share in thing.colors or [(thing.color, 1.0)]
        ]
        owners, colors, prominence, uncertainty = map(np.array, zip(*rows, strict=True))
        xkcd = self._models.xkcd
        log_phi = self._meaning.log_phi
        if len(rows) > len(log_phi):
            log_phi = xkcd.log_applicability(hsv_from_rgb(colors).to(xkcd.frequencies))
        seen = self._models.colors.see(color_features(torch.from_numpy(colors), xkcd))
        return _Swatches(owners, prominence, uncertainty, seen, phi_powers(log_phi))


def _trust(uncertainty: Floats) -> Floats:
    """How far log odds shrink when averaged over a normal error in the colour (the probit rule)."""
    return 1 / np.sqrt(1 + (uncertainty / _JUST_TELLING) ** 2)


def _may_be_color(word: Word) -> bool:
    """Whether it is, or is made from, a word of some colour's name: "reddish", "bluer"."""
    known, text = load_lexicon().words, word.text
    stems = (text[:end] + ending for end in range(3, len(text) + 1) for ending in ("", "e"))
    return has_content([word]) and any(stem in known for stem in stems)
