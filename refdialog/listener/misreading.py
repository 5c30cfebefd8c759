"""Allowing that the space reader, which learned from made-up sentences, misreads real ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from refdialog.listener.attributes import Fit
from refdialog.semantics.scales import Floats

# Chosen on people's instructions about blocks, in half of the scenes.
_CROWDS, _SOFTENING = (2, 4), (0.8, 0.5)  # its confidence is raised to this power
_MISREAD_LENGTH, _MOST_MISREAD = 30.0, 0.5  # words, and a chance
_WRONG_CHUNK, _ANY_OBJECT = 0.3, 0.2


def allowing_for_misreading(
    read: Fit, targets: Sequence[Fit], chunks: Sequence[Fit], among: Floats, length: int
) -> Fit:
    """The longer the phrase, the likelier that only its words about looks and kind hold.

    In a very long one, what was taken for a landmark may be the thing meant.
    """

    def shares(fit: Floats) -> Floats:
        return fit / max(float(fit @ among), 1e-300)

    ones = np.ones(len(among))
    plain = np.prod([ones, *(fit.truth for fit in targets)], axis=0)
    named = np.max([ones * _ANY_OBJECT, *(fit.truth for fit in chunks if fit.has_content)], axis=0)
    misread = min((length / _MISREAD_LENGTH) ** 2, _MOST_MISREAD)
    crowd = float(shares(plain).max() ** -1) if plain.any() else 1.0  # how many the words fit
    softening = float(np.interp(crowd, _CROWDS, _SOFTENING))
    readings = [
        (
            (1 - misread) * float((shares(read.weight) * among) @ read.truth),
            read.weight**softening,
        ),
        (misread * float(plain.max()), plain),
        (misread**3 * _WRONG_CHUNK * float(named.max()), named),
    ]
    weight = np.sum([chance * shares(fit) for chance, fit in readings], axis=0)
    return replace(read, truth=ones * min(sum(chance for chance, _ in readings), 1), weight=weight)
