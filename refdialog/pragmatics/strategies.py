"""The speakers and listeners of McMahan & Stone (2020), for any number of objects.

`log_phi` is log applicability, shaped [..., objects, terms], and `log_alpha` is log availability,
shaped [terms]. Every result is a log probability with the shape of `log_phi`: a speaker's rows sum
to 1, one row for each possible target, and a listener's columns do.
"""

import math

import torch
from torch import Tensor

from refdialog.pragmatics import rsa
from refdialog.pragmatics.logspace import OBJECTS, TERMS, log1mexp, normalize


def literal_speaker(log_phi: Tensor, log_alpha: Tensor) -> Tensor:
    """Equation 1, S0: name the target as though it stood alone."""
    return normalize(log_phi + log_alpha, TERMS)


def literal_listener(log_phi: Tensor) -> Tensor:
    """Equation 2, L0."""
    return rsa.listener(log_phi)


def distinguishing_applicability(log_phi: Tensor) -> Tensor:
    """Equations 4 to 6, log ψ: the chance that a term's threshold admits the target alone."""
    if log_phi.shape[OBJECTS] < 2:
        return log_phi
    best, runner_up = log_phi.topk(2, dim=OBJECTS).values.split(1, dim=OBJECTS)
    # Only the best fit can exceed all its distractors, and its strongest one is the runner-up.
    return torch.where(log_phi > runner_up, best + log1mexp(runner_up - best), -math.inf)


def rgc_speaker(log_phi: Tensor, log_alpha: Tensor) -> Tensor:
    """Referential goal composition. Where no term sets the target apart, it speaks literally."""
    log_psi = distinguishing_applicability(log_phi)
    indistinct = log_psi.amax(TERMS, keepdim=True).isneginf()
    return literal_speaker(torch.where(indistinct, log_phi, log_psi), log_alpha)


def out_of_context_listener(log_phi: Tensor) -> Tensor:
    """Equation 8, L0+. What its columns lack of 1 is the reading "none of these"."""
    fits_nothing = log1mexp(log_phi.amax(OBJECTS, keepdim=True))
    return rsa.listener(torch.cat([log_phi, fits_nothing], dim=OBJECTS))[..., :-1, :]


def rsa_speaker(log_phi: Tensor, log_alpha: Tensor) -> Tensor:
    """Equation 7 over the out-of-context listener, S1+."""
    return rsa.speaker(out_of_context_listener(log_phi), cost=-log_alpha)


def conservative_speaker(log_phi: Tensor, log_alpha: Tensor, rationality: float) -> Tensor:
    """Equation 9, CB(λ): a literal speaker who shuns terms that could mean a distractor."""
    return normalize(rationality * literal_listener(log_phi) + log_phi + log_alpha, TERMS)
