"""The true things that could be said of an object's colour, and how each would be understood."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import groupby, product
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from refdialog import weights
from refdialog.semantics import scales
from refdialog.semantics.color_phrases import (
    ColorReader,
    color_features,
    ease_of_naming,
    phi_powers,
)
from refdialog.semantics.description import SHADES, Description
from refdialog.semantics.meaning import SceneMeaning
from refdialog.semantics.memo import remembered
from refdialog.semantics.scales import UNKNOWN_FIT, Floats
from refdialog.semantics.words import tokenize
from refdialog.speaker import english, vocabulary
from refdialog.speaker.models import SpeakerModels
from refdialog.world.color import chroma
from refdialog.world.lexicon import BASIC_TERMS, load_lexicon
from refdialog.world.scene import Scene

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

History = tuple[str, ...]  # the colour terms that the partner has used


class Look(NamedTuple):
    description: Description  # with nothing but colour in it
    cost: float
    weight: Floats  # for each object, in proportion to the chance of being taken for it
    truth: Floats


LooksOf = Callable[[str, Floats], list[Look]]


def look_alike(first: Scene, second: Scene) -> bool:
    """In all that `Looks` goes by, so that it can outlast a change of positions."""
    looks = attrgetter("id", "kind", "color")
    return first is second or [*map(looks, first.objects)] == [*map(looks, second.objects)]


class Looks:
    def __init__(self, meaning: SceneMeaning, models: SpeakerModels, strategy: str) -> None:
        self._meaning, self._models, self._strategy = meaning, models, strategy
        things = meaning.scene.objects
        self._rgb = scales.column([thing.color for thing in things])
        self._color_rows = np.cumsum(meaning.has_color) - 1
        self._speakable = vocabulary.speakable_in({t.kind for t in things if t.kind})

    def of(self, object_id: str, in_doubt: Floats, history: History = ()) -> list[Look]:
        return self._of(object_id, in_doubt.tobytes(), history)

    @remembered  # since a search comes back to the same object among the same rivals
    def _of(self, object_id: str, doubt_bytes: bytes, history: History) -> list[Look]:
        meaning, target = self._meaning, self._meaning.index(object_id)
        if not meaning.has_color[target]:
            return []
        in_doubt = np.frombuffer(doubt_bytes)
        in_play, distances = self._in_play(target, in_doubt)
        rows, doubt = self._color_rows[in_play], in_doubt[in_play]
        # A twin is no reason to look for a finer word.
        matters = (doubt > _RIVAL * doubt[0]) & (distances > _TWIN)
        matters[0] = True
        costs = self._terms(object_id, rows[matters], history)
        options = list(map(_by_term, costs))
        truths = list(meaning.color_fits(list(costs)))
        option_costs = list(costs.values())
        # "The darker one", and "the darker blue one" with the readiest basic term.
        basic = [k for k, term in enumerate(costs) if term in BASIC_TERMS][:1]
        bases: list[tuple[tuple[str, ...], Floats, float]] = [((), in_doubt, 0.0)]
        bases += [(options[k].colors, truths[k] * in_doubt, option_costs[k]) for k in basic]
        for colors, fit, cost in bases:
            members = scales.membership(fit)
            if (count := np.count_nonzero(members > 0.5)) < 2:
                continue
            extremes = scales.rank_fit(meaning.standings_on(SHADES), members)[:, 0]
            for shade, extreme in zip(SHADES, extremes, strict=True):
                if extreme[target] >= _SURELY_EXTREME:
                    options.append(Description(None, colors, (shade,), of_many=bool(count > 2)))
                    truths.append(extreme)
                    option_costs.append(cost + _COMPARISON_COST)
        if not options:
            return []
        understood = np.where(meaning.has_color, truths, UNKNOWN_FIT)
        understood[:, in_play] = self._understood(options, rows, doubt)
        return list(map(Look, options, option_costs, understood, truths))

    def _in_play(self, target: int, in_doubt: Floats) -> tuple[np.ndarray, Floats]:
        """The target, then the rivals whose colours are nearest to its own, and how near."""
        (found,) = (self._meaning.has_color & (in_doubt >= _IN_PLAY * in_doubt[target])).nonzero()
        distances = np.sqrt(np.square(self._rgb[found] - self._rgb[target]).sum(axis=1))
        order = np.lexsort([distances, found != target])[: 1 + _MOST_IN_PLAY]
        return found[order], distances[order]

    def _terms(self, object_id: str, rows: np.ndarray, history: History) -> dict[str, float]:
        """The costs of the true terms that the strategy or the partner favours, and a basic one."""
        meaning, lexicon = self._meaning, load_lexicon()
        p = self._models.speakers.speak(self._strategy, _at(meaning.log_phi, rows).exp(), history)
        scores = p.log().cpu().numpy()
        truth = meaning.applicability(object_id) * self._speakable(history)
        if self._is_colorless[rows[0]]:  # the survey has few whites, and takes them for pinks
            truth *= vocabulary.neutral()
        is_true = truth >= _TRUE_ENOUGH * truth.max()
        (allowed,) = is_true.nonzero()
        basic = max(map(lexicon.index.__getitem__, BASIC_TERMS), key=truth.__getitem__)
        chosen = [*allowed[(-scores[allowed]).argsort()[:_TERMS_TRIED]].tolist(), basic]
        costs = dict(zip(chosen, (scores[chosen[0]] - scores[chosen]).tolist(), strict=True))
        costs |= {lexicon.index[term]: _ECHO_COST for term in history if term in lexicon.index}
        # No "red red pepper".
        own_words = set(tokenize(meaning.scene.by_id[object_id].kind or ""))
        return {
            lexicon.terms[k]: cost
            for k, cost in costs.items()
            if is_true[k] and own_words.isdisjoint(lexicon.terms[k].split())
        }

    def _understood(
        self, options: Sequence[Description], rows: np.ndarray, doubt: Floats
    ) -> Floats:
        """The colour reader's weights, [options, rows]. The best is as large as it is true."""
        reader = self._models.reader
        phrases, all_queries = _queries(reader)
        queries = _at(all_queries, np.array([phrases[option] for option in options]))
        log_among = torch.from_numpy(np.log(doubt / doubt.max())).to(queries)
        powers = phi_powers(_at(self._meaning.log_phi, rows))
        ease = ease_of_naming(powers, self._models.log_alpha, log_among)
        fit = reader.apply_to(queries, _at(self._seen, rows)[None], ease[None], log_among[None])
        truth, score = fit.on_host()
        return np.exp(score - score[:, :1] - np.logaddexp(0, -truth[:, :1]))

    @cached_property
    def _is_colorless(self) -> vocabulary.Mask:
        return chroma(self._rgb[self._meaning.has_color]) < _COLORLESS

    @cached_property
    def _seen(self) -> Tensor:
        rgb = torch.from_numpy(self._rgb[self._meaning.has_color])
        return self._models.reader.see(color_features(rgb, self._models.xkcd))


def _at(table: Tensor, rows: np.ndarray) -> Tensor:
    return table.index_select(0, torch.from_numpy(rows).to(table.device))


@cache
def _by_term(term: str) -> Description:
    return Description(colors=(term,))


@weights.kept
def _queries(reader: ColorReader) -> tuple[dict[Description, int], Tensor]:
    """What the reader makes of each thing that could be said of a colour, and the row of each."""
    shaded = product([(), *((term,) for term in BASIC_TERMS)], SHADES, (False, True))
    options = list(map(_by_term, load_lexicon().terms))
    options += [Description(None, colors, (shade,), of_many=many) for colors, shade, many in shaded]
    words = {option: tokenize(english.noun_phrase(option, Scene(), "one")) for option in options}
    options.sort(key=lambda option: len(words[option]))
    batches = groupby(map(words.__getitem__, options), len)
    queries = torch.cat([reader.read(list(batch)) for _, batch in batches])
    return {option: row for row, option in enumerate(options)}, queries
