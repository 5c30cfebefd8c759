"""Floors a little under the measured figures, on a share of the colour rounds and kitchens."""

import json
import subprocess
import sys

import pytest
from support import ROOT

from refdialog import weights
from refdialog.cli.main import main
from refdialog.lab import judge
from refdialog.lab.corpora import cic, tuna
from refdialog.lab.evaluation import speaker
from refdialog.lab.evaluation.speaker import ALL_BLOCKS, BLOCKS, COLORS, KITCHENS, OURS, PEOPLE


@pytest.fixture(scope="module")
def figures(data):
    return speaker.evaluate(data, share=0.1)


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
    assert scores[OURS].words < figures.communication[BLOCKS][PEOPLE].words / 2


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


def test_a_short_run_trains_the_speakers_models(data, tmp_path):
    options = ["--data", data, "--out", tmp_path, "--effort", "0.01"]
    train = [sys.executable, "-m", "refdialog.cli", "train", "speaker", "attributes", "judge"]
    subprocess.run([*train, *options], check=True, capture_output=True)
    for name in (weights.COLOR_SPEAKER, weights.JUDGE):
        assert (tmp_path / name).read_bytes() != (weights.folder() / name).read_bytes()
    trained, shipped = (
        json.loads((folder / weights.ATTRIBUTE_COSTS).read_text())
        for folder in (tmp_path, weights.folder())
    )
    assert trained == pytest.approx(shipped, abs=0.1)


def test_tuna_gains_the_papers_folds(tmp_path):
    trial = """<TRIAL CONDITION="+LOC"><DOMAIN>
        <ENTITY ID="1" TYPE="distractor"><ATTRIBUTE NAME="age" VALUE="young"/></ENTITY>
        <ENTITY ID="2" TYPE="target"><ATTRIBUTE NAME="age" VALUE="old "/></ENTITY>
    </DOMAIN></TRIAL>"""
    for domain, run in tuna.DOMAINS.items():
        files = {f"MachineLearning/TUNA_{domain}/Corpus/s7t1.xml": trial}
        files |= {f"learned-rsa/{run}/predictions.{k}.jsons": "" for k in range(tuna.FOLDS)}
        files[f"learned-rsa/{run}/predictions.3.jsons"] = '{"id": "s7t1", "gold": "[\'age:old\']"}'
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
    assert main(["data", "tuna", "--source", str(tmp_path), "--data", str(tmp_path)]) == 0
    expected = tuna.Trial("s7", 3, True, ({"age": "old"}, {"age": "young"}), ("age",))
    assert tuna.load(tmp_path, "people") == [expected]
