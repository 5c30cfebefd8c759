from pathlib import Path

from refdialog.lab.speed import commands, python


def test_each_call_of_the_python_api_is_timed():
    figures = python.Figures({40: python.at_size(40, trials=6)})
    (table,) = python.tables(figures)
    calls = {row[0] for row in table.rows}
    assert calls >= {"Scene.load", "hear: a request", "hear: an answer", "ground", "instruct"}
    assert all(0 < t.median_ms <= t.slowest_ms for t in figures.sizes[40].timings.values())


def test_each_command_is_timed(monkeypatch):
    monkeypatch.setattr(commands, "_INPUTS", {"small": (20, (320, 240))})
    (table,) = commands.tables(commands.measure(Path(), trials=1))
    assert {row[0] for row in table.rows} >= {"ground", "describe", "perceive", "--help"}
