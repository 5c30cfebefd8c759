"""The belief over which object the partner means."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from refdialog.posg.equations import after_own_act
from refdialog.semantics.scales import Floats
from refdialog.world.acts import Mention

_UNSEEN_FIT = 0.1  # of an object that the listener did not have in its scene
_CONTENDS = 0.01  # of the favourite's probability


@dataclass(frozen=True)
class ReferentBelief:
    """`probabilities` and `absent`, the chance that it is none of them, sum to 1."""

    probabilities: dict[str, float]
    absent: float

    @classmethod
    def from_prior(cls, weights: Mapping[str, float], absent: float = 1.0) -> "ReferentBelief":
        total = sum(weights.values()) + absent
        return cls({name: weight / total for name, weight in weights.items()}, absent / total)

    @classmethod
    def uniform(cls, ids: Collection[str]) -> "ReferentBelief":
        return cls.from_prior(dict.fromkeys(ids, 1.0))

    @property
    def best(self) -> str | None:
        return min(self.probabilities, key=self._rank, default=None)

    def ranked(self) -> list[str]:
        return sorted(self.probabilities, key=self._rank)

    def contenders(self) -> list[str]:
        """The objects that are really in doubt, likeliest first."""
        least = _CONTENDS * max(self.probabilities.values(), default=0.0)
        return sorted((n for n, p in self.probabilities.items() if p > least), key=self._rank)

    def doubt(self, referent: str | None) -> float:
        return 1 - self.probabilities.get(referent or "", 0.0)

    def after(self, mention: Mention) -> "ReferentBelief":
        fit = [mention.likelihoods.get(name, _UNSEEN_FIT) for name in self.probabilities]
        return self.observing([*fit, mention.absent])

    def observing(self, likelihoods: Sequence[float] | Floats) -> "ReferentBelief":
        """One likelihood for each object, in order, and a last for `absent`."""
        belief = np.array([*self.probabilities.values(), self.absent])
        *each, absent = after_own_act(belief, np.asarray(likelihoods))[0].tolist()
        return ReferentBelief(dict(zip(self.probabilities, each, strict=True)), absent)

    def within(self, present: Collection[str]) -> "ReferentBelief":
        """A vanished object's share goes to `absent`, and does not promote the runner-up."""
        gone = sum(p for name, p in self.probabilities.items() if name not in present)
        kept = {name: self.probabilities.get(name, 0.0) for name in present}
        return ReferentBelief(kept, self.absent + gone)

    def evidence(self, mention: Mention) -> float:
        """How well the words fit whatever is meant."""
        return sum(p * mention.likelihoods.get(name, 0.0) for name, p in self.probabilities.items())

    def _rank(self, name: str) -> tuple[float, str]:
        # Ties go by id, so that nothing depends on the order of the objects.
        return -round(self.probabilities[name], 9), name
