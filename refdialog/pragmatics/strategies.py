"""The speakers and listeners of McMahan & Stone (2020), for any number of objects.

`phi` is applicability, shaped [..., objects, terms] with the target first, and `alpha` is
availability, shaped [terms]. A speaker gives P(term | target), shaped [..., terms].

These work on probabilities, as the paper does: a logarithm costs as much as six products, and the
colour model's φ stays far above the smallest float. `rsa` has the recursion, which needs logs.
"""

from torch import Tensor

from refdialog.pragmatics.tables import OBJECTS, TERMS, normalize


def literal_speaker(phi: Tensor, alpha: Tensor) -> Tensor:
    """Equation 1, S0: name the target as though it stood alone."""
    return normalize(_target(phi) * alpha, TERMS)


def literal_listener(phi: Tensor) -> Tensor:
    """Equation 2, L0(object | term), shaped like `phi`."""
    return normalize(phi, OBJECTS)


def distinguishing_applicability(phi: Tensor) -> Tensor:
    """Equations 4 to 6, ψ: the chance that a term's threshold admits the target alone."""
    if phi.shape[OBJECTS] == 1:
        return _target(phi)
    return (_target(phi) - phi[..., 1:, :].amax(OBJECTS)).relu_()


def rgc_speaker(phi: Tensor, alpha: Tensor) -> Tensor:
    """Referential goal composition. Where no term sets the target apart, it speaks literally."""
    psi = distinguishing_applicability(phi)
    indistinct = psi.sum(TERMS, keepdim=True).logical_not_()
    return normalize(psi.addcmul(indistinct, _target(phi)) * alpha, TERMS)


def pragmatic_speaker(listener: Tensor, alpha: Tensor) -> Tensor:
    """Equation 7, S1, for each object in a listener's table, or for its one row."""
    return normalize(listener * alpha, TERMS)


def out_of_context_listener(phi: Tensor) -> Tensor:
    """Equation 8, L0+(target | term). A term that fits nothing well may mean "none of these"."""
    return _target(phi) / (phi.sum(OBJECTS) - phi.amax(OBJECTS) + 1)


def rsa_speaker(phi: Tensor, alpha: Tensor) -> Tensor:
    """S1+, who addresses the out-of-context listener."""
    return pragmatic_speaker(out_of_context_listener(phi), alpha)


def conservative_speaker(phi: Tensor, alpha: Tensor, rationality: float) -> Tensor:
    """Equation 9, CB(λ): a literal speaker who shuns terms that could mean a distractor."""
    # In proportion to L0 to the power λ, which itself can underflow for every term at once.
    clarity = (rationality * _target(literal_listener(phi)).log()).softmax(TERMS)
    return normalize(clarity * _target(phi) * alpha, TERMS)


def _target(table: Tensor) -> Tensor:
    return table.select(OBJECTS, 0)
