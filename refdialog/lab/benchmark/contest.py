"""Every system on every corpus."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from tqdm import tqdm

from refdialog.lab.benchmark.episodes import Episode
from refdialog.lab.benchmark.play import Outcome, Score, play
from refdialog.lab.benchmark.systems import (
    UNLIMITED,
    Mindless,
    System,
    WithoutAdaptation,
    WithoutSight,
    Workshop,
)
from refdialog.lab.policies import baselines, sarsa
from refdialog.lab.policies.best_response import BestResponse
from refdialog.posg.policy import Decision, Situation, Tactic
from refdialog.posg.referents import ReferentBelief
from refdialog.posg.reward import ErrorBudget

_Key = TypeVar("_Key", bound=Hashable)

OURS, POMDP = "ours (lookahead)", "single-agent POMDP"
USUAL_RATE = 0.02
RATES = (0.005, 0.01, USUAL_RATE, 0.05, 0.1, 0.2)
ABLATIONS = {
    "everything": System(),
    "no task stack": System(knows_tasks=False),
    "no nested belief": System(partner_model=WithoutSight),
    "no adaptation": System(partner_model=WithoutAdaptation),
}
_SOLVED_RATES = (0.01, USUAL_RATE, 0.05)


def scores(systems: Mapping[_Key, System], episodes: Sequence[Episode]) -> dict[_Key, Score]:
    """All systems meet the same partner, who slips at the same turns."""
    workshop = Workshop()
    outcomes: dict[_Key, list[Outcome]] = defaultdict(list)
    for seed, episode in enumerate(tqdm(episodes, "dialogues", leave=False)):
        for key, system in systems.items():
            outcomes[key] += play(workshop.dialogue(system, episode), episode, seed)
        workshop.forget()
    return {key: Score.of(found) for key, found in outcomes.items()}


def contestants(tuning: Sequence[Episode]) -> dict[tuple[str, float], System]:
    """By name, and by the error rate aimed at. Those that need data learn from `tuning`."""
    openings = _openings(tuning)
    of_targets = [belief.probabilities[target] for belief, target in openings]
    systems = {(OURS, rate): System(rate) for rate in RATES}
    for rate in _SOLVED_RATES:
        limit = ErrorBudget(rate).most_doubt
        learned = sarsa.train([belief for belief, _ in openings], limit)
        systems["linear Q by SARSA", rate] = System(UNLIMITED, learned)
        systems["iterated best response", rate] = System(UNLIMITED, BestResponse.solve(limit))
    systems["never ask", USUAL_RATE] = System(UNLIMITED, baselines.never_ask)
    systems["always confirm", USUAL_RATE] = System(UNLIMITED, baselines.always_confirm)
    for rate in RATES:
        systems["fixed threshold", rate] = System(UNLIMITED, baselines.Threshold(1 - rate))
        conformal = baselines.Conformal.calibrated(of_targets, rate)
        systems["conformal sets", rate] = System(UNLIMITED, conformal)
        systems[POMDP, rate] = System(rate, partner_model=Mindless, knows_tasks=False, literal=True)
    return systems


def _openings(episodes: Sequence[Episode]) -> list[tuple[ReferentBelief, str]]:
    """The belief after the opening words of each request, and its target."""
    found: list[tuple[ReferentBelief, str]] = []
    beliefs: list[ReferentBelief] = []

    def note_and_settle(situation: Situation) -> list[Decision]:
        beliefs.append(situation.belief)
        return [situation.settle, Decision(Tactic.REPORT_MISSING)]

    workshop, system = Workshop(), System(UNLIMITED, note_and_settle)
    for episode in episodes:
        played = play(workshop.dialogue(system, episode), episode, 0)
        for one, _ in zip(episode.rounds, played, strict=True):
            found += [(belief, one.target) for belief in beliefs[:1]]
            beliefs.clear()
        workshop.forget()
    return found
