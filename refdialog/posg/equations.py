"""The belief updates of "Reference as a POSG". States are the last axis of a belief.

Every act is appended to the conversation, and does nothing else by chance. So T is 0 or 1, and a
state after an act is the pair of that act and the state before it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from heapq import nlargest
from typing import TypeVar

import numpy as np

from refdialog.semantics.scales import Floats

_State = TypeVar("_State", bound=Hashable)

_NEGLIGIBLE = 1e-5


def after_own_act(belief: Floats, observation: Floats) -> tuple[Floats, Floats]:
    """Equation 1, and Pr(o | b, a). `observation` is Ω(o | a, s').

    An observation that no state explains says that the model is wrong, and not which state is
    right, so it leaves the belief as it was.
    """
    joint = belief * observation
    evidence = joint.sum(-1, keepdims=True)
    possible = evidence > 0
    return np.where(possible, joint / np.where(possible, evidence, 1), belief), evidence[..., 0]


def act_posterior(policy: Floats, observation: Floats) -> tuple[Floats, Floats]:
    """Equation 2, and Pr(o | s). `policy` is π, [states, acts], and `observation` Ω(o | a)."""
    return after_own_act(policy, observation)


def after_partners_act(belief: Floats, policy: Floats, observation: Floats) -> Floats:
    """Equation 3, over [states, acts].

    As printed it multiplies Pr(a | o, s) by Ω(o | a), which counts the words twice. Bayes' rule
    has Pr(o | s) there, and that is also what lets an act be evidence of the task behind it.
    """
    acts, evidence = act_posterior(policy, observation)
    return after_own_act(belief, evidence)[0][:, None] * acts


def merged(weighted: Iterable[tuple[_State, float]]) -> dict[_State, float]:
    """Histories that lead to the same state become one."""
    states: dict[_State, float] = defaultdict(float)
    for state, weight in weighted:
        states[state] += weight
    return dict(states)


def pruned(states: dict[_State, float], most: int) -> dict[_State, float]:
    """The likeliest states, as a distribution."""
    least = _NEGLIGIBLE * max(states.values())
    kept = [pair for pair in nlargest(most, states.items(), lambda p: p[1]) if pair[1] >= least]
    total = sum(weight for _, weight in kept)
    return {state: weight / total for state, weight in kept}
