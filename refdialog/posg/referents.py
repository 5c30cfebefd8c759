"""The belief over which object the partner means."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from refdialog.world.acts import Mention

_UNSEEN_FIT = 0.1  # of an object that the listener did not have in its scene
_SLIP = 0.002  # the chance of a yes that meant no, or the reverse


@dataclass(frozen=True)
class ReferentBelief:
    """`probabilities` and `absent`, the chance that it is none of them, sum to 1."""

    probabilities: dict[str, float]
    absent: float

    @classmethod
    def from_prior(cls, weights: Mapping[str, float]) -> "ReferentBelief":
        """Weights are relative to an ordinary object, which has 1."""
        return cls._normalized(weights, 1.0)

    @classmethod
    def uniform(cls, ids: Collection[str]) -> "ReferentBelief":
        return cls.from_prior(dict.fromkeys(ids, 1.0))

    @property
    def best(self) -> str | None:
        return min(self.probabilities, key=self._rank, default=None)

    def ranked(self) -> list[str]:
        return sorted(self.probabilities, key=self._rank)

    def after(self, mention: Mention) -> "ReferentBelief":
        """Bayes' rule."""
        fit = mention.likelihoods
        weights = {name: p * fit.get(name, _UNSEEN_FIT) for name, p in self.probabilities.items()}
        return self._normalized(weights, self.absent * mention.absent)

    def after_answer(self, asked_about: Collection[str], yes: bool) -> "ReferentBelief":
        inside, outside = (1 - _SLIP, _SLIP) if yes else (_SLIP, 1 - _SLIP)
        weights = {
            name: p * (inside if name in asked_about else outside)
            for name, p in self.probabilities.items()
        }
        return self._normalized(weights, self.absent * outside)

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

    @classmethod
    def _normalized(cls, weights: Mapping[str, float], absent: float) -> "ReferentBelief":
        total = sum(weights.values()) + absent
        if not total > 0:  # an impossible observation: it is none of these
            return cls(dict.fromkeys(weights, 0.0), 1.0)
        return cls({name: weight / total for name, weight in weights.items()}, absent / total)
