"""How well a description fits each object of one scene, taken literally."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from torch import Tensor

from refdialog.semantics import scales
from refdialog.semantics.description import Description, Extreme
from refdialog.semantics.kinds import UNKNOWN_KIND, kind_fits, naming_odds
from refdialog.semantics.scales import UNKNOWN_FIT, Floats
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.world.errors import RefdialogError
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene, checked

_ABSENT_ODDS = 0.05  # that the partner means something unseen, against any one object
_COLOR_BY_CHANCE = 0.1
_LEAST_ABSENT = 0.002  # however long the description, a poor fit is not acted on
_WRONG_PLACE = 1e-3
_NEARBY = 0.3  # metres between centres, beyond which nothing is "next to" anything


def absent_weight(description: Description) -> float:
    """The weight of "none of these": an unseen thing would have to fit the words by chance."""
    chance = min(
        (UNKNOWN_KIND if description.kind else 1) * (_COLOR_BY_CHANCE if description.colors else 1),
        UNKNOWN_KIND,
    )
    return max(_ABSENT_ODDS * chance, _LEAST_ABSENT)


class SceneMeaning:
    """Keeps what depends on the scene alone. Arrays follow the order of `scene.objects`."""

    def __init__(self, scene: Scene, model: XkcdModel) -> None:
        self.scene = scene
        self._model = model
        self.has_color = np.array([thing.color is not None for thing in scene.objects], dtype=bool)

    @cached_property
    def log_phi(self) -> Tensor:
        """Log applicability, [objects that have a colour, terms]."""
        colors = [thing.color for thing in self.scene.objects if thing.color is not None]
        if not colors:
            return self._model.availability.new_empty(0, len(self._model.availability))
        return self._model.log_applicability(hsv_from_rgb(colors).to(self._model.frequencies))

    def color_row(self, object_id: str) -> int:
        """The object's row in `log_phi`."""
        thing = self.scene.object(object_id)
        if thing.color is None:
            raise RefdialogError(f"{object_id!r} has no colour, so no colour term describes it.")
        return int(self.has_color[: self.scene.objects.index(thing)].sum())

    def applicability(self, object_id: str) -> Floats:
        """φ of every term, for an object that has a colour."""
        return np.asarray(np.exp(self._log_phi_on_host[self.color_row(object_id)]))

    def members(self, ids: Collection[str]) -> Floats:
        """1 for each of these objects, and 0 for the rest."""
        wanted = set(ids)
        return np.array([thing.id in wanted for thing in self.scene.objects], dtype=float)

    def fit(self, description: Description, among: Floats | None = None) -> Floats:
        """From 0 to 1 for each object. Comparisons are made `among` the objects in doubt."""
        things = self.scene.objects
        fit = np.ones(len(things))
        if kind := description.kind:
            kinds = [thing.kind for thing in things]
            fit *= np.multiply(kind_fits(kind, kinds), naming_odds(kind, kinds))
        if description.colors:
            columns = [load_lexicon().index[term] for term in description.colors]
            color_fit = np.full(len(things), UNKNOWN_FIT)
            color_fit[self.has_color] = np.exp(self._log_phi_on_host[:, columns].mean(axis=1))
            fit *= color_fit
        if place := description.place:
            fit *= [{place: 1, None: UNKNOWN_FIT}.get(t.place, _WRONG_PLACE) for t in things]
        in_doubt = np.ones(len(things)) if among is None else among
        if description.near and things:
            fit *= self._near(description.near, fit * in_doubt)
        for extreme in description.extremes:
            fit *= scales.extreme_fit(self._standings[extreme], fit * in_doubt)
        return fit

    @cached_property
    def _log_phi_on_host(self) -> Floats:
        return self.log_phi.cpu().numpy().astype(float)

    @cached_property
    def _standings(self) -> dict[Extreme, Floats]:
        return scales.standings(self.scene)

    def _near(self, landmark: Description, fit: Floats) -> Floats:
        """Nearest to a thing that fits `landmark`, and not far from it."""
        positions = scales.column([thing.position for thing in self.scene.objects])
        landmark_fit = self.fit(landmark)
        near = np.zeros(len(fit))
        for index in np.flatnonzero(landmark_fit >= UNKNOWN_FIT * landmark_fit.max()):
            distance = np.linalg.norm(positions - positions[index], axis=1)
            distance[index] = 10 * _NEARBY  # nothing is next to itself
            nearest = scales.extreme_fit(-distance / scales.DISTANCE_STEP, fit)
            close = np.exp(np.fmin(1 - distance / _NEARBY, 0) * 3)
            near = np.maximum(near, landmark_fit[index] * nearest * close)
        return near


class MeaningCache:
    """The meaning of the latest scene, which seldom changes between utterances."""

    def __init__(self, model: XkcdModel) -> None:
        self._model = model
        self._latest = SceneMeaning(Scene(), model)

    def __call__(self, scene: Scene) -> SceneMeaning:
        if self._latest.scene != checked(scene):
            self._latest = SceneMeaning(scene, self._model)
        return self._latest
