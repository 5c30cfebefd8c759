"""The colour terms that the robot may say. It understands all of them."""

import numpy as np
from numpy.typing import NDArray

from refdialog import weights
from refdialog.semantics.words import tokenize
from refdialog.world.lexicon import load_lexicon

_CRUDE = "barf bile blood booger diarrhea piss poop puke shit sick sickly slime snot spam vomit"
_JUDGEMENTS = "gross hiccup horrible icky pretty ugly weird yuck"
_OF_PEOPLE = "caucasian flesh indian nude skin"
_MISSPELT = "biege flourescent fluro kahki magneta muave"
_NOT_COLOURS_ALONE = ("pale", "drab", "light light blue")
_COMPARATIVES = "darker lighter"  # said by way of a comparison, and only when true
_UNSPOKEN = frozenset(tokenize(f"{_CRUDE} {_JUDGEMENTS} {_OF_PEOPLE} {_MISSPELT} {_COMPARATIVES}"))
_RAREST = 1000  # uses in the survey; a partner may not know a rarer term


@weights.kept
def speakable() -> NDArray[np.bool_]:
    """A mask over the lexicon's terms."""
    lexicon = load_lexicon()
    return np.array(
        [
            count >= _RAREST
            and term not in _NOT_COLOURS_ALONE
            and _UNSPOKEN.isdisjoint(term.split())
            for term, count in zip(lexicon.terms, lexicon.counts, strict=True)
        ]
    )
