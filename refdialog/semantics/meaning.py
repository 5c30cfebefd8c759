"""How well a description fits each object of one scene, taken literally."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from refdialog.semantics import scales
from refdialog.semantics.description import Description, Extreme, Landmark
from refdialog.semantics.kinds import UNKNOWN_KIND, kind_fits, naming_odds
from refdialog.semantics.memo import remembered
from refdialog.semantics.relations import Geometry, Marks
from refdialog.semantics.scales import UNKNOWN_FIT, Floats
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.world.errors import RefdialogError
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene, Vec3

_ABSENT_ODDS = 0.05  # that the partner means something unseen, against any one object
_COLOR_BY_CHANCE = 0.1
_LEAST_ABSENT = 0.002  # however long the description, a poor fit is not acted on
WRONG_PLACE = 1e-3


def absent_weight(description: Description) -> float:
    """The weight of "none of these": an unseen thing would have to fit the words by chance."""
    chance = min(
        (UNKNOWN_KIND if description.kind else 1) * (_COLOR_BY_CHANCE if description.colors else 1),
        UNKNOWN_KIND,
    )
    return max(_ABSENT_ODDS * chance, _LEAST_ABSENT)


class _Column:
    """Many objects share a kind or a place, so words are judged once for each distinct value."""

    def __init__(self, values: Iterable[str | None]) -> None:
        numbers: dict[str | None, int] = {}
        self.codes = np.array([numbers.setdefault(v, len(numbers)) for v in values], dtype=int)
        self.values = list(numbers)


class SceneMeaning:
    """Keeps what depends on the scene alone. Arrays follow the order of `scene.objects`."""

    def __init__(self, scene: Scene, model: XkcdModel) -> None:
        self.scene = scene
        self._model = model
        self.has_color = np.array([thing.color is not None for thing in scene.objects], dtype=bool)
        self._kinds = _Column(thing.kind for thing in scene.objects)
        self._places = _Column(thing.place for thing in scene.objects)

    def prepare(self) -> None:
        _ = self._log_phi_on_host, self.standings, self.geometry

    @cached_property
    def log_phi(self) -> Tensor:
        """Log applicability, [objects that have a colour, terms]."""
        colors = [thing.color for thing in self.scene.objects if thing.color is not None]
        if not colors:
            return self._model.availability.new_empty(0, len(self._model.availability))
        return self._model.log_applicability(hsv_from_rgb(colors).to(self._model.frequencies))

    def index(self, object_id: str) -> int:
        return self._rows[self.scene.object(object_id).id]

    def indices(self, landmark: Landmark) -> Marks:
        return tuple(map(self.index, landmark.ids))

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
        members = np.zeros(len(self._rows))
        members[[self._rows[name] for name in ids if name in self._rows]] = 1
        return members

    def ids(self, chosen: ArrayLike) -> tuple[str, ...]:
        return tuple(sorted(self.scene.objects[index].id for index in np.flatnonzero(chosen)))

    def fit(self, description: Description, among: Floats | None = None) -> Floats:
        """From 0 to 1 for each object. Comparisons are made `among` the objects in doubt."""
        fit = np.ones(len(self.has_color))
        if kind := description.kind:
            fit *= self.kind_fits(kind) * self.naming_odds(kind)
        if description.colors:
            fit *= self.color_fits(description.colors).prod(axis=0) ** (1 / len(description.colors))
        if place := description.place:
            fit *= self.place_fits([place])
        in_doubt = 1.0 if among is None else among
        if description.relation:
            marks = list(map(self.indices, description.landmarks))
            members = scales.membership(fit * in_doubt)
            fit *= self.geometry.fit(description.relation, marks, members)
        for extreme in description.extremes:
            members = scales.membership(fit * in_doubt)
            fit *= scales.rank_fit(self.standings[extreme][None], members, description.rank)[0, -1]
        return fit

    def kind_fits(self, noun: str) -> Floats:
        return np.array(kind_fits(noun, self._kinds.values))[self._kinds.codes]

    def naming_odds(self, noun: str) -> Floats:
        return np.array(naming_odds(noun, self._kinds.values))[self._kinds.codes]

    def is_at(self, place: str | None) -> NDArray[np.bool_]:
        return np.array([at == place for at in self._places.values], dtype=bool)[self._places.codes]

    def place_fits(self, places: Collection[str], negated: bool = False) -> Floats:
        fits = [
            UNKNOWN_FIT if place is None else 1 if (place in places) != negated else WRONG_PLACE
            for place in self._places.values
        ]
        return np.array(fits)[self._places.codes]

    def nearest(
        self, point: Vec3, place: str | None, but_not: Collection[str | None]
    ) -> Iterator[tuple[float, str]]:
        """The distance and id of each object at this place, the nearest first."""
        distances = np.linalg.norm(self.geometry.positions - point, axis=1).round(6)
        for index in distances.argsort(kind="stable"):
            thing = self.scene.objects[index]
            if thing.position and thing.place == place and thing.id not in but_not:
                yield float(distances[index]), thing.id

    def color_fits(self, terms: Sequence[str]) -> Floats:
        """φ, [terms, objects]."""
        columns = [load_lexicon().index[term] for term in terms]
        fits = np.full((len(terms), len(self.has_color)), UNKNOWN_FIT)
        fits[:, self.has_color] = np.exp(self._log_phi_on_host[:, columns].T)
        return fits

    @cached_property
    def standings(self) -> dict[Extreme, Floats]:
        return scales.standings(self.scene)

    @remembered
    def standings_on(self, extremes: tuple[Extreme, ...]) -> Floats:
        return np.stack([self.standings[extreme] for extreme in extremes])

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry(self.scene)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.scene.by_id)}

    @cached_property
    def _log_phi_on_host(self) -> Floats:
        return self.log_phi.cpu().numpy().astype(float)
