"""The colour speakers by name: the paper's strategies, their mixture, and the learned one."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from itertools import starmap
from pathlib import Path

import torch
from torch import Tensor

from refdialog import weights
from refdialog.pragmatics import mixture, strategies
from refdialog.pragmatics.learned_speaker import LearnedSpeaker
from refdialog.pragmatics.tables import OBJECTS

SPEAKERS: Mapping[str, Callable[[Tensor, Tensor], Tensor]] = {
    "literal": strategies.literal_speaker,
    "rgc": strategies.rgc_speaker,
    "rsa": strategies.rsa_speaker,
    "conservative": partial(strategies.conservative_speaker, rationality=2),
    "very_conservative": partial(strategies.conservative_speaker, rationality=15),
}
MIXED_SPEAKERS = ("rgc", "rsa", "very_conservative")
MIXTURE_COMPONENTS = (*MIXED_SPEAKERS, "frequency", "uniform")
PAPER_STRATEGIES = (*SPEAKERS, "mixture")
STRATEGIES = (*PAPER_STRATEGIES, "learned")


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


def mixture_components(spoken: Mapping[str, Tensor], frequency: Tensor, n_terms: int) -> Tensor:
    """The `MIXTURE_COMPONENTS`, stacked. `spoken` holds the unsmoothed speakers' distributions."""
    uniform = torch.full_like(frequency, 1 / n_terms)
    reasoned = [spoken[name] for name in MIXED_SPEAKERS]
    return torch.stack(torch.broadcast_tensors(*reasoned, frequency, uniform))


class ColorSpeakers:
    """`phi` is applicability, shaped [..., objects, terms] with the target first."""

    def __init__(
        self, alpha: Tensor, frequency: Tensor, fit: StrategyFit, learned: LearnedSpeaker
    ) -> None:
        self._learned = learned
        self._habits = lru_cache(maxsize=1)(learned.habits)
        self._alpha, self._log_alpha = alpha, alpha.log()
        self._frequency = frequency
        self._smoothing = fit.smoothing
        self._mixture = alpha.new_tensor([fit.mixture[name] for name in MIXTURE_COMPONENTS])

    def speak(self, strategy: str, phi: Tensor, history: Sequence[str] = ()) -> Tensor:
        """P(term | target), [..., terms]. No term is impossible.

        Only the learned speaker heeds `history`, the terms said so far.
        """
        if strategy == "learned":
            habits = self._habits(tuple(history)).expand(*phi.shape[:OBJECTS], -1, -1)
            return self._learned(phi.log(), self._log_alpha, habits).exp()
        if strategy == "mixture":
            return mixture.mix(self.components(phi), self._mixture)
        return self._smoothed(strategy, SPEAKERS[strategy](phi, self._alpha))

    def paper_strategies(self, phi: Tensor) -> list[Tensor]:
        """What `speak` gives for each of `PAPER_STRATEGIES`."""
        spoken = {name: speaker(phi, self._alpha) for name, speaker in SPEAKERS.items()}
        components = mixture_components(spoken, self._frequency, len(self._frequency))
        return [*starmap(self._smoothed, spoken.items()), mixture.mix(components, self._mixture)]

    def components(self, phi: Tensor) -> Tensor:
        """P(term | target, component), [components, ..., terms]."""
        spoken = {name: SPEAKERS[name](phi, self._alpha) for name in MIXED_SPEAKERS}
        return mixture_components(spoken, self._frequency, len(self._frequency))

    def strategy_posterior(self, phi: Tensor) -> Tensor:
        """P(component | target, term), [..., terms, components]."""
        return mixture.strategy_posterior(self.components(phi), self._mixture)

    def _smoothed(self, strategy: str, p: Tensor) -> Tensor:
        return mixture.smooth(p, self._frequency, self._smoothing[strategy])
