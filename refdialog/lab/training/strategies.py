"""Scoring the speaker strategies on people's words, and fitting their weights."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from refdialog.lab.corpora.cic import Round
from refdialog.pragmatics import mixture
from refdialog.pragmatics.color_speakers import (
    MIXED_SPEAKERS,
    MIXTURE_COMPONENTS,
    PAPER_STRATEGIES,
    SPEAKERS,
    ColorSpeakers,
    StrategyFit,
)
from refdialog.semantics.xkcd_model import (
    CONTEXTS_AT_ONCE,
    XkcdModel,
    hsv_from_rgb,
    term_frequencies,
)
from refdialog.world.errors import RefdialogError
from refdialog.world.lexicon import Lexicon

_SMALLEST_WEIGHT = 1e-6  # so that no term becomes impossible


@dataclass(frozen=True)
class LabelledRounds:
    """The rounds whose director said one XKCD term."""

    rounds: list[Round]
    rgb: NDArray[np.float32]
    labels: Tensor

    @classmethod
    def of(cls, rounds: Sequence[Round], lexicon: Lexicon) -> "LabelledRounds":
        labelled = [r for r in rounds if r.xkcd_label in lexicon.index]
        if not labelled:
            raise RefdialogError("No Colors in Context round is labelled with a known colour term.")
        labels = torch.tensor([lexicon.index[str(r.xkcd_label)] for r in labelled])
        return cls(labelled, np.array([r.rgb for r in labelled], np.float32), labels)

    def said(self, model: XkcdModel, speakers: Callable[[Tensor], Iterable[Tensor]]) -> Tensor:
        """P(the term said), [speakers, rounds], where `speakers` takes φ to their distributions."""
        device = model.availability.device
        hsv = hsv_from_rgb(self.rgb).to(device).split(CONTEXTS_AT_ONCE)
        labels = self.labels.to(device)[:, None].split(CONTEXTS_AT_ONCE)
        batches = [
            torch.cat([p.gather(1, terms) for p in speakers(model.applicability(colors))], dim=1)
            for colors, terms in zip(hsv, labels, strict=True)
        ]
        return torch.cat(batches).T

    def perplexities(self, model: XkcdModel, speakers: ColorSpeakers) -> dict[str, float]:
        """Of each of the paper's strategies."""
        said = self.said(model, speakers.paper_strategies)
        return dict(zip(PAPER_STRATEGIES, (-said.log().mean(1)).exp().tolist(), strict=True))


def fit_strategies(train: LabelledRounds, model: XkcdModel, lexicon: Lexicon) -> StrategyFit:
    """Smoothing is a mixture of two, so EM fits those weights too."""
    alpha = model.log_availability().exp()
    frequency = term_frequencies(lexicon)
    said = train.said(model, lambda phi: [speaker(phi, alpha) for speaker in SPEAKERS.values()])
    spoken, fallback = dict(zip(SPEAKERS, said.cpu(), strict=True)), frequency[train.labels]
    smoothing = {name: _fitted(p, fallback)[0] for name, p in spoken.items()}
    uniform = torch.full_like(fallback, 1 / len(frequency))
    shares = _fitted(*(spoken[name] for name in MIXED_SPEAKERS), fallback, uniform)
    return StrategyFit(smoothing, dict(zip(MIXTURE_COMPONENTS, shares, strict=True)))


def _fitted(*components: Tensor) -> list[float]:
    shares = mixture.fit_weights(torch.stack(components, dim=-1)).clamp(min=_SMALLEST_WEIGHT)
    return (shares / shares.sum()).tolist()
