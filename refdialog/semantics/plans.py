"""What the steps of one instruction say about each other.

The speaker words each step for a listener who expects this. `read_as_plan` is that listener.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from refdialog.semantics.scales import Floats
from refdialog.world.acts import AT_PLACES, HANDLING, Act, ActKind, Mention
from refdialog.world.scene import Scene

_POINTLESS = 0.05  # the odds of a step that the rest of the plan gives no reason for
_WASTED_TRIP = 0.002
LIFTS = frozenset({ActKind.FETCH, ActKind.PICKUP})


def expectation(scene: Scene, visited: str | None, destination: str | None) -> Floats:
    """The prior for the thing handled next: where one has just gone, and not where it is to go."""
    places = [thing.place for thing in scene.objects]
    prior = np.where(
        [destination is not None and at == destination for at in places], _POINTLESS, 1
    )
    if visited is not None and visited in places:
        prior = np.where([at in (visited, None) for at in places], prior, _WASTED_TRIP)
    return prior


def read_as_plan(acts: Sequence[Act], scene: Scene) -> tuple[Act, ...]:
    """Each mention, reweighted by how well its objects would make one plan of all the acts."""
    read = list(acts)
    for index, act in enumerate(acts):
        if (mention := _one_thing(read[index])) is None:
            continue
        before, end = acts[max(index - 1, 0)], _ending(acts, index)
        # Before "put", the place that one goes to is the destination.
        visited = before.place if before.kind in AT_PLACES and act.kind in LIFTS else None
        destination = None if end is None or acts[end].position else acts[end].place
        prior = expectation(scene, visited, destination)
        if end is not None and end > index and (again := _one_thing(acts[end])):
            # What is put down is what was picked up, so the words for each are evidence of both.
            informed = _weighed(again, _agreement(mention, scene), scene)
            read[end] = replace(acts[end], mention=informed)
            prior = prior * _agreement(again, scene)
        read[index] = replace(act, mention=_weighed(mention, prior, scene))
    return tuple(read)


def _one_thing(act: Act) -> Mention | None:
    """The words for what an act handles, if they describe one particular object."""
    mention = act.mention
    if act.kind not in HANDLING or mention is None or not mention.likelihoods:
        return None
    return mention if mention.is_of_one and not mention.anaphoric else None


def _ending(acts: Sequence[Act], index: int) -> int | None:
    """The act that puts down what this one handles."""
    if acts[index].kind is ActKind.PUTDOWN:
        return index
    following = next((k for k in range(index + 1, len(acts)) if acts[k].kind in HANDLING), None)
    is_put = following is not None and acts[following].kind is ActKind.PUTDOWN
    return following if is_put and acts[index].kind in LIFTS else None


def _likelihoods(mention: Mention, scene: Scene) -> Floats:
    return np.array([mention.likelihoods[name] for name in scene.by_id])


def _agreement(mention: Mention, scene: Scene) -> Floats:
    return np.maximum(_likelihoods(mention, scene), _POINTLESS)


def _weighed(mention: Mention, prior: Floats, scene: Scene) -> Mention:
    """The plan can tell against an object, but makes none fit the words better than it did."""
    own = _likelihoods(mention, scene)
    weighed = own * prior
    weighed *= own.max() / max(weighed.max(), 1e-300)
    weighed = np.minimum(weighed, own)
    return replace(mention, likelihoods=dict(zip(scene.by_id, weighed.tolist(), strict=True)))
