"""What the partner can see, and what that says about the words that they chose."""

from collections.abc import Collection, Mapping

import numpy as np

from refdialog.semantics.scales import column
from refdialog.world.scene import Scene

_MOST_OCCLUDERS = 32  # the largest, so that the work is linear in the number of objects
_WOULD_SAY_MORE = 0.75


def unseen_by_partner(scene: Scene) -> frozenset[str]:
    shut_away = frozenset(t.id for t in scene.objects if t.place in scene.closed_places)
    return shut_away | _occluded(scene)


def odds_of_meaning(fit: Mapping[str, float], unseen: Collection[str]) -> dict[str, float]:
    """One who meant a hidden thing, and saw another that the words fit, would have said more."""
    rival = max((p for name, p in fit.items() if name not in unseen), default=0.0)
    return {
        name: 1 - _WOULD_SAY_MORE * min(rival / fit[name], 1) for name in unseen if fit.get(name)
    }


def _occluded(scene: Scene) -> frozenset[str]:
    """The objects whose tops are behind another's box."""
    solid = sorted((t for t in scene.objects if t.position and t.size), key=lambda t: t.id)
    if scene.partner is None or not solid:
        return frozenset()
    centres = column([thing.position for thing in solid]) - scene.partner
    halves = column([thing.size for thing in solid]) / 2
    rays = (centres + halves * (0, 0, 1))[:, None]
    largest = np.argsort(-halves.prod(1), kind="stable")[:_MOST_OCCLUDERS]
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = np.sort([(centres + side * halves)[largest] / rays for side in (-1, 1)], axis=0)
    enters, leaves = crossings[0].max(-1), crossings[1].min(-1)
    blocked = ((enters > 0) & (enters < leaves) & (leaves < 1 - 1e-6)).any(1)
    # A position below an object is probably the partner's feet, and not their eyes.
    hidden = blocked & (centres[:, 2] < halves[:, 2])
    return frozenset(thing.id for thing, is_hidden in zip(solid, hidden, strict=True) if is_hidden)
