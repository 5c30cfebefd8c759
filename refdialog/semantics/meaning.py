"""How well a description fits each object of one scene, taken literally."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from torch import Tensor

from refdialog.semantics import scales
from refdialog.semantics.description import Description, Extreme, Landmark
from refdialog.semantics.kinds import UNKNOWN_KIND, kind_fits, naming_odds
from refdialog.semantics.relations import Geometry
from refdialog.semantics.scales import UNKNOWN_FIT, Floats
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.world.errors import RefdialogError
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene, Vec3, checked

_ABSENT_ODDS = 0.05  # that the partner means something unseen, against any one object
_COLOR_BY_CHANCE = 0.1
_LEAST_ABSENT = 0.002  # however long the description, a poor fit is not acted on
_WRONG_PLACE = 1e-3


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

    def index(self, object_id: str) -> int:
        return self._rows[self.scene.object(object_id).id]

    def indices(self, landmark: Landmark) -> list[int]:
        return list(map(self.index, landmark.ids))

    def color_row(self, object_id: str) -> int:
        """The object's row in `log_phi`."""
        thing = self.scene.object(object_id)
        if thing.color is None:
            raise RefdialogError(f"{object_id!r} has no colour, so no colour term describes it.")
        return int(self.has_color[: self.index(object_id)].sum())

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
            fit *= self.color_fits(description.colors).prod(axis=0) ** (1 / len(description.colors))
        if place := description.place:
            fit *= [{place: 1, None: UNKNOWN_FIT}.get(t.place, _WRONG_PLACE) for t in things]
        in_doubt = np.ones(len(things)) if among is None else among
        if description.relation:
            marks = list(map(self.indices, description.landmarks))
            members = scales.membership(fit * in_doubt)
            fit *= self.geometry.fit(description.relation, marks, members)
        for extreme in description.extremes:
            members = scales.membership(fit * in_doubt)
            fit *= scales.rank_fit(self.standings[extreme][None], members, description.rank)[0, -1]
        return fit

    def nearest(
        self, point: Vec3, place: str | None, but_not: Collection[str | None]
    ) -> list[tuple[float, str]]:
        """The distance and id of each object at this place, the nearest first."""
        distances = np.linalg.norm(self.geometry.positions - point, axis=1).round(6).tolist()
        return sorted(
            (distance, thing.id)
            for distance, thing in zip(distances, self.scene.objects, strict=True)
            if thing.position and thing.place == place and thing.id not in but_not
        )

    def color_fits(self, terms: Sequence[str]) -> Floats:
        """φ, [terms, objects]."""
        columns = [load_lexicon().index[term] for term in terms]
        fits = np.full((len(terms), len(self.has_color)), UNKNOWN_FIT)
        fits[:, self.has_color] = np.exp(self._log_phi_on_host[:, columns].T)
        return fits

    @cached_property
    def standings(self) -> dict[Extreme, Floats]:
        return scales.standings(self.scene)

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry(self.scene)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.scene.by_id)}

    @cached_property
    def _log_phi_on_host(self) -> Floats:
        return self.log_phi.cpu().numpy().astype(float)


class MeaningCache:
    """The meaning of the latest scene, which seldom changes between utterances."""

    def __init__(self, model: XkcdModel) -> None:
        self._model = model
        self._latest = SceneMeaning(Scene(), model)

    def __call__(self, scene: Scene) -> SceneMeaning:
        if self._latest.scene != checked(scene):
            self._latest = SceneMeaning(scene, self._model)
        return self._latest
