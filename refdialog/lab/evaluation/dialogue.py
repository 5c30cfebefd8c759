"""Success against questions, for the shipped policy and its rivals."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from refdialog.lab.benchmark import episodes
from refdialog.lab.benchmark.kitchen_tasks import kitchen_tasks
from refdialog.lab.benchmark.play import Score
from refdialog.lab.evaluation.sampling import sample
from refdialog.lab.evaluation.table import Table
from refdialog.world.errors import RefdialogError

_CORPORA = {
    "colours": episodes.color_games,
    "blocks": episodes.blocks,
    "ALFRED": episodes.household_plans,
    "kitchen tasks": kitchen_tasks,
}
_MOST_TUNING_EPISODES = 1500

Curve = Mapping[float, Score]  # by the error rate aimed at


@dataclass(frozen=True)
class Setting:
    requests: int
    curves: dict[str, dict[float, Score]]  # ours first
    ablations: dict[str, Score]  # empty where each dialogue has only one request


@dataclass(frozen=True)
class Figures:
    usual_rate: float
    settings: dict[str, Setting]


def evaluate(data: Path, share: float = 1.0) -> Figures:
    """`share` of the dialogues, for a quick trial."""
    if not (find_spec("scipy") and find_spec("matplotlib")):
        raise RefdialogError('The dialogue benchmark needs: pip install ".[eval]"')
    from refdialog.lab.benchmark import contest

    settings = {}
    for name, load in _CORPORA.items():
        tuning, whole = (sample(load(data, tuning=half), share, least=1) for half in (True, False))
        measured = whole
        if load is episodes.color_games:
            tuning, measured = episodes.one_at_a_time(tuning), episodes.one_at_a_time(whole)
        systems = contest.contestants(tuning[:: len(tuning) // _MOST_TUNING_EPISODES + 1])
        curves: dict[str, dict[float, Score]] = {}
        for (system, rate), score in contest.scores(systems, measured).items():
            curves.setdefault(system, {})[rate] = score
        requests = sum(len(episode.rounds) for episode in whole)
        ablations = contest.scores(contest.ABLATIONS, whole) if requests > len(whole) else {}
        settings[name] = Setting(requests, curves, ablations)
    return Figures(contest.USUAL_RATE, settings)


def questions_for(curve: Curve, right: float) -> float | None:
    """The fewest questions with which a system is right this often, between its settings."""
    points = sorted((score.questions, score.right) for score in curve.values())
    reached = [questions for questions, share in points if share >= right]
    for (fewer, low), (more, high) in pairwise(points):
        if low < right <= high:
            reached.append(fewer + (more - fewer) * (right - low) / (high - low))
    return min(reached, default=None)


def tables(figures: Figures) -> list[Table]:
    settings, usual = figures.settings, figures.usual_rate
    curves = [setting.curves for setting in settings.values()]
    ours, *rivals = curves[0]
    ablated = {name: setting.ablations for name, setting in settings.items() if setting.ablations}

    def matching(of_setting: Mapping[str, Curve], system: str) -> str:
        questions = questions_for(of_setting[system], of_setting[ours][usual].right)
        return "not reached" if questions is None else f"{questions:.2f}"

    return [
        Table(
            f"Right, and questions a request, aiming at {usual:.0%} wrong",
            ["system", *(f"{name} ({setting.requests})" for name, setting in settings.items())],
            [[system, *(_cell(c[system][usual]) for c in curves)] for system in (ours, *rivals)],
        ),
        Table(
            "Questions needed to be right as often as ours",
            ["system", *settings],
            [[system, *(matching(c, system) for c in curves)] for system in (ours, *rivals)],
        ),
        Table(
            "Wrong objects, and questions a request",
            ["max_error", *settings],
            [
                [f"{rate:.1%}", *(_cell(c[ours][rate], c[ours][rate].wrong) for c in curves)]
                for rate in curves[0][ours]
            ],
        ),
        Table(
            "Right, and questions a request, over whole dialogues",
            ["model of the partner", *ablated],
            [
                [model, *(_cell(found[model], digits=3) for found in ablated.values())]
                for model in next(iter(ablated.values()))
            ],
        ),
    ]


def plot(figures: Figures, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(10, 7.5), layout="constrained")
    panels = figure.subplots(2, 2).flat
    for axes, (name, setting) in zip(panels, figures.settings.items(), strict=True):
        for index, (system, curve) in enumerate(setting.curves.items()):
            points = [(score.questions, score.right) for score in curve.values()]
            weight = {"linewidth": 2.5, "zorder": 3} if index == 0 else {"linewidth": 1}
            axes.plot(*zip(*points, strict=True), marker="osD^vPX*"[index], label=system, **weight)
        axes.set(title=name, xlabel="questions a request", ylabel="right")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    try:
        figure.savefig(path, dpi=90)
    except (OSError, ValueError) as error:
        raise RefdialogError(f"Cannot write the plot {path}: {error}") from error


def _cell(score: Score, share: float | None = None, digits: int = 2) -> str:
    return f"{score.right if share is None else share:.1%}, {score.questions:.{digits}f}"
