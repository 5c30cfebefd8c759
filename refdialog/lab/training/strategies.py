"""Scoring the speaker strategies on people's words, and fitting their weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from refdialog.lab.corpora.cic import Round
from refdialog.pragmatics import mixture
from refdialog.pragmatics.color_speakers import (
    MIXTURE_COMPONENTS,
    SPEAKERS,
    ColorSpeakers,
    StrategyFit,
    mixture_components,
)
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb, log_frequencies
from refdialog.world.errors import RefdialogError
from refdialog.world.lexicon import Lexicon

_SMALLEST_WEIGHT = 1e-6  # so that no term becomes impossible


@dataclass(frozen=True)
class LabelledRounds:
    """The rounds whose director said one XKCD term, as the colour model sees them."""

    rounds: list[Round]
    labels: Tensor
    log_phi: Tensor
    log_alpha: Tensor
    log_frequency: Tensor

    @classmethod
    def of(cls, rounds: Sequence[Round], model: XkcdModel, lexicon: Lexicon) -> "LabelledRounds":
        labelled = [r for r in rounds if r.xkcd_label in lexicon.index]
        if not labelled:
            raise RefdialogError("No Colors in Context round is labelled with a known colour term.")
        return cls(
            labelled,
            torch.tensor([lexicon.index[str(r.xkcd_label)] for r in labelled]),
            model.log_applicability(hsv_from_rgb([r.rgb for r in labelled])),
            model.log_availability(),
            log_frequencies(lexicon),
        )

    def said(self, table: Tensor) -> Tensor:
        """From [rounds, objects, terms, ...], the entries for the target and the term said."""
        return table[torch.arange(len(self.labels)), 0, self.labels]

    def components(self) -> Tensor:
        """log P(what was said) under each component of the mixture: [rounds, components]."""
        return self.said(mixture_components(self.log_phi, self.log_alpha, self.log_frequency))

    def perplexity(self, strategy: str, speakers: ColorSpeakers) -> float:
        log_p = speakers.speak(strategy, self.log_phi)
        return float((-log_p[torch.arange(len(self.labels)), self.labels].mean()).exp())


def fit_strategies(train: LabelledRounds) -> StrategyFit:
    """Smoothing is a mixture of two, so EM fits those weights too."""

    def fitted(log_components: Tensor) -> list[float]:
        shares = mixture.fit_weights(log_components).clamp(min=_SMALLEST_WEIGHT)
        return [float(share) for share in shares / shares.sum()]

    fallback = train.log_frequency[train.labels]
    smoothing = {
        name: fitted(
            torch.stack([train.said(speaker(train.log_phi, train.log_alpha)), fallback], dim=-1)
        )[0]
        for name, speaker in SPEAKERS.items()
    }
    shares = fitted(train.components())
    return StrategyFit(smoothing, dict(zip(MIXTURE_COMPONENTS, shares, strict=True)))
