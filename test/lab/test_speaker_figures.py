"""Floors a little under the measured figures, on a fixed sample of the things to be described."""

import pytest
from support import ROOT

from refdialog.lab import judge
from refdialog.lab.corpora import cic
from refdialog.lab.evaluation import speaker
from refdialog.lab.evaluation.speaker import ALL_BLOCKS, BLOCKS, COLORS, KITCHENS, OURS, PEOPLE


@pytest.fixture(scope="module")
def figures(data):
    return speaker.evaluate(data, share=0.03)


def test_the_learned_colour_speaker_predicts_people(figures):
    assert figures.perplexity <= 8.0
    assert figures.perplexity_with_history <= 6.6


def test_colours_are_understood_with_under_half_of_peoples_misses(figures):
    ours, people = (figures.communication[COLORS][name] for name in (OURS, PEOPLE))
    assert ours.understood >= max(0.96, (1 + people.understood) / 2)
    assert ours.words <= 5


@pytest.mark.parametrize(
    ("setting", "floor"), [(BLOCKS, 0.89), (ALL_BLOCKS, 0.95), (KITCHENS, 0.97)]
)
def test_scenes_are_understood_in_fewer_words_than_people_use(figures, setting, floor):
    scores = figures.communication[setting]
    assert min(scores[OURS].understood, scores[speaker.OWN_LISTENER].understood) >= floor
    assert scores[OURS].words < 0.55 * figures.communication[BLOCKS][PEOPLE].words


def test_more_samples_help_and_beam_search_matches_many(figures):
    few, some, beam = (figures.sampling[name].understood for name in ("1", "30", "beam search"))
    assert few < some <= beam


def test_attributes_are_chosen_as_people_choose_them(figures):
    assert figures.selection.exact >= 0.34
    assert figures.selection_with_habits.exact >= 0.44
    assert figures.selection_with_habits.dice >= 0.81


def test_pragmatic_instructions_are_followed_more_often(figures):
    for setting in ("made-up kitchens", "ALFRED"):
        base, pragmatic = figures.plans[setting].values()
        assert pragmatic.pragmatic >= base.pragmatic + 0.15


def test_the_docs_give_the_figures_that_need_no_sampling(figures):
    page = (ROOT / "docs" / "speaker.md").read_text()
    assert str(speaker.tables(figures)[2]).partition("\n\n")[2] in page


def test_the_judge_scores_no_game_that_it_or_the_speaker_learned_from(data):
    train, (learned, scored) = cic.load(data, "train"), judge.split_games(cic.load(data, "dev"))
    games = [{r.game for r in rounds} for rounds in (train, learned, scored)]
    assert sum(map(len, games)) == len(set.union(*games))
    assert abs(len(games[1]) - len(games[2])) <= 1
