from refdialog.lab.evaluation import perception
from refdialog.lab.evaluation.boxes import Tally
from refdialog.lab.speed import perception as speed


def test_two_finds_of_one_object_count_once():
    assert Tally.of([(0, 0, 10, 10)], [(0, 0, 10, 10), (0, 0, 10, 9)]) == Tally(1, 2, 1)


def test_perception_keeps_its_figures(data):
    figures = perception.evaluate(data, count=4, first_seed=200)
    photographs = figures.photographs
    assert min(photographs.blocks.precision, photographs.blocks.recall) >= 0.9
    assert photographs.umd.recall >= 0.95
    assert photographs.osd.f1 >= 0.7
    assert all(tally.f1 >= 0.93 for tally in figures.kitchens.values())
    assert all(ids.switches <= 1 and ids.sightings > 50 for ids in figures.ids.values())
    assert sum(light.unchanged for light in figures.constancy) >= 0.85 * len(figures.constancy)
    assert "UMD" in str(perception.tables(figures)[0])


def test_the_benchmark_scores_what_it_times(data):
    figures = speed.measure(data, repeats=1)
    assert figures.timings["refdialog, RGB-D"].f1 >= 0.7
    assert "Open3D" in str(speed.tables(figures)[0])
