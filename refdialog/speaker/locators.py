"""The true things that could be said of an object's size and position among others like it."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from refdialog.semantics import relations, scales
from refdialog.semantics.description import SIDES, SIZES, Description, Extreme, Landmark, Relation
from refdialog.semantics.meaning import SceneMeaning
from refdialog.semantics.scales import Floats
from refdialog.speaker import english

_TRUE_ENOUGH = 0.5
_MARKED_LEAD = 7.0  # steps: about a quarter bigger
_MISCOUNT = 0.015  # the chance of losing count, for each place after the first
_OBLIQUE_SLIP = 0.04  # that of mistaking a direction, or what lies between what
_SLIPS: dict[Relation | None, float] = {
    Relation.NEXT_TO: 0.005,
    Relation.CLOSEST_TO: 0.01,
    Relation.ON: 0,
    Relation.UNDER: 0,
}
_LOOSE_TALK = 10.0
_COSTS: dict[Extreme | Relation | None, float] = {
    Extreme.TALL: 0.5,
    Extreme.SHORT: 0.5,
    Extreme.HIGH: 5.0,
    Extreme.LOW: 5.0,
    Extreme.NEAR_PARTNER: 0.2,
    Extreme.NEAR_ROBOT: 0.6,
    Extreme.FAR_FROM_PARTNER: 0.8,
    Relation.CLOSEST_TO: 0.8,
}
_COUNTING_COSTS = {  # for each place after the first
    Extreme.PARTNERS_LEFT: 1.0,
    Extreme.PARTNERS_RIGHT: 1.0,
    Extreme.BIG: 1.0,
    Extreme.SMALL: 1.5,
    Extreme.NEAR_PARTNER: 1.8,
    Extreme.NEAR_ROBOT: 1.8,
}
_EXTREMES = SIZES + SIDES


class Locator(NamedTuple):
    description: Description  # with nothing but the comparison or relation in it
    cost: float
    fit: Floats


class Related(NamedTuple):
    description: Description
    truth: Floats  # of the relation, for each object
    standing: Floats


def by_comparison(meaning: SceneMeaning, target: int, members: Floats) -> Iterator[Locator]:
    count = int((members > 0.5).sum())
    if count < 2:
        return
    standings = meaning.standings_on(_EXTREMES)
    fits = scales.rank_fit(standings, members, min(len(english.ORDINALS), (count + 1) // 2 + 1))
    is_known = ~np.isnan(standings[:, 0, target])
    for scale, place in np.argwhere(
        (fits[..., target] > _TRUE_ENOUGH) & is_known[:, None]
    ).tolist():
        extreme, fit = _EXTREMES[scale], fits[scale, place]
        if place and (extreme not in _COUNTING_COSTS or place + 1 >= count):
            continue
        marked = extreme in SIZES and _stands_apart(standings[scale], target, members)
        marked &= not place or (extreme is Extreme.BIG and count == 3)
        words = Description(extremes=(extreme,), rank=place + 1, of_many=count > 2, marked=marked)
        cost = _COSTS.get(extreme, 0) + place * _COUNTING_COSTS.get(extreme, 0)
        yield Locator(words, cost, _with_slips(fit, _MISCOUNT * place, members))
    if (fit := meaning.geometry.middle_fit(members))[target] > _TRUE_ENOUGH:
        yield Locator(Description(relation=Relation.MIDDLE), 0, fit)


def by_landmarks(options: Sequence[Related], target: int, members: Floats) -> Iterator[Locator]:
    if not options:
        return
    # A listener settles for the best of poor fits, so a rival counts even where it is not true.
    standings = np.array([option.standing for option in options])[:, None]
    for (words, truth, _), fit in zip(
        options, scales.rank_fit(standings, members)[:, 0], strict=True
    ):
        if fit[target] > _TRUE_ENOUGH:
            # A landmark that is one of several, or takes many words, is more easily mistaken.
            demands = sum(bool(mark.plural) + mark.is_wordy for mark in words.landmarks)
            slip = _SLIPS.get(words.relation, _OBLIQUE_SLIP) * (1 + 2 * demands)
            cost = _COSTS.get(words.relation, 0) + demands - _LOOSE_TALK * math.log(truth[target])
            yield Locator(words, cost, _with_slips(fit, slip, members))


def true_relations(
    meaning: SceneMeaning, target: int, landmarks: Sequence[Landmark]
) -> list[Related]:
    geometry = meaning.geometry
    found: list[tuple[Relation, tuple[Landmark, ...], Floats, Floats]] = []
    apart = [mark for mark in landmarks if target not in meaning.indices(mark)]
    for mark in apart:
        truths, standings = geometry.to_landmark(meaning.indices(mark))
        tables = zip(relations.OF_ONE_LANDMARK, truths, standings, strict=True)
        found += [(relation, (mark,), truth, standing) for relation, truth, standing in tables]
    for ends in [*combinations(apart, 2), *((mark,) for mark in landmarks if mark.plural)]:
        truth, standing = geometry.between(meaning.indices(ends[0]), meaning.indices(ends[-1]))
        found.append((Relation.BETWEEN, ends, truth, standing))
    return [
        Related(Description(relation=relation, landmarks=marks), truth, standing)
        for relation, marks, truth, standing in found
        if truth[target] > _TRUE_ENOUGH
    ]


def _with_slips(fit: Floats, slip: float, members: Floats) -> Floats:
    """A listener who slips picks any of the things compared."""
    return fit + slip * members / members.sum()


def _stands_apart(standing: Floats, target: int, members: Floats) -> bool:
    rivals = (members > 0.5) & (np.arange(len(members)) != target)
    return bool((abs(standing[:, [target]] - standing[:, rivals]) > _MARKED_LEAD).all())
