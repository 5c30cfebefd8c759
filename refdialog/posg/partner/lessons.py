"""This partner's colour words, learned from the colours that they turned out to mean."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from refdialog.posg.partner.likeness import color_differences
from refdialog.semantics.kinds import kind_fits
from refdialog.world.acts import Mention
from refdialog.world.lexicon import load_lexicon
from refdialog.world.profile import MOST_LESSONS, Lesson
from refdialog.world.scene import Scene, SceneObject

# Chosen on half of the dev games of Colors in Context.
_REACH = 25.0  # ΔE
_COMMON_USAGE = 0.15  # what other people's usage weighs, against one lesson
_OWN_USAGE = 0.03  # how far a lesson makes the words true where nobody else would use them


def after_lesson(
    lessons: tuple[Lesson, ...], mention: Mention, thing: SceneObject
) -> tuple[Lesson, ...]:
    """A word that no colour's name has, such as "favourite", is not about colour."""
    if mention.relative or thing.color is None or not names_a_color(mention.looks):
        return lessons
    return (*lessons, Lesson(mention.looks, thing.color))[-MOST_LESSONS:]


def understand(lessons: Sequence[Lesson], mention: Mention, scene: Scene) -> Mention:
    """The words fit better near the colours that this partner has used them of."""
    colors = [lesson.color for lesson in lessons if lesson.words == mention.looks]
    things = [thing for thing in scene.objects if thing.id in mention.likelihoods]
    if mention.relative or not colors or not things:
        return mention
    support = np.exp(-0.5 * (color_differences(colors, things) / _REACH) ** 2).sum(0)
    support *= [mention.place in (None, thing.place) for thing in things]
    if mention.noun:
        support *= kind_fits(mention.noun, [thing.kind for thing in things])
    usual = np.array([mention.likelihoods[thing.id] for thing in things])
    fit = usual * (_COMMON_USAGE + support) + _OWN_USAGE * support**3 / (1 + support**2)
    # A lesson shifts belief among the objects, and does not make them all less likely.
    fit *= max(usual.max() / max(fit.max(), 1e-300), 1 / (_COMMON_USAGE + support.max()))
    ids = (thing.id for thing in things)
    return replace(
        mention, likelihoods={**mention.likelihoods, **dict(zip(ids, fit.tolist(), strict=True))}
    )


def names_a_color(looks: str) -> bool:
    return not load_lexicon().words.isdisjoint(looks.split())
