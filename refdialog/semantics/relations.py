"""How objects lie to landmarks, from the partner's point of view."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from refdialog.semantics import scales
from refdialog.semantics.description import Relation
from refdialog.semantics.memo import remembered
from refdialog.semantics.scales import Floats, column, logistic
from refdialog.world.scene import Scene

_BEARINGS = {
    Relation.LEFT_OF: (1, 0),
    Relation.RIGHT_OF: (-1, 0),
    Relation.IN_FRONT_OF: (0, -1),
    Relation.BEHIND: (0, 1),
}
OF_ONE_LANDMARK = (Relation.NEXT_TO, Relation.CLOSEST_TO, *_BEARINGS, Relation.ON, Relation.UNDER)

_USUAL_WIDTH = 0.1  # metres
_BESIDE = 0.15  # the widest gap between things that are next to each other
_IN_REACH = 0.6
_GAP_STEP = 0.015
_STRAIN_STEP = 0.11  # in the logarithm: a rival half as far again is out of the question
_SAME_VIEW = 0.7  # the cosine between two lines of sight that agree on "left"
_ASIDE = -0.2  # the cosine, at a thing, of the angle between two that it is not between
_TINY = 1e-6
_FALSE = 1e6  # the strain of a relation that does not hold at all

Marks = tuple[int, ...]  # the objects that a landmark could mean


class Geometry:
    def __init__(self, scene: Scene) -> None:
        self.positions = column([thing.position for thing in scene.objects])
        sizes = np.nan_to_num(column([thing.size for thing in scene.objects]), nan=_USUAL_WIDTH)
        self._radii = sizes[:, :2].mean(axis=1) / 2
        self._heights = sizes[:, 2]
        axes = scales.view_axes(scene.partner_position, self.positions)
        self._bearings = axes @ np.array(list(_BEARINGS.values())).T
        robots = scales.view_axes(scene.robot, self.positions)
        self.is_view_shared = bool(robots[:, 1] @ axes[:, 1] > _SAME_VIEW)

    @remembered
    def to_landmark(self, marks: Marks) -> tuple[Floats, Floats]:
        """For each of `OF_ONE_LANDMARK`, how true it is of each object, and how each stands."""
        rows = list(marks)
        offset = self.positions[:, None] - self.positions[rows]
        distance = np.linalg.norm(offset, axis=-1) + _TINY
        radii, heights = self._radii[:, None], self._heights[:, None]
        gap = distance - radii - self._radii[rows]
        cosines = np.moveaxis(offset[..., :2] @ self._bearings, -1, 0) / distance
        overlaps = np.hypot(offset[..., 0], offset[..., 1]) < np.maximum(radii, self._radii[rows])
        touches = np.abs(offset[..., 2]) < (heights + self._heights[rows]) / 2 + _GAP_STEP
        rise = offset[..., 2] + (self._heights[rows] - heights) / 2  # of one base over the other
        stacked = overlaps & touches & np.stack([rise > _GAP_STEP, rise < -_GAP_STEP])
        in_reach = logistic((_IN_REACH - gap) / _GAP_STEP)
        beside = logistic((_BESIDE - gap) / _GAP_STEP) * ~stacked.any(axis=0)
        truth = np.stack(
            [beside, in_reach, *(logistic(20 * (cosines - 0.75)) * in_reach), *stacked]
        )
        off_line = distance / np.maximum(cosines, 0.05) ** 2
        strain = np.stack([distance, distance**2, *off_line, *np.where(stacked, 1, _FALSE)])
        itself = np.arange(len(offset))[:, None] == rows
        return _at_best(truth * ~itself, np.where(itself, _FALSE, strain))

    @remembered
    def between(self, firsts: Marks, seconds: Marks) -> tuple[Floats, Floats]:
        """How truly each object lies between one of these and one of those, and how each stands."""
        ends = self.positions[np.array(list(product(firsts, seconds))).T]
        to_first, to_second = np.linalg.norm(self.positions[:, None] - ends[:, None], axis=-1)
        span = np.linalg.norm(ends[0] - ends[1], axis=-1)
        cosine = (to_first**2 + to_second**2 - span**2) / (2 * to_first * to_second + _TINY)
        strain = 3 * (to_first + to_second) - 2 * span + _TINY
        is_not = (to_first * to_second == 0) | (cosine > _ASIDE)
        return _at_best(logistic(-15 * (cosine + 0.6)) * ~is_not, np.where(is_not, _FALSE, strain))

    def middle_fit(self, members: Floats) -> Floats:
        """Of exactly three, the one between the other two."""
        three, fit = np.flatnonzero(members > 0.5).tolist(), np.zeros(len(members))
        if len(three) == 3:
            for index in three:
                fit[index] = self.between(*((k,) for k in three if k != index))[0][index]
            fit = np.nan_to_num(fit) * np.maximum(members, 1 - members).prod()
            fit[three] += (1 - fit.sum()) / 3
        return fit

    def fit(self, relation: Relation, marks: Sequence[Marks], members: Floats) -> Floats:
        """The chance that each object has the relation, and has it best."""
        if relation is Relation.MIDDLE:
            return self.middle_fit(members)
        if relation is Relation.BETWEEN:
            truth, standing = self.between(marks[0], marks[-1])
        else:
            truth, standing = (t[OF_ONE_LANDMARK.index(relation)] for t in self.to_landmark(*marks))
        return np.nan_to_num(truth, nan=1) * scales.rank_fit(standing[None, None], members)[0, 0]


def _at_best(truth: Floats, strain: Floats) -> tuple[Floats, Floats]:
    """Over the last dimension, which holds the things that a landmark could mean."""
    return np.fmax.reduce(truth, axis=-1), -np.log(np.fmin.reduce(strain, axis=-1)) / _STRAIN_STEP
