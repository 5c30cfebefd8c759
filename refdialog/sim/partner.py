"""A simulated partner's words. They come from the true scene, and not the robot's models."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from refdialog.semantics.words import nouns
from refdialog.sim.models import box_of
from refdialog.sim.skills import GRIPPER
from refdialog.world.color import to_lab
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene, SceneObject

Options = Sequence[Sequence[SceneObject]]

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_EVERYDAY_TERMS = 60  # the commonest of the XKCD survey
_APT_TERMS = 3  # the nearest to a colour
_TELLING = 5.0  # ΔE by which a term must fit a thing better than it fits the others
_REACH = 0.1  # metres between a thing and where the robot takes it to be


def answer(options: Options, target: SceneObject, truth: Scene, turn: int) -> str:
    """A true answer. An open question gets the thing's looks and its position by turns."""
    right = next((n for n, option in enumerate(options) if _offers(option, target, truth)), None)
    if len(options) == 1:
        return "No" if right is None else "Yes"
    if options:
        return "Neither" if right is None else f"The {_ORDINALS[right]} one"
    if turn % 2 and (by_position := _by_position(target, truth)):
        return by_position.capitalize()
    return f"The {_color_terms(target)[0][0]} one {where(target.place, truth)}"


def describe(target: SceneObject, truth: Scene, talked_of: Collection[str] = ()) -> str:
    """Its colour if that tells it from others of its kind, and its place if that helps.

    Failing that, its kind and place, and the robot should ask. But those words alone would mean
    one that has already been talked of, so then its position.
    """
    rivals, kind = _rivals(target, truth), target.kind or "thing"
    nearby = [rival for rival in rivals if rival.place == target.place]
    place = next((p for p in truth.places if p.id == target.place), None)
    source = f" from the {place.name}" if place else ""
    for others, suffix in ((rivals, source if place and place.closed else ""), (nearby, source)):
        for term, prototype in _color_terms(target):
            fits = [math.dist(to_lab(t.color or ()), prototype) for t in (target, *others)]
            if all(fit > fits[0] + _TELLING for fit in fits[1:]):
                return f"the {term} {kind}{suffix}"
    is_taken = any(rival.id in talked_of for rival in nearby)
    return (is_taken and _by_position(target, truth)) or f"the {kind}{source}"


def where(place: str | None, truth: Scene) -> str:
    known = next((p for p in truth.places if p.id == place), None)
    if known is None:
        return "there"
    return f"{'on' if known.closed is None else 'in'} the {known.name}"


def _by_position(target: SceneObject, truth: Scene) -> str | None:
    """Among the others of its kind in its place, along whichever way is clearer."""
    row = [box_of(t)[0] for t in _rivals(target, truth) if t.place == target.place]
    if not row or len(row) >= len(_ORDINALS):
        return None
    offsets = np.subtract(row, box_of(target)[0])
    ahead, left = offsets[:, 0], offsets[:, 1]
    thing = f"{target.kind or 'thing'} {where(target.place, truth)}"
    if np.abs(ahead).min() > np.abs(left).min() and len(set(ahead > 0)) == 1:
        return f"the {thing} {'closest to' if ahead[0] > 0 else 'furthest from'} you"
    if len(set(left > 0)) == 1:
        return f"the {thing} furthest to your {'right' if left[0] > 0 else 'left'}"
    return f"the {_ORDINALS[(left > 0).sum()]} {thing} from your left"


def _rivals(target: SceneObject, truth: Scene) -> list[SceneObject]:
    return [t for t in truth.objects if t.id != target.id and _head(t) == _head(target)]


def _head(thing: SceneObject) -> list[str]:
    return nouns(thing.kind or "")[-1:]


def _color_terms(thing: SceneObject) -> list[tuple[str, Sequence[float]]]:
    lexicon = load_lexicon()
    everyday = np.argsort(lexicon.counts)[-_EVERYDAY_TERMS:]
    prototypes = to_lab(np.array(lexicon.prototypes)[everyday])
    nearest = np.linalg.norm(prototypes - to_lab(thing.color or ()), axis=1).argsort()
    return [(lexicon.terms[everyday[k]], prototypes[k].tolist()) for k in nearest[:_APT_TERMS]]


def _offers(option: Sequence[SceneObject], target: SceneObject, truth: Scene) -> bool:
    return any(_really(thing, truth) == target.id for thing in option)


def _really(perceived: SceneObject, truth: Scene) -> str | None:
    """The true object that the robot means: by its position, or else by its kind and place."""
    if position := perceived.position:
        nearest = min(truth.objects, key=lambda t: math.dist(t.position or (), position))
        return nearest.id if math.dist(nearest.position or (), position) < _REACH else None
    alike = [t for t in truth.objects if _head(t) == _head(perceived)]
    return next((t.id for t in alike if t.place == (perceived.place or GRIPPER)), None)
