"""The shipped policy's figures on a fixed sample, with slack, and the benchmark in brief."""

import pytest
from support import scene_of, thing

from refdialog.lab.benchmark import contest, episodes
from refdialog.lab.benchmark.kitchen_tasks import kitchen_tasks
from refdialog.lab.benchmark.play import Score
from refdialog.lab.benchmark.systems import System, Workshop
from refdialog.lab.evaluation import dialogue


def score(played, system=None):
    return contest.scores({"it": system or System()}, played)["it"]


def test_colours(data):
    found = score(episodes.one_at_a_time(episodes.color_games(data, tuning=False))[::12])
    assert found.right >= 0.97
    assert found.wrong <= 0.025
    assert found.questions <= 0.52


def test_blocks(data):
    found = score(episodes.blocks(data, tuning=False)[::5])
    assert found.right >= 0.935
    assert found.questions <= 1.5


def test_the_task_stack_saves_questions(data):
    played = kitchen_tasks(data, tuning=False)[:30]
    ours, without = score(played), score(played, contest.ABLATIONS["no task stack"])
    assert ours.wrong <= 0.02
    assert ours.questions < 0.8 * without.questions
    assert ours.wrong < without.wrong / 2


def test_readings_are_remembered_for_equal_scenes_and_no_others():
    listener = Workshop()._listeners[False]
    for name in ("a", "b", "c", "a"):
        (reading,) = listener.interpret("get the mug", scene_of(thing(name, "mug")))
        assert list(reading.acts[0].mention.likelihoods) == [name]
    assert len(listener.heard) == 3


def test_the_literal_rival_does_not_reason_about_other_words():
    scene = scene_of(thing("navy", "mug", "#102060"), thing("sky", "mug", "#60a0f0"))
    ours, literal = (
        listener.ground("the blue mug", scene).probabilities
        for listener in Workshop()._listeners.values()
    )
    assert abs(ours["navy"] - literal["navy"]) > 0.01


def test_questions_are_read_off_between_settings():
    curve = {0.1: Score(0.9, 0.1, 0.2), 0.01: Score(0.98, 0.02, 1.0)}
    assert dialogue.questions_for(curve, 0.94) == pytest.approx(0.6)
    assert dialogue.questions_for(curve, 0.99) is None


def test_the_benchmark_tabulates_and_plots_every_system(data, tmp_path, monkeypatch):
    monkeypatch.setattr(contest, "RATES", (contest.USUAL_RATE, 0.1))
    monkeypatch.setattr(contest, "_SOLVED_RATES", (contest.USUAL_RATE,))
    figures = dialogue.evaluate(data, share=0.001)
    headline = dialogue.tables(figures)[0]
    assert (len(headline.rows), len(headline.header)) == (8, 5)
    dialogue.plot(figures, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
