"""Requests for several objects, or for any one of several."""

from dataclasses import replace

from refdialog.world.acts import ALL, Act

_FITS = 0.4  # of the best likelihood


def one_by_one(act: Act) -> list[Act]:
    """An act for each object wanted, in which the objects that would do as well are no rivals."""
    mention = act.mention
    if mention is None or mention.anaphoric or (mention.count == 1 and not mention.any_will_do):
        return [act]
    fit = mention.likelihoods
    ranked = sorted(fit, key=lambda name: (-round(fit[name], 6), name))
    fitting = [name for name in ranked if fit[name] >= _FITS * fit[ranked[0]]]
    count = max(len(fitting), 1) if mention.count == ALL else min(mention.count, len(ranked) + 1)
    # "The two red cups", where there are three, leaves the third as a rival to ask about.
    spoken_for = fitting if mention.any_will_do else fitting[:count]
    parts = []
    for index in range(count):
        rivals = {name: 0.0 for name in spoken_for if name not in spoken_for[index : index + 1]}
        one = replace(mention.for_one(), likelihoods={**fit, **rivals})
        parts.append(replace(act, mention=one, joined=act.joined or index > 0))
    return parts
