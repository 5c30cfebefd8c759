"""`refdialog train`, briefly."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from support import CONFIG

from refdialog import weights
from refdialog.lab.corpora import tidy, xkcd
from refdialog.lab.training import xkcd_model as train_xkcd
from refdialog.pragmatics.color_speakers import StrategyFit
from refdialog.semantics import network
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.world.lexicon import BASIC_TERMS, Lexicon


def train(*models, data, out, effort):
    """In a process of its own, since training changes which weights are in use."""
    options = ["--data", data, "--out", out, "--effort", str(effort)]
    command = [sys.executable, "-m", "refdialog.cli", "train", *models, *options]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stderr


@pytest.fixture
def survey(tmp_path):
    """Three terms with a colour each, and one use of the other basic terms, which must occur."""
    rows = ["blue,0,0,255", "green,0,255,0", "red,255,0,0"]
    rare = [f"{term},128,128,128" for term in BASIC_TERMS]
    tidy.write(tmp_path / "xkcd/train.csv.gz", ["label,r,g,b", *rows * 3000, *rare])
    tidy.write(tmp_path / "xkcd/dev.csv.gz", ["label,r,g,b", *rows])
    game_round = {
        "game_id": "g1",
        "round": 1,
        "condition": "far",
        "colors_hsl": [[0, 100, 50], [240, 100, 50], [180, 100, 50]],
        "correct": True,
        "matcher_order": [1, 0, 2],
        "messages": [{"role": "director", "text": "Red!"}],
        "xkcd_label": "red",
    }
    tidy.write(tmp_path / "cic/train.jsonl.gz", [json.dumps(game_round)])
    return tmp_path


def test_training_writes_weights_that_have_learned(survey, tmp_path):
    out = tmp_path / "weights"
    assert "calibration, epoch 1" in train("xkcd", data=survey, out=out, effort=0.08)
    lexicon = Lexicon.read(out / weights.LEXICON)
    common = [lexicon.index[term] for term in ("blue", "green", "red")]
    assert [lexicon.counts[k] for k in common] == [3001] * 3
    assert sum(StrategyFit.read(out / weights.STRATEGY_FIT).mixture.values()) == pytest.approx(1)
    colors = hsv_from_rgb(xkcd.load(survey, "dev").rgb)
    phi = network.read(XkcdModel(11), out / weights.XKCD_MODEL).log_applicability(colors).exp()
    assert phi[:, common].numpy() == pytest.approx(np.eye(3), abs=0.1)


def test_calibration_makes_each_term_fully_true_of_its_best_percent():
    torch.manual_seed(0)
    colors = torch.rand(1000, 3)
    targets = train_xkcd.calibrated_applicability(XkcdModel(5), colors)(colors)
    assert (targets > 1 - 1e-6).sum(0).tolist() == pytest.approx([10] * 5, abs=1)


def test_a_short_run_trains_each_of_the_listeners_networks(data, tmp_path):
    train("colors", "tagger", "space", data=data, out=tmp_path, effort=0.01)
    for name in (weights.COLOR_READER, weights.TAGGER, weights.SPACE_READER):
        assert (tmp_path / name).read_bytes() != (weights.folder() / name).read_bytes()
    command = [sys.executable, "-m", "refdialog.cli", "ground", CONFIG / "kitchen.yaml", "red mug"]
    environment = os.environ | {weights.FOLDER_VARIABLE: str(tmp_path)}
    grounding = json.loads(subprocess.check_output([*command, "--json"], env=environment))
    assert grounding["best"] == "red_mug"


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
