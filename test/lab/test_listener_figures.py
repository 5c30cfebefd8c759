"""Floors a little under the measured figures, so that a change which costs accuracy is noticed."""

import pytest
from support import lacking

from refdialog.lab.evaluation import listener


@pytest.fixture(scope="module")
def figures(data):
    return listener.evaluate(data)


def test_colour_words_are_understood_with_calibrated_probabilities(figures):
    assert figures.color_accuracy >= 0.90
    assert figures.calibration_error <= 0.015


def test_spatial_instructions_and_kinds(figures):
    assert figures.block_accuracy >= 0.61
    assert figures.kind_accuracy >= 0.81


def test_social_talk_is_no_request(figures):
    if figures.false_requests is None:
        lacking("no TEACh corpus")
    assert figures.false_requests < 0.01


def test_absence_is_noticed_with_few_false_alarms(figures):
    kitchens, colors, _ = figures.absence.values()
    assert kitchens.flagged >= 0.89
    assert max(kitchens.false_alarms, colors.false_alarms) <= 0.02
