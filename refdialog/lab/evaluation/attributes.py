"""Attribute selection on TUNA, in the five folds of Monroe & Potts (2015)."""

from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from refdialog.lab.corpora import tuna
from refdialog.lab.training.attributes import AttributeSpeaker


@dataclass(frozen=True)
class Agreement:
    exact: float
    dice: float


def evaluate(data: Path, with_habits: bool) -> Agreement:
    """One model for each domain. Habits come from the speaker's trials in the training folds."""
    pairs: list[tuple[list[str], tuple[str, ...]]] = []
    for trials in (tuna.load(data, domain) for domain in tuna.DOMAINS):
        for fold in range(tuna.FOLDS):
            train = [trial for trial in trials if trial.fold != fold]
            test = [trial for trial in trials if trial.fold == fold]
            chosen = AttributeSpeaker(train, train if with_habits else ()).fit(train).choose(test)
            pairs += zip(chosen, (trial.said for trial in test), strict=True)
    return Agreement(
        mean(sorted(ours) == sorted(said) for ours, said in pairs),
        mean(
            2 * len(set(ours) & set(said)) / max(len(ours) + len(said), 1) for ours, said in pairs
        ),
    )
