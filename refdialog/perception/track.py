"""What is known of one object, from all its sightings."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from refdialog.semantics.kinds import same_head
from refdialog.semantics.words import nouns
from refdialog.world.scene import SceneObject

_NOTICEABLE_MOVE = 0.015  # metres
_NOTICEABLE_PIXELS = 0.15  # of the box's longer side
_NOTICEABLE_COLOR = 12  # steps of sRGB
_MISSES_BEFORE_GONE = 3
_WORSE_LIGHT = 1.5
_MOST_VOTES = 10
_PATIENCE = 2


@dataclass(eq=False)
class Track:
    """`thing` stands through sensor noise, so that a still scene is not published again."""

    thing: SceneObject
    is_from_map: bool = False  # and not yet seen
    seen_at: int = -1
    sightings: int = 0
    misses: int = 0  # in a row, with a clear view of where it was
    is_in_the_air: bool = False  # so it is not still there once it is out of sight
    _shrunk: int = 0  # sightings in a row of only a part of it
    _votes: Counter[str] = field(default_factory=Counter)

    def see(self, sighting: SceneObject, now: int) -> None:
        before = self.thing
        changes: dict[str, Any] = {}
        is_same_spot = not (self.is_from_map or self.misses) and _is_within(sighting, before)
        # Something may be passing before it. If that lasts, what shows is what there is.
        self._shrunk = (self._shrunk + 1) * (is_same_spot and not _is_within(before, sighting))
        if not is_same_spot or self._shrunk > _PATIENCE:
            changes |= {name: getattr(sighting, name) for name in ("position", "size", "place")}
        if self.is_from_map or _is_better_color(sighting, before, is_same_spot):
            looks = "color", "colors", "color_uncertainty"
            changes |= {name: getattr(sighting, name) for name in looks}
        if changes or not before.visible or _has_shifted(sighting, before):
            self.thing = replace(before, **changes, box=sighting.box, visible=True)
        if sighting.kind:
            self.hear_kind(sighting.kind)
        self.is_in_the_air = not sighting.place and (self.is_in_the_air or before.place is not None)
        self.is_from_map, self.seen_at, self.misses = False, now, 0
        self.sightings += 1

    @property
    def is_gone(self) -> bool:
        """Such a thing gets its id back if it returns."""
        return self.misses >= _MISSES_BEFORE_GONE

    def miss(self, exposed: bool) -> None:
        self.misses += exposed
        if self.thing.visible:
            self.thing = replace(self.thing, visible=False, box=None)

    def hear_kind(self, kind: str) -> None:
        """The map's "mixing bowl" outlasts a detector's "bowl", and one odd class is ignored."""
        current = self.thing.kind
        if current and is_sort_of(current, kind):
            kind = current
        self._votes -= Counter(other for other in self._votes if other != kind)
        self._votes[kind] = min(self._votes[kind] + 1, _MOST_VOTES)
        if kind != current and self._votes[kind] > self._votes[current or ""]:
            self.thing = replace(self.thing, kind=kind)


@lru_cache(maxsize=4096)
def is_sort_of(specific: str | None, general: str | None) -> bool:
    return set(nouns(general or "")) <= set(nouns(specific or ""))


def may_be_one_kind(one: str | None, other: str | None) -> bool:
    return (is_sort_of(one, other) or is_sort_of(other, one)) and same_head(one, other)


def _is_within(now: SceneObject, before: SceneObject) -> bool:
    """Whether it is the same, or the part that still shows, and has not moved."""
    axes = zip(
        now.position or (), now.size or (), before.position or (), before.size or (), strict=True
    )
    return all(
        abs(at - was) < (whole - part) / 2 + _NOTICEABLE_MOVE for at, part, was, whole in axes
    )


def _has_shifted(now: SceneObject, before: SceneObject) -> bool:
    if now.box is None or before.box is None:
        return True
    x0, y0, x1, y1 = before.box
    return math.dist(now.box, before.box) > 4 + _NOTICEABLE_PIXELS * max(x1 - x0, y1 - y0)


def _is_better_color(now: SceneObject, before: SceneObject, is_same_spot: bool) -> bool:
    """A colour seen in good light outlasts a spell of bad light, unless it is plainly another."""
    if now.color is None or before.color is None:
        return True
    doubt, old_doubt = now.color_uncertainty, before.color_uncertainty
    if doubt > _WORSE_LIGHT * old_doubt + 1 and is_same_spot:
        return False
    is_surer = _WORSE_LIGHT * doubt + 1 < old_doubt
    return is_surer or math.dist(now.color, before.color) > _NOTICEABLE_COLOR + 2 * doubt
