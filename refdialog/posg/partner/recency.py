"""Objects lately talked about, which the partner may now refer to in fewer words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from refdialog.posg.partner.likeness import lookalikes
from refdialog.posg.partner.pacts import content_words
from refdialog.semantics.kinds import kind_fit
from refdialog.world.acts import Mention
from refdialog.world.scene import Scene, SceneObject

_MOST_RECALLED = 12
_SAME_AGAIN = 40.0  # the odds that a shortened description is of the last thing that it fits
_FADES = 0.9  # with each thing talked about since
_SUPERSEDED = 0.1  # for each later thing that the words fit too
_FITS = 0.35  # of the best fit


@dataclass(frozen=True)
class Recollection:
    thing: SceneObject
    words: frozenset[str]  # all that it has been called
    certainty: float  # that it was the one meant


Recent = tuple[Recollection, ...]  # the latest last


def after_mention(
    recent: Recent, thing: SceneObject, descriptions: Sequence[Mention], certainty: float
) -> Recent:
    said = [content_words(mention.words) for mention in descriptions]
    words = frozenset[str]().union(*said, *(r.words for r in recent if r.thing.id == thing.id))
    others = (r for r in recent if r.thing.id != thing.id)
    return (*others, Recollection(thing, words, certainty))[-_MOST_RECALLED:]


def in_scene(recent: Recent, scene: Scene) -> Recent:
    """Without those whose ids have passed to other things."""
    now = scene.by_id
    return tuple(r for r in recent if lookalikes(r.thing, [now.get(r.thing.id, r.thing)]))


def odds_of_meaning(recent: Recent, mention: Mention, fit: Mapping[str, float]) -> dict[str, float]:
    """New words mean a fresh description, and favour nothing."""
    if mention.relative or mention.contrasts:
        return {}
    odds: dict[str, float] = {}
    least = _FITS * max(fit.values(), default=0.0)
    for age, past in enumerate(reversed(recent)):
        is_true = kind_fit(mention.noun, past.thing.kind) == 1
        new_words = content_words(f"{mention.looks} {'' if is_true else mention.noun}") - past.words
        if not new_words and fit.get(past.thing.id, -1.0) >= least:
            strength = _SAME_AGAIN * past.certainty * _FADES**age * _SUPERSEDED ** len(odds)
            odds[past.thing.id] = 1 + strength
    return odds
