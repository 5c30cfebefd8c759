"""Slips of the finger."""

from collections.abc import Sequence
from random import Random
from string import ascii_lowercase


def mistyped(words: Sequence[str], rate: float, rng: Random) -> list[str]:
    return [_slip(word, rng) if len(word) > 3 and rng.random() < rate else word for word in words]


def _slip(word: str, rng: Random) -> str:
    i = rng.randrange(1, len(word) - 1)
    middle = rng.choice(
        [
            word[i + 1],
            word[i + 1] + word[i],
            word[i] + word[i : i + 2],
            rng.choice(ascii_lowercase) + word[i + 1],
        ]
    )
    return word[:i] + middle + word[i + 2 :]
