"""The colour terms that the robot may say. It understands all of them."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from refdialog import weights
from refdialog.semantics.words import nouns, tokenize
from refdialog.world.color import chroma
from refdialog.world.lexicon import BASIC_TERMS, load_lexicon
from refdialog.world.scene import Scene

_CRUDE = "barf bile blood booger diarrhea piss poop puke shit sick sickly slime snot spam vomit"
_JUDGEMENTS = "dirty gross hiccup horrible icky pretty ugly weird yuck"
_OF_PEOPLE = "caucasian flesh indian nude skin"
_MISSPELT = "biege blueish flourescent fluro kahki magneta muave orangish purpley reddy vermillion"
_IMPOLITE = frozenset(tokenize(f"{_CRUDE} {_JUDGEMENTS} {_OF_PEOPLE} {_MISSPELT}"))
_OATHS = ("shit", "fuck", "piss", "damn", "bitch", "bastard")
_PEOPLE = [[noun] for noun in nouns("person people human man woman boy girl child baby face hand")]
_NOT_COLOURS_ALONE = ("pale", "drab", "light light blue")
_COMPARATIVES = frozenset({"darker", "lighter"})  # said by way of a comparison, and only when true
_CONTENTS = tokenize("cream eggplant grape lime mint mustard olive peach plum salmon sage sand")
_TINTED = 10.0  # CIELAB chroma
_RAREST = 1000  # uses in the survey; a partner may not know a rarer term

Mask = NDArray[np.bool_]


def is_polite(words: str, kind: str | None = None) -> bool:
    """A kind is the user's own word, so a blood orange keeps its name."""
    said = set(tokenize(words)) - set(tokenize(kind or ""))
    return _IMPOLITE.isdisjoint(said) and not any(oath in word for word in said for oath in _OATHS)


def without_skin_colors(scene: Scene) -> Scene:
    """A detector may find people, who are never told apart by colour."""
    kinds = {thing.kind for thing in scene.objects}
    human = {kind for kind in kinds if kind and nouns(kind)[-1:] in _PEOPLE}
    people = (thing for thing in scene.objects if thing.color and thing.kind in human)
    return scene.with_objects([replace(person, color=None) for person in people])


def speakable_in(kinds: Collection[str]) -> Callable[[Collection[str]], Mask]:
    """Over the lexicon: the polite terms that most people know, or that the partner has used.

    Beside a coffee jar, "the coffee mug" would not be heard as a colour. Nor is "the mustard jar".
    """
    common, proper = _common().copy(), _proper().copy()
    common[_rows(_CONTENTS if kinds else ())] = False
    proper[_rows({word for kind in kinds for word in nouns(kind)} - set(BASIC_TERMS))] = False

    def speakable(partners_terms: Collection[str]) -> Mask:
        known = common.copy()
        known[_rows(partners_terms)] = True
        return known & proper

    return speakable


@weights.kept
def neutral() -> Mask:
    """The terms for whites, greys and blacks."""
    return chroma(load_lexicon().prototypes) < _TINTED


def _rows(terms: Collection[str]) -> list[int]:
    index = load_lexicon().index
    return [index[term] for term in terms if term in index]


@weights.kept
def _common() -> Mask:
    return np.array(load_lexicon().counts) >= _RAREST


@weights.kept
def _proper() -> Mask:
    return np.array(
        [
            is_polite(term)
            and term not in _NOT_COLOURS_ALONE
            and _COMPARATIVES.isdisjoint(term.split())
            for term in load_lexicon().terms
        ]
    )
