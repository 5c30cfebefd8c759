"""The speakers and listeners of McMahan & Stone (2020), for any number of objects.

`phi` is applicability, shaped [..., objects, terms] with the target first, and `alpha` is
availability, shaped [terms]. A speaker gives P(term | target), shaped [..., terms].

These work on probabilities, as the paper does: a logarithm costs as much as six products, and the
colour model's φ stays far above the smallest float. `rsa` has the recursion, which needs logs.
"""

from refdialog.pragmatics.tables import OBJECTS, TERMS, Table, largest, normalize, total


def literal_speaker(phi: Table, alpha: Table) -> Table:
    """Equation 1, S0: name the target as though it stood alone."""
    return normalize(_target(phi) * alpha, TERMS)


def literal_listener(phi: Table) -> Table:
    """Equation 2, L0(object | term), shaped like `phi`."""
    return normalize(phi, OBJECTS)


def distinguishing_applicability(phi: Table) -> Table:
    """Equations 4 to 6, ψ: the chance that a term's threshold admits the target alone."""
    if phi.shape[OBJECTS] == 1:
        return _target(phi)
    # The target's φ less its strongest distractor's, or 0 where that one fits better.
    return _target(largest(phi, OBJECTS) - largest(phi[..., 1:, :], OBJECTS))


def rgc_speaker(phi: Table, alpha: Table) -> Table:
    """Referential goal composition. Where no term sets the target apart, it speaks literally."""
    psi = distinguishing_applicability(phi)
    indistinct = total(psi, TERMS) == 0
    return normalize((psi + indistinct * _target(phi)) * alpha, TERMS)


def pragmatic_speaker(listener: Table, alpha: Table) -> Table:
    """Equation 7, S1, for each object in a listener's table, or for its one row."""
    return normalize(listener * alpha, TERMS)


def out_of_context_listener(phi: Table) -> Table:
    """Equation 8, L0+(object | term). What its columns lack of 1 is the reading "none of these"."""
    fits_nothing = 1 - largest(phi, OBJECTS)
    return phi / (fits_nothing + total(phi, OBJECTS))


def rsa_speaker(phi: Table, alpha: Table) -> Table:
    """S1+, who addresses the out-of-context listener."""
    return pragmatic_speaker(_target(out_of_context_listener(phi)), alpha)


def conservative_speaker(phi: Table, alpha: Table, rationality: float) -> Table:
    """Equation 9, CB(λ): a literal speaker who shuns terms that could mean a distractor."""
    understood = _target(literal_listener(phi))
    # Against the clearest term, or the power could underflow for every term at once.
    clarity = (understood / largest(understood, TERMS)) ** rationality
    return normalize(clarity * _target(phi) * alpha, TERMS)


def _target(table: Table) -> Table:
    return table[..., 0, :]
