"""The true things that could be said of an object's colour, and how each would be understood."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from refdialog import weights
from refdialog.semantics import scales
from refdialog.semantics.color_phrases import ColorReader, color_features, ease_of_naming
from refdialog.semantics.description import SHADES, Description
from refdialog.semantics.meaning import SceneMeaning
from refdialog.semantics.scales import UNKNOWN_FIT, Floats
from refdialog.semantics.words import tokenize
from refdialog.speaker import english, vocabulary
from refdialog.speaker.models import SpeakerModels
from refdialog.world.color import chroma
from refdialog.world.lexicon import BASIC_TERMS, load_lexicon

_TERMS_TRIED = 8
_TRUE_ENOUGH = 0.25  # against the term that fits best
_SURELY_EXTREME = 0.9
_COMPARISON_COST = 2.0
_ECHO_COST = -1.0  # of a term that the partner has used, against the strategy's favourite
_IN_PLAY = 1e-3  # how far an object must be in doubt, against the target, for its colour to matter
_MOST_IN_PLAY = 40
_RIVAL = 0.1
_COLORLESS = 3.0
_TWIN = 6.0  # in sRGB


class Look(NamedTuple):
    description: Description  # with nothing but colour in it
    cost: float
    weight: Floats  # for each object, in proportion to the chance of being taken for it
    truth: Floats


class Looks:
    """`history` holds the colour terms that the partner has used."""

    def __init__(
        self, meaning: SceneMeaning, models: SpeakerModels, strategy: str, history: Sequence[str]
    ) -> None:
        self._meaning, self._models = meaning, models
        self._strategy, self._history = strategy, history

    def of(self, object_id: str, in_doubt: Floats) -> list[Look]:
        meaning, target = self._meaning, self._meaning.index(object_id)
        if not meaning.has_color[target]:
            return []
        in_play = self._in_play(target, in_doubt)
        rows = (np.cumsum(meaning.has_color) - 1)[in_play].tolist()
        costs = self._terms(object_id, rows, in_doubt[in_play] / in_doubt[target])
        options = [Description(colors=(term,)) for term in costs]
        truths = list(meaning.color_fits(list(costs)))
        option_costs = list(costs.values())
        # "The darker one", and "the darker blue one" with the readiest basic term.
        basic = [k for k, term in enumerate(costs) if term in BASIC_TERMS][:1]
        bases: list[tuple[tuple[str, ...], Floats, float]] = [((), np.ones(len(in_doubt)), 0.0)]
        bases += [(options[k].colors, truths[k], option_costs[k]) for k in basic]
        for colors, truth, cost in bases:
            members = scales.membership(truth * in_doubt)
            count = int((members > 0.5).sum())
            fits = scales.rank_fit(self._shades, members)[:, 0]
            for shade, fit in zip(SHADES, fits, strict=True):
                if count > 1 and fit[target] >= _SURELY_EXTREME:
                    options.append(Description(None, colors, (shade,), of_many=count > 2))
                    truths.append(fit)
                    option_costs.append(cost + _COMPARISON_COST)
        if not options:
            return []
        understood = np.where(meaning.has_color, np.array(truths), UNKNOWN_FIT)
        understood[:, in_play] = self._understood(options, rows, in_doubt[in_play])
        return list(map(Look, options, option_costs, understood, truths))

    def _in_play(self, target: int, in_doubt: Floats) -> list[int]:
        """The target, then the rivals whose colours are nearest to its own."""
        rivals = self._meaning.has_color & (in_doubt >= _IN_PLAY * in_doubt[target])
        found = np.flatnonzero(rivals & (np.arange(len(rivals)) != target))
        distance = np.linalg.norm(self._rgb[found] - self._rgb[target], axis=1)
        return [target, *found[np.argsort(distance)[:_MOST_IN_PLAY]].tolist()]

    def _terms(self, object_id: str, rows: list[int], doubt: Floats) -> dict[str, float]:
        """The costs of the true terms that the strategy or the partner favours, and a basic one."""
        meaning, lexicon = self._meaning, load_lexicon()
        # A twin is no reason to look for a finer word.
        rgb = self._rgb[meaning.has_color][rows]
        matters = (doubt > _RIVAL) & (np.linalg.norm(rgb - rgb[0], axis=1) > _TWIN)
        rivals = [rows[0], *np.compress(matters, rows).tolist()]
        phi = meaning.log_phi[rivals].exp()
        log_p = self._models.speakers.speak(self._strategy, phi, self._history).log()
        truth = meaning.applicability(object_id) * self._speakable
        if chroma(rgb[0]) < _COLORLESS:  # the survey has few whites, and takes them for pinks
            truth = truth * vocabulary.neutral()
        allowed = np.flatnonzero(truth >= _TRUE_ENOUGH * truth.max())
        scores = log_p.cpu().numpy()
        basic = max((lexicon.index[term] for term in BASIC_TERMS), key=truth.__getitem__)
        chosen = [*allowed[np.argsort(-scores[allowed])[:_TERMS_TRIED]], basic]
        costs = {lexicon.terms[k]: float(scores[chosen[0]] - scores[k]) for k in chosen}
        costs |= dict.fromkeys(self._history, _ECHO_COST)
        # No "red red pepper".
        own_words = set(tokenize(meaning.scene.object(object_id).kind or ""))
        return {
            term: cost
            for term, cost in costs.items()
            if lexicon.index.get(term) in allowed and own_words.isdisjoint(term.split())
        }

    def _understood(self, options: list[Description], rows: list[int], doubt: Floats) -> Floats:
        """The colour reader's weights, [options, rows]. The best is as large as it is true."""
        meaning, reader = self._meaning, self._models.reader
        phrases = [english.noun_phrase(option, meaning.scene, "one") for option in options]
        queries = torch.stack([_read(reader, phrase) for phrase in phrases])
        log_among = torch.from_numpy(np.log(doubt / doubt.max())).to(queries)
        log_alpha = self._models.xkcd.log_availability()
        ease = ease_of_naming(meaning.log_phi[rows], log_alpha, log_among)
        fit = reader.apply_to(queries, self._features[rows][None], ease[None], log_among[None])
        weight = (fit.score - fit.score[:, :1]).double().exp() * fit.truth[:, :1].sigmoid()
        return weight.cpu().numpy()

    @cached_property
    def _speakable(self) -> vocabulary.Mask:
        kinds = {thing.kind for thing in self._meaning.scene.objects if thing.kind}
        return vocabulary.speakable(self._history, kinds)

    @cached_property
    def _shades(self) -> Floats:
        return np.stack([self._meaning.standings[shade] for shade in SHADES])

    @cached_property
    def _rgb(self) -> Floats:
        return scales.column([thing.color for thing in self._meaning.scene.objects])

    @cached_property
    def _features(self) -> Tensor:
        rgb = torch.from_numpy(self._rgb[self._meaning.has_color])
        return color_features(rgb, self._models.xkcd)


@weights.kept
def _read(reader: ColorReader, phrase: str) -> Tensor:
    return reader.read([tokenize(phrase)])[0]
