"""The Rational Speech Acts model. Tables are log probabilities shaped [..., objects, messages]."""

from torch import Tensor

from refdialog.pragmatics.tables import OBJECTS, TERMS, log_normalize
from refdialog.world.errors import RefdialogError


def listener(log_likelihood: Tensor, log_prior: Tensor | None = None) -> Tensor:
    """L(object | message) ∝ likelihood · prior, where the likelihood is a lexicon or a speaker."""
    if log_prior is not None:
        log_likelihood = log_likelihood + log_prior.unsqueeze(TERMS)
    return log_normalize(log_likelihood, OBJECTS)


def speaker(log_listener: Tensor, cost: Tensor | float = 0.0, rationality: float = 1.0) -> Tensor:
    """S(message | object) ∝ exp λ(log L(object | message) - cost(message))."""
    if not rationality > 0:
        raise RefdialogError(f"RSA rationality must be above 0, not {rationality}.")
    utility = log_listener - cost
    return log_normalize(utility if rationality == 1 else rationality * utility, TERMS)


def recursive_listener(
    log_lexicon: Tensor,
    depth: int,
    log_prior: Tensor | None = None,
    cost: Tensor | float = 0.0,
    rationality: float = 1.0,
) -> Tensor:
    """The listener who reasons about `depth` speakers. Depth 0 is the literal listener."""
    if depth < 0:
        raise RefdialogError(f"An RSA listener's depth must be 0 or more, not {depth}.")
    beliefs = listener(log_lexicon, log_prior)
    for _ in range(depth):
        beliefs = listener(speaker(beliefs, cost, rationality), log_prior)
    return beliefs


def recursive_speaker(
    log_lexicon: Tensor,
    depth: int,
    log_prior: Tensor | None = None,
    cost: Tensor | float = 0.0,
    rationality: float = 1.0,
) -> Tensor:
    """The speaker who addresses the listener of one depth less."""
    if depth < 1:
        raise RefdialogError(f"An RSA speaker's depth must be 1 or more, not {depth}.")
    audience = recursive_listener(log_lexicon, depth - 1, log_prior, cost, rationality)
    return speaker(audience, cost, rationality)
