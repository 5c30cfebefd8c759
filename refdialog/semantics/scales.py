"""Gradable properties: where each object stands on a scale, and which stands at its end.

Standings are in steps: of two things one step apart, 73% of listeners see the right one ahead. They
are [readings, objects], since people read a scale in more than one way. NaN is unknown.
"""

import numpy as np
from numpy.typing import NDArray

from refdialog.semantics.description import Extreme
from refdialog.world.color import to_lab
from refdialog.world.scene import Scene, Vec3

Floats = NDArray[np.float64]

UNKNOWN_FIT = 0.3  # of any word about a colour, size, position or place that is not known

_DISTANCE_STEP = 0.01  # metres
_HEIGHT_STEP = 0.04
_LIGHTNESS_STEP = 2.0  # CIELAB
_CHROMA_STEP = 3.0
_LOG_LENGTH_STEP = 0.035
_HALF_MEMBER = 0.1  # of the best fit
_LEAST_MEMBER = 0.005
_MOST_RANKED = 10
_NOT_ITSELF = 1 - np.eye(_MOST_RANKED)
_NOWHERE = -1e9


def column(values: list[tuple[float, ...] | None]) -> Floats:
    """Triples as an [objects, 3] array, with NaN for the unknown ones."""
    return np.array([value or (np.nan,) * 3 for value in values], dtype=float).reshape(-1, 3)


def logistic(steps: Floats) -> Floats:
    return (1 + np.tanh(steps / 2)) / 2


def view_axes(viewer: Vec3, positions: Floats) -> Floats:
    """Leftward and forward on the ground, as columns, for someone who faces the objects."""
    known = positions[~np.isnan(positions[:, 0]), :2]
    x, y = known.mean(axis=0) - viewer[:2] if len(known) else (1, 0)
    heading = np.arctan2(y, x)
    return np.array([[-np.sin(heading), np.cos(heading)], [np.cos(heading), np.sin(heading)]])


def standings(scene: Scene) -> dict[Extreme, Floats]:
    """For each extreme, how far each object goes towards it."""
    rgb = column([thing.color for thing in scene.objects])
    lab = np.where(np.isnan(rgb), np.nan, to_lab(np.nan_to_num(rgb)))
    size = column([thing.size for thing in scene.objects])
    log_size = np.log(size) / _LOG_LENGTH_STEP
    position = column([thing.position for thing in scene.objects])

    def seen_from(viewer: Vec3) -> tuple[Floats, Floats]:
        """Leftward by offset and by bearing, and away by distance and by depth."""
        left, ahead = ((position[:, :2] - viewer[:2]) @ view_axes(viewer, position)).T
        distance = np.hypot(left, ahead)
        arc = np.arctan2(left, ahead) * np.fmax.reduce(distance, initial=0)
        return np.stack([left, arc]) / _DISTANCE_STEP, np.stack([distance, ahead]) / _DISTANCE_STEP

    leftward, away = seen_from(scene.partner_position)
    base = position[:, 2] - np.nan_to_num(size[:, 2]) / 2
    opposites = {
        (Extreme.LIGHT, Extreme.DARK): lab[:, 0] / _LIGHTNESS_STEP,
        (Extreme.BRIGHT, Extreme.DULL): np.hypot(lab[:, 1], lab[:, 2]) / _CHROMA_STEP,
        (Extreme.BIG, Extreme.SMALL): np.stack([log_size.mean(axis=1), log_size.max(axis=1)]),
        (Extreme.TALL, Extreme.SHORT): log_size[:, 2],
        (Extreme.HIGH, Extreme.LOW): np.stack([base, position[:, 2]]) / _HEIGHT_STEP,
        (Extreme.PARTNERS_LEFT, Extreme.PARTNERS_RIGHT): leftward,
        (Extreme.FAR_FROM_PARTNER, Extreme.NEAR_PARTNER): away,
    }
    scales = {Extreme.NEAR_ROBOT: -seen_from(scene.robot)[1]}
    for (high, low), values in opposites.items():
        scales[high] = np.broadcast_to(values, away.shape)
        scales[low] = -scales[high]
    return scales


def membership(fit: Floats) -> Floats:
    """The chance that each object is counted: "the leftmost blue mug" counts every blue mug."""
    share = (fit / np.maximum(fit.max(axis=-1, keepdims=True, initial=0), 1e-300)) ** 2
    return share * (1 + _HALF_MEMBER**2) / (share + _HALF_MEMBER**2)


def rank_fit(standing: Floats, members: Floats, ranks: int = 1) -> Floats:
    """The chance that each object is taken for the first, the second and so on.

    From [scales, readings, objects] to [scales, ranks, objects]. Each member is counted, and seen
    to be ahead, by its own chance.
    """
    rows = standing.reshape(-1, len(members))
    each_row = np.arange(len(rows))[:, None]
    (counted,) = (members >= _LEAST_MEMBER).nonzero()
    leaders = counted + 0 * each_row
    if len(counted) > _MOST_RANKED:  # NaN sorts last
        leaders = counted[(-rows[:, counted]).argpartition(_MOST_RANKED)[:, :_MOST_RANKED]]
    values = np.fmax(rows[each_row, leaders], _NOWHERE)
    present = members[leaders] * (values > _NOWHERE)
    # [rivals, rows, leaders]
    ahead = logistic(values.T[..., None] - values) * present.T[..., None]
    ahead *= _NOT_ITSELF[: len(ahead), None, : len(ahead)]
    chances = np.zeros((ranks + 1, *values.shape))
    chances[1] = present
    ranked, one_ahead = chances[1:], chances[:-1]
    for rival in ahead:
        ranked += rival * (one_ahead - ranked)
    readings = standing.shape[1]
    fit = np.zeros((len(standing), ranks, len(members)))
    for reading in (np.s_[first::readings] for first in range(readings)):
        shares = ranked[:, reading].transpose(1, 2, 0) / readings
        fit[each_row[: len(standing)], :, leaders[reading]] += shares
    if (unknown := np.isnan(standing)).any():
        fit += unknown.mean(axis=1, keepdims=True) * (UNKNOWN_FIT * members)
    return fit
