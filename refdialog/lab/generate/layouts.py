"""Made-up arrangements of objects, and the plain truth about what is where in them."""

from dataclasses import dataclass
from random import Random

import numpy as np

from refdialog.semantics.scales import Floats

MOST_OBJECTS = 16

_SIDEWAYS = {"left": 1, "right": -1}
_LENGTHWAYS = {"far": 1, "near": -1}
_CLEAR_LEAD = 0.02  # metres
_CLEAR_RATIO = 0.08  # in log size


@dataclass
class Arrangement:
    positions: Floats
    sizes: Floats
    viewers: Floats  # the robot, then the partner
    classes: list[int]  # objects of one class are alike in kind and colour
    flat: bool
    depth_bias: float

    @classmethod
    def sample(cls, rng: Random, stacked: bool) -> "Arrangement":
        numbers = np.random.default_rng(rng.getrandbits(32))
        n = rng.choice([2, 3, 3, 4, 5, 6, 7, 8, 10, 12, 15, 15, MOST_OBJECTS])
        usual = rng.uniform(0.05, 0.13)
        sizes = usual * np.exp(numbers.normal(0, rng.choice([0, 0.3]), (n, 1)))
        sizes = sizes * np.exp(numbers.normal(0, rng.choice([0, 0.2]), (n, 1)) * (0, 0, 1))
        spacing = usual * rng.choice([1.0, 1.2, 1.4, 2, 3])
        if rng.random() < 0.25:
            cells = np.column_stack([np.zeros(n), numbers.permutation(n + 2)[:n]])
            cells = cells[:, ::-1] if rng.random() < 0.2 else cells
        else:
            side = int(np.sqrt(n * rng.uniform(1.2, 3))) + 1
            cells = np.column_stack(np.divmod(numbers.permutation(side * side)[:n], side))
        ground = (
            cells - cells.mean(axis=0) + numbers.normal(0, rng.choice([0.02, 0.12, 0.25]), (n, 2))
        ) * spacing
        positions = np.column_stack([ground, sizes[:, 2] / 2])
        for upper in range(1, n, 3) if stacked else ():
            positions[upper] = positions[upper - 1]
            # Something in a bowl is hardly higher than the bowl.
            lift = rng.choice([1, 1, 0.3])
            positions[upper, 2] += lift * (sizes[upper - 1, 2] + sizes[upper, 2]) / 2
        reach = np.abs(ground).max() + rng.uniform(0.15, 0.8)
        angle = rng.choice([0, 0, 0, rng.uniform(-np.pi, np.pi)])
        viewers = np.array([[-reach, 0, 0], [reach * np.cos(angle), reach * np.sin(angle), 0.5]])
        n_classes, clumping = rng.randint(1, min(n, 5)), rng.choice([0, 0.6])
        classes = [rng.randrange(n_classes) for _ in range(n)]
        for index in range(1, n):
            if rng.random() < clumping:
                classes[index] = classes[
                    np.linalg.norm(ground[:index] - ground[index], axis=1).argmin()
                ]
        return cls(positions, sizes, viewers, classes, not stacked, rng.uniform(0, 0.9))

    def members(self, label: int) -> list[int]:
        return [index for index, other in enumerate(self.classes) if other == label]

    def heading(self, direction: str, viewer: int) -> Floats:
        """A unit vector on the ground."""
        forward = self.positions[:, :2].mean(axis=0) - self.viewers[viewer, :2]
        forward /= np.linalg.norm(forward)
        if direction in _SIDEWAYS:
            return _SIDEWAYS[direction] * np.array([-forward[1], forward[0]])
        return _LENGTHWAYS[direction] * forward

    def standing(self, direction: str, viewer: int) -> Floats:
        """How far each object goes that way, in units of a difference that anyone would see."""
        ground = self.positions[:, :2]
        if direction in _SIDEWAYS:
            return ground @ self.heading(direction, viewer) / _CLEAR_LEAD
        if direction in _LENGTHWAYS:
            distance = np.linalg.norm(ground - self.viewers[viewer, :2], axis=1)
            # People go partly by how far back a thing is, and not by its distance alone.
            distance += self.depth_bias * (ground @ self.heading("far", viewer) - distance)
            return _LENGTHWAYS[direction] * distance / _CLEAR_LEAD
        if direction in ("top", "bottom"):
            # On a flat table, people speak as they would of a picture of it.
            height = (
                self.standing("far", viewer) if self.flat else self.positions[:, 2] / _CLEAR_LEAD
            )
            return height if direction == "top" else -height
        if direction == "center":
            return -np.linalg.norm(ground - ground.mean(axis=0), axis=1) / _CLEAR_LEAD
        if direction == "lone":
            return np.sort(self.distances(), axis=1)[:, 1] / _CLEAR_LEAD / 2
        log_size = np.log(self.sizes) / _CLEAR_RATIO
        amount = log_size.mean(axis=1) if direction in ("big", "small") else log_size[:, 2]
        return amount if direction in ("big", "tall") else -amount

    def distances(self) -> Floats:
        return np.linalg.norm(self.positions[:, None] - self.positions, axis=-1)

    def strain(self, relation: str, viewer: int, marks: list[int]) -> Floats:
        """How far each object is from having this relation to one of `marks`. Inf is false."""
        offsets = self.positions[:, None] - self.positions[marks]
        distance = np.linalg.norm(offsets, axis=-1) + 1e-9
        across = np.linalg.norm(offsets[..., :2], axis=-1)
        if relation == "away":
            strain = 1 / distance.min(axis=1, keepdims=True) + 0 * distance
        elif relation == "nearest":  # a superlative, which a small lead settles
            strain = distance**4
        elif relation == "beside":
            strain = np.where(distance < 0.6, distance, np.inf)
        elif relation in ("on", "under"):
            above = offsets[..., 2] if relation == "on" else -offsets[..., 2]
            strain = np.where((across < 0.01) & (above > 0), 1, np.inf)
        else:
            direction = {"up": "far", "down": "near"}.get(relation, relation)
            cosine = offsets[..., :2] @ self.heading(direction, viewer) / distance
            strain = np.where(cosine > 0.2, distance / np.maximum(cosine, 0.2) ** 2, np.inf)
        return np.where(distance < 1e-6, np.inf, strain).min(axis=1)

    def strain_between(self, firsts: list[int], seconds: list[int]) -> Floats:
        d = self.distances()
        to_first, to_second = d[:, firsts, None], d[:, None, seconds]
        span = d[np.ix_(firsts, seconds)]
        between = (to_first**2 + to_second**2 + 0.6 * to_first * to_second < span**2) & (
            to_first * to_second > 0
        )
        return np.where(between, 3 * (to_first + to_second) - 2 * span, np.inf).min(axis=(1, 2))
