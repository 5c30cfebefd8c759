"""Incremental RSA (Cohn-Gordon, Goodman & Potts 2019), decoded by beam search."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from refdialog.pragmatics import rsa


class Prefix(Protocol):
    """The words so far."""

    @property
    def lexicon(self) -> NDArray[np.float64]:
        """How well they fit each thing that the listener might pick."""

    @property
    def cost(self) -> float:
        """Minus their log probability for a speaker who ignores the listener."""


_Prefix = TypeVar("_Prefix", bound=Prefix)


def literal_listener(prefixes: Sequence[Prefix]) -> Tensor:
    """log L0(thing | words so far), [things, prefixes]."""
    return rsa.listener(torch.from_numpy(np.stack([p.lexicon for p in prefixes], axis=1)).log())


def next_word_speaker(extended: Sequence[Prefix], target: int, rationality: float) -> Tensor:
    """log S1(next word | words so far, target), over the ways to extend one prefix."""
    cost = torch.tensor([prefix.cost / rationality for prefix in extended])
    return rsa.speaker(literal_listener(extended)[target], cost, rationality)


def beam_search(
    start: _Prefix,
    extend: Callable[[_Prefix], Sequence[_Prefix]],
    is_finished: Callable[[_Prefix], bool],
    target: int,
    width: int,
    rationality: float,
) -> Iterator[_Prefix]:
    """Every prefix that is reached by extending the `width` likeliest unfinished ones."""
    yield start
    beam = [] if is_finished(start) else [(0.0, start)]
    while beam:
        unfinished = []
        for log_p, prefix in beam:
            yield from (extended := extend(prefix))
            if not all(finished := list(map(is_finished, extended))):
                steps = next_word_speaker(extended, target, rationality).tolist()
                scored = zip(steps, extended, finished, strict=True)
                unfinished += [(log_p + step, longer) for step, longer, done in scored if not done]
        beam = sorted(unfinished, key=lambda pair: -pair[0])[:width]
