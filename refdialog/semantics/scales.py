"""Gradable properties: where each object stands on a scale, and which stands at its end."""

import numpy as np
from numpy.typing import NDArray

from refdialog.semantics.description import Extreme
from refdialog.world.color import to_lab
from refdialog.world.scene import Scene, Vec3

Floats = NDArray[np.float64]

UNKNOWN_FIT = 0.3  # of any word about a colour, size, position or place that is not known
DISTANCE_STEP = 0.015  # metres

# A thing this far short of the extreme fits 1/e as well.
_LIGHTNESS_STEP = 2.0  # CIELAB
_CHROMA_STEP = 3.0
_LOG_LENGTH_STEP = 0.03
# Things that fit the other words at least this well, against the best, take part in a comparison.
_CONTENDER = 0.05


def column(values: list[tuple[float, ...] | None]) -> Floats:
    """Triples as an [objects, 3] array, with NaN for the unknown ones."""
    return np.array([value or (np.nan,) * 3 for value in values], dtype=float).reshape(-1, 3)


def standings(scene: Scene) -> dict[Extreme, Floats]:
    """For each extreme, how far each object goes towards it, in steps. NaN is unknown."""
    rgb = column([thing.color for thing in scene.objects])
    lab = np.where(np.isnan(rgb), np.nan, to_lab(np.nan_to_num(rgb)))
    log_size = np.log(column([thing.size for thing in scene.objects])) / _LOG_LENGTH_STEP
    position = column([thing.position for thing in scene.objects]) / DISTANCE_STEP

    def leftward(viewer: Vec3, facing: Vec3) -> Floats:
        heading = np.arctan2(facing[1] - viewer[1], facing[0] - viewer[0])
        return np.asarray(position[:, :2] @ (-np.sin(heading), np.cos(heading)))

    def nearness(viewer: Vec3) -> Floats:
        return np.asarray(-np.hypot(*(position - np.divide(viewer, DISTANCE_STEP))[:, :2].T))

    partner = scene.partner_position
    known = position[~np.isnan(position[:, 0])] * DISTANCE_STEP
    centre = known.mean(axis=0).tolist() if len(known) else scene.robot
    opposites = {
        (Extreme.LIGHT, Extreme.DARK): lab[:, 0] / _LIGHTNESS_STEP,
        (Extreme.BRIGHT, Extreme.DULL): np.hypot(lab[:, 1], lab[:, 2]) / _CHROMA_STEP,
        (Extreme.BIG, Extreme.SMALL): log_size.mean(axis=1),
        (Extreme.TALL, Extreme.SHORT): log_size[:, 2],
        (Extreme.PARTNERS_LEFT, Extreme.PARTNERS_RIGHT): leftward(partner, centre),
    }
    scales = {Extreme.NEAR_PARTNER: nearness(partner), Extreme.NEAR_ROBOT: nearness(scene.robot)}
    for (high, low), values in opposites.items():
        scales[high], scales[low] = values, -values
    return scales


def extreme_fit(standing: Floats, fit: Floats) -> Floats:
    """How nearly each object leads the scale, among those that `fit` the rest of the words."""
    contenders = standing[(fit >= _CONTENDER * fit.max(initial=0)) & ~np.isnan(standing)]
    shortfall = standing - contenders.max(initial=-np.inf)
    return np.asarray(np.nan_to_num(np.exp(np.minimum(shortfall, 0)), nan=UNKNOWN_FIT))
