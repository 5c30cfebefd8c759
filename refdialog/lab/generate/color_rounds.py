"""Reference rounds made from the XKCD survey. Unlike Colors in Context, they vary in lightness."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from refdialog.lab.corpora.xkcd import Namings
from refdialog.lab.generate.grammar import Grammar
from refdialog.world.color import to_lab
from refdialog.world.lexicon import BASIC_TERMS

_CLEAR_DIFFERENCE = 7.0  # in CIELAB
_MOST_OBJECTS = 5


@dataclass(frozen=True)
class ColorRound:
    """The target is the first colour. `names_color` is false for words such as "not red"."""

    words: list[str]
    rgb: NDArray[np.float32]
    names_color: bool = True


class ColorRounds:
    def __init__(self, namings: Namings, grammar: Grammar, rng: Random) -> None:
        self._namings, self._grammar, self._rng = namings, grammar, rng
        order = np.argsort(namings.labels, kind="stable")
        rows = np.split(order, np.cumsum(np.bincount(namings.labels))[:-1])
        self._rows = dict(zip(namings.terms, rows, strict=True))
        self._basic = [term for term in BASIC_TERMS if term in self._rows]
        lab = to_lab(namings.rgb)
        self._scales: dict[str, NDArray[np.floating]] = {
            "light": lab[:, 0],
            "bright": np.hypot(lab[:, 1], lab[:, 2]) / 2,
        }
        self._scales |= {"dark": -self._scales["light"], "dull": -self._scales["bright"]}

    def sample(self, count: int) -> Iterator[ColorRound]:
        makers: list[Callable[[], ColorRound | None]] = [
            self._named,
            self._compared,
            self._negated,
            self._colorless,
        ]
        return filter(None, (make() for make in self._rng.choices(makers, [12, 7, 1, 1], k=count)))

    def _named(self) -> ColorRound:
        rng, terms = self._rng, self._namings.terms
        # Rare terms get more than their share, and so do black, white and the other basic terms.
        rows = rng.choices(
            [self._any(), self._called(rng.choice(terms)), self._called(rng.choice(self._basic))],
            [4, 3, 2],
        )
        term = terms[self._namings.labels[rows[0]]]
        return self._round("color_named", rows + self._others(), color=term)

    def _compared(self) -> ColorRound | None:
        rng = self._rng
        scale, family = rng.choice(["dark", "light", *self._scales]), rng.choice(self._basic)
        named = rng.random() < 0.5
        alike = named or rng.random() < 0.6
        size = rng.choice([2, 2, 3, 4])
        rows = [self._called(self._shade(family)) if alike else self._any() for _ in range(size)]
        rows.sort(key=lambda row: -self._scales[scale][row])
        if self._scales[scale][rows[0]] - self._scales[scale][rows[1]] < _CLEAR_DIFFERENCE:
            return None
        if scale in ("bright", "dull") and family in ("black", "white", "grey") and alike:
            return None
        if named:
            others = [term for term in self._basic if term != family]
            rows += [self._called(rng.choice(others)) for _ in range(rng.randrange(3))]
        opposite = {"dark": "light", "light": "dark", "bright": "dull", "dull": "bright"}[scale]
        rule = rng.choices(["color_compared", "color_of_two"], [4, size == 2])[0]
        slots = {"more": f"<{scale}_word>", "more_than": f"<{scale}_than>"}
        slots |= {"less": f"<{opposite}_word>", "less_plain": f"<{opposite}_plain>"}
        rule += "_named" if named else ""
        return self._round(rule, rows[:_MOST_OBJECTS], named, color=family, **slots)

    def _negated(self) -> ColorRound:
        wanted, refused = self._rng.sample(self._basic, 2)
        rows = [
            self._called(wanted),
            *(self._called(refused) for _ in range(self._rng.randint(1, 2))),
        ]
        return self._round("color_negated", rows, False, color=refused)

    def _colorless(self) -> ColorRound:
        return self._round("color_absent", [self._any(), *self._others()], False)

    def _shade(self, family: str) -> str:
        term = f"{self._rng.choice(['light ', 'dark ', 'pale ', '', '', ''])}{family}"
        return term if term in self._rows else family

    def _others(self) -> list[int]:
        return [
            self._any() if self._rng.random() < 0.6 else self._called(self._rng.choice(self._basic))
            for _ in range(self._rng.randrange(1, _MOST_OBJECTS))
        ]

    def _any(self) -> int:
        return self._rng.randrange(len(self._namings.labels))

    def _called(self, term: str) -> int:
        return int(self._rows[term][self._rng.randrange(len(self._rows[term]))])

    def _round(self, rule: str, rows: list[int], names: bool = True, **slots: str) -> ColorRound:
        words = [token.word for token in self._grammar.expand(f"<{rule}>", self._rng, slots)]
        return ColorRound(words, self._namings.rgb[rows].astype(np.float32), names)
