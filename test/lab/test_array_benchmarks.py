from refdialog.lab.speed import rsa, strategies
from refdialog.pragmatics.color_speakers import STRATEGIES


def test_the_timed_rsa_speakers_agree(tmp_path):
    figures = rsa.measure(tmp_path, calls={3: 5, 20: 5})
    assert figures.largest_difference < 1e-6
    assert [len(row) for row in rsa.tables(figures)[0].rows] == [3, 3, 3]


def test_every_strategy_is_timed_and_every_labelled_round(data):
    one_context, all_rounds = strategies.tables(strategies.measure(data, calls=2, passes=1))
    assert [row[0] for row in one_context.rows] == list(STRATEGIES)
    assert all_rounds.rows[0][0] == "7,412"
