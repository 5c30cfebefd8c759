"""Knowing an object again. An id alone will not do, since another scene may reuse it."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from refdialog.semantics.kinds import same_head
from refdialog.semantics.scales import Floats, column
from refdialog.world.color import color_difference, to_lab
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Scene, SceneObject

_SAME_COLOR, _OTHER_COLOR = 10.0, 25.0  # ΔE
_SAME_SPOT = 0.08  # metres


def color_differences(colors: Sequence[Rgb], things: Sequence[SceneObject]) -> Floats:
    """ΔE, [colours, things]. It is infinite for a thing of unknown colour."""
    rgb = column([thing.color for thing in things])
    differences = np.linalg.norm(to_lab(colors)[:, None] - to_lab(np.nan_to_num(rgb)), axis=-1)
    return np.where(np.isnan(rgb[:, 0]), np.inf, differences)


def lookalikes(thing: SceneObject, among: Sequence[SceneObject]) -> list[SceneObject]:
    if color := thing.color:
        among = [
            t for t in among if t.color and math.dist(_lab(color), _lab(t.color)) < _SAME_COLOR
        ]
    return [other for other in among if same_head(thing.kind, other.kind)]


@lru_cache(maxsize=1 << 12)
def _lab(color: Rgb) -> list[float]:
    """Every name is matched against every object whenever the scene changes."""
    return list(map(float, to_lab(color)))


def replaced_ids(before: Scene, now: Scene) -> set[str]:
    """The ids that have plainly passed to other things, by more than a change of light."""

    def is_another(old: SceneObject, new: SceneObject) -> bool:
        if old.color and new.color:
            return old.color != new.color and color_difference(old.color, new.color) > _OTHER_COLOR
        return old.kind != new.kind and not same_head(old.kind, new.kind)

    return {t.id for t in now.objects if t.id in before.by_id and is_another(before.by_id[t.id], t)}


def has_stayed(before: SceneObject, now: SceneObject) -> bool:
    if before.position and now.position:
        return math.dist(before.position, now.position) < _SAME_SPOT
    return before.id == now.id
