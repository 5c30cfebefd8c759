"""The shipped policy's figures, with a little slack, and the whole benchmark in miniature."""

import pytest

from refdialog.lab.benchmark import contest, episodes
from refdialog.lab.benchmark.kitchen_tasks import kitchen_tasks
from refdialog.lab.benchmark.play import Score
from refdialog.lab.benchmark.systems import System
from refdialog.lab.evaluation import dialogue


def score(played, system=None):
    return contest.scores({"it": system or System()}, played)["it"]


def test_colours(data):
    found = score(episodes.one_at_a_time(episodes.color_games(data, tuning=False))[::2])
    assert found.right >= 0.975
    assert found.wrong <= 0.02
    assert found.questions <= 0.52


def test_blocks(data):
    found = score(episodes.blocks(data, tuning=False)[::2])
    assert found.right >= 0.96
    assert found.questions <= 1.7


def test_the_task_stack_saves_questions(data):
    played = kitchen_tasks(data, tuning=False)[:100]
    ours, without = score(played), score(played, contest.ABLATIONS["no task stack"])
    assert ours.wrong <= 0.02
    assert ours.questions < 0.7 * without.questions


def test_questions_are_read_off_between_settings():
    curve = {0.1: Score(0.9, 0.1, 0.2), 0.01: Score(0.98, 0.02, 1.0)}
    assert dialogue.questions_for(curve, 0.94) == pytest.approx(0.6)
    assert dialogue.questions_for(curve, 0.99) is None


def test_the_benchmark_tabulates_and_plots_every_system(data, tmp_path):
    figures = dialogue.evaluate(data, every=400)
    headline = dialogue.tables(figures)[0]
    assert (len(headline.rows), len(headline.header)) == (8, 5)
    dialogue.plot(figures, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
