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
from refdialog.lab.corpora import tidy, tuna, xkcd
from refdialog.lab.training import xkcd_model as train_xkcd
from refdialog.lab.training.attributes import attribute_costs
from refdialog.pragmatics.color_speakers import StrategyFit
from refdialog.semantics import network
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.world.lexicon import BASIC_TERMS, Lexicon

SHORT_RUN = {
    "colors": weights.COLOR_READER,
    "tagger": weights.TAGGER,
    "space": weights.SPACE_READER,
    "usage": weights.KIND_USAGE,
    "speaker": weights.COLOR_SPEAKER,
    "judge": weights.JUDGE,
}
SAMPLING = {
    "xkcd/train.csv.gz": 50,
    "xkcd/dev.csv.gz": 10,
    "cic/train.jsonl.gz": 10,
    "cic/dev.jsonl.gz": 50,
    "alfred_kitchen/trajectories.jsonl.gz": 200,
}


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


@pytest.fixture(scope="module")
def trained(data, tmp_path_factory):
    """The weights of a short run on a sample of each corpus."""
    sample, out = (tmp_path_factory.mktemp(name) for name in ("corpora", "weights"))
    for name, step in SAMPLING.items():
        tidy.write(sample / name, tidy.read(data / name, lambda f: f.read().splitlines())[::step])
    train(*SHORT_RUN, data=sample, out=out, effort=0.004)
    return out


@pytest.mark.parametrize("name", SHORT_RUN.values())
def test_a_short_run_trains_each_model(trained, name):
    assert (trained / name).read_bytes() != (weights.folder() / name).read_bytes()


def test_the_listener_of_a_short_run_has_learned(trained):
    command = [sys.executable, "-m", "refdialog.cli", "ground", CONFIG / "kitchen.yaml", "red mug"]
    environment = os.environ | {weights.FOLDER_VARIABLE: str(trained)}
    grounding = json.loads(subprocess.check_output([*command, "--json"], env=environment))
    assert grounding["best"] == "red_mug"


def test_the_shipped_attribute_costs_are_those_that_training_finds(data):
    shipped = json.loads((weights.folder() / weights.ATTRIBUTE_COSTS).read_text())
    assert attribute_costs(tuna.load(data, "furniture")) == pytest.approx(shipped, abs=0.1)
