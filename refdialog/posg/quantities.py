"""Requests for several objects, or for any one of several."""

from collections.abc import Collection

from refdialog.posg.referents import ReferentBelief
from refdialog.world.acts import ALL, Mention

_FITS = 0.4  # of the best likelihood


def next_of_several(
    mention: Mention, fit: ReferentBelief, belief: ReferentBelief, used: Collection[str]
) -> tuple[ReferentBelief, int]:
    """The belief once objects that would do as well are no rivals, and how many are wanted.

    `fit` is by the words alone. Objects already `used` are taken last.
    """
    least = _FITS * max(fit.probabilities.values(), default=0.0)
    fitting = [name for name in belief.ranked() if fit.probabilities[name] >= least > 0]
    wanted = max(len(fitting), 1) if mention.count == ALL else mention.count
    # "The two red cups", where there are three, leaves the third as a rival to ask about.
    alike = (
        sorted(fitting, key=lambda name: name in used) if mention.any_will_do else fitting[:wanted]
    )
    pooled = dict.fromkeys(alike, 0.0)
    for first in alike[:1]:
        pooled[first] = sum(belief.probabilities[name] for name in alike)
    return ReferentBelief(belief.probabilities | pooled, belief.absent), wanted
