"""Floors a little under the figures for a fixed sample, so that a loss of accuracy is noticed."""

import pytest

from refdialog.lab.evaluation import listener


@pytest.fixture(scope="module")
def figures(data):
    return listener.evaluate(data, share=0.08)


def test_colour_words_are_understood_with_calibrated_probabilities(figures):
    assert figures.color_accuracy >= 0.895
    assert figures.calibration_error <= 0.032  # the sample's noise adds to that of the whole, 0.013


def test_spatial_instructions_and_kinds(figures):
    assert figures.block_accuracy >= 0.60
    assert figures.kind_accuracy >= 0.81


def test_social_talk_is_no_request(figures):
    assert figures.false_requests < 0.01


def test_absence_is_noticed_with_few_false_alarms(figures):
    kitchens, colors, _ = figures.absence.values()
    assert kitchens.flagged >= 0.89
    assert max(kitchens.false_alarms, colors.false_alarms) <= 0.02


def test_the_tables_give_the_figures(figures):
    accuracy, absence = map(str, listener.tables(figures))
    assert f"{figures.block_accuracy:.1%}" in accuracy
    assert all(name in absence for name in figures.absence)
