"""The colour speakers by name: the paper's strategies, their mixture, and the learned one."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from pathlib import Path

import torch
from torch import Tensor

from refdialog import weights
from refdialog.pragmatics import mixture, strategies
from refdialog.pragmatics.learned_speaker import LearnedSpeaker
from refdialog.pragmatics.logspace import OBJECTS

SPEAKERS: Mapping[str, Callable[[Tensor, Tensor], Tensor]] = {
    "literal": strategies.literal_speaker,
    "rgc": strategies.rgc_speaker,
    "rsa": strategies.rsa_speaker,
    "conservative": partial(strategies.conservative_speaker, rationality=2),
    "very_conservative": partial(strategies.conservative_speaker, rationality=15),
}
MIXED_SPEAKERS = ("rgc", "rsa", "very_conservative")
MIXTURE_COMPONENTS = (*MIXED_SPEAKERS, "frequency", "uniform")
STRATEGIES = (*SPEAKERS, "mixture", "learned")


@dataclass(frozen=True)
class StrategyFit:
    smoothing: dict[str, float]
    mixture: dict[str, float]

    @classmethod
    def read(cls, path: Path) -> "StrategyFit":
        fit = cls(**json.loads(path.read_text(encoding="utf-8")))
        shares = [fit.smoothing[s] for s in SPEAKERS] + [fit.mixture[c] for c in MIXTURE_COMPONENTS]
        if not all(0 < share < 1 for share in shares):
            raise ValueError("each weight must be between 0 and 1")
        return fit

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


@weights.kept
def load_strategy_fit() -> StrategyFit:
    return weights.load(weights.STRATEGY_FIT, StrategyFit.read)


def mixture_components(log_phi: Tensor, log_alpha: Tensor, log_frequency: Tensor) -> Tensor:
    """The unsmoothed speakers of `MIXTURE_COMPONENTS`, as [..., objects, terms, components]."""
    reasoned = [SPEAKERS[name](log_phi, log_alpha) for name in MIXED_SPEAKERS]
    uniform = torch.full_like(log_phi, -math.log(log_phi.shape[-1]))
    return torch.stack([*reasoned, log_frequency.expand_as(log_phi), uniform], dim=-1)


class ColorSpeakers:
    def __init__(
        self, log_alpha: Tensor, log_frequency: Tensor, fit: StrategyFit, learned: LearnedSpeaker
    ) -> None:
        self._learned = learned
        self._habits = lru_cache(maxsize=1)(learned.habits)
        self._log_alpha = log_alpha
        self._log_frequency = log_frequency
        self._smoothing = fit.smoothing
        self._mixture = log_alpha.new_tensor([fit.mixture[name] for name in MIXTURE_COMPONENTS])

    def speak(self, strategy: str, log_phi: Tensor, history: Sequence[str] = ()) -> Tensor:
        """log P(term | target), where the target is the first object. No term is impossible.

        Only the learned speaker heeds `history`, the terms said so far.
        """
        if strategy == "learned":
            habits = self._habits(tuple(history)).expand(*log_phi.shape[:OBJECTS], -1, -1)
            return self._learned(log_phi, self._log_alpha, habits)
        if strategy == "mixture":
            return mixture.mix(self._components(log_phi)[..., 0, :, :], self._mixture)
        log_p = SPEAKERS[strategy](log_phi, self._log_alpha)[..., 0, :]
        return mixture.smooth(log_p, self._log_frequency, self._smoothing[strategy])

    def strategy_posterior(self, log_phi: Tensor) -> Tensor:
        """P(component | target, term), shaped [..., objects, terms, components]."""
        return mixture.strategy_posterior(self._components(log_phi), self._mixture)

    def _components(self, log_phi: Tensor) -> Tensor:
        return mixture_components(log_phi, self._log_alpha, self._log_frequency)
