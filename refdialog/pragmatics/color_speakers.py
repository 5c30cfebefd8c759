"""The colour speakers by name: the paper's strategies, their mixture, and the learned one."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from refdialog import weights
from refdialog.pragmatics import mixture, strategies
from refdialog.pragmatics.learned_speaker import LearnedSpeaker, Readiness
from refdialog.pragmatics.tables import Table, like

SPEAKERS: Mapping[str, Callable[[Any, Any], Any]] = {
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


class ColorSpeakers:
    """`phi` is applicability, shaped [..., objects, terms] with the target first."""

    def __init__(
        self, alpha: Tensor, frequency: Tensor, fit: StrategyFit, learned: LearnedSpeaker
    ) -> None:
        self._learned = learned
        self._readiness = lru_cache(maxsize=2)(self._ready_after)
        self._alpha = alpha
        self._frequency, self._uniform = frequency, torch.full_like(frequency, 1 / len(frequency))
        self._smoothing = fit.smoothing
        self._mixture = [fit.mixture[name] for name in MIXTURE_COMPONENTS]

    def speak(self, strategy: str, phi: Table, history: Sequence[str] = ()) -> Table:
        """P(term | target), [..., terms]. No term is impossible.

        Only the learned speaker heeds `history`, the terms said so far.
        """
        if strategy == "learned":
            log_phi, ready = torch.as_tensor(phi).log(), self._readiness(tuple(history))
            return like(phi, self._learned.choose(log_phi, ready).exp())
        if strategy == "mixture":
            return self._mixed(self.unsmoothed(MIXED_SPEAKERS, phi))
        return self._smoothed(strategy, SPEAKERS[strategy](phi, like(phi, self._alpha)))

    @torch.inference_mode(False)  # what is kept may later meet a gradient
    def _ready_after(self, history: tuple[str, ...]) -> Readiness:
        tally = torch.from_numpy(self._learned.tally(history)).to(self._alpha, non_blocking=True)
        return self._learned.readiness(self._alpha.log(), self._learned.habits(tally))

    def paper_strategies(self, phi: Table) -> list[Table]:
        """What `speak` gives for each of `PAPER_STRATEGIES`."""
        spoken: dict[str, Table] = dict(zip(SPEAKERS, self.unsmoothed(SPEAKERS, phi), strict=True))
        found: list[Table] = [self._smoothed(name, p) for name, p in spoken.items()]
        found.append(self._mixed([spoken[name] for name in MIXED_SPEAKERS]))
        return found

    def unsmoothed(self, names: Iterable[str], phi: Table) -> list[Table]:
        alpha = like(phi, self._alpha)
        return [SPEAKERS[name](phi, alpha) for name in names]

    def strategy_posterior(self, phi: Tensor) -> Tensor:
        """P(component | target, term), [..., terms, components]."""
        spoken = [*self.unsmoothed(MIXED_SPEAKERS, phi), self._frequency, self._uniform]
        components = torch.stack(torch.broadcast_tensors(*spoken), dim=-1)
        return mixture.strategy_posterior(components, components.new_tensor(self._mixture))

    def _smoothed(self, strategy: str, p: Table) -> Table:
        return mixture.smooth(p, like(p, self._frequency), self._smoothing[strategy])

    def _mixed(self, reasoned: list[Table]) -> Table:
        priors: list[Table] = [like(reasoned[0], self._frequency), like(reasoned[0], self._uniform)]
        return mixture.mix(reasoned + priors, self._mixture)
