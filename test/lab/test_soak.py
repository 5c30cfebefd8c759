from pathlib import Path

from refdialog.lab.speed import soak


def test_a_short_soak_talks_acts_and_holds_on_to_little(monkeypatch):
    monkeypatch.setattr(soak, "_KITCHENS", 2)
    figures = soak.measure(Path(), turns=200, frames=40, stretches=2)
    first, last = figures.stretches
    assert (last.turns, last.frames) == (200, 40)
    assert min(figures.plans, figures.questions) > 10
    assert last.python_objects - first.python_objects < 3000
    assert len(soak.tables(figures)[0].rows) == 2
