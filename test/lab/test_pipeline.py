"""`refdialog data` and `refdialog train`, on made-up corpora in the sources' own formats."""

import csv
import json
import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from support import CONFIG

from refdialog import Listener, weights
from refdialog.cli.main import main
from refdialog.lab.corpora import alfred, cic, scalise, tidy, xkcd
from refdialog.lab.corpora.source import Source
from refdialog.lab.training import xkcd_model as train_xkcd
from refdialog.pragmatics.color_speakers import StrategyFit
from refdialog.semantics import network
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.world.lexicon import Lexicon

HUES = {"blue-green": 0.5, "blue": 2 / 3, "red": 0.0}


def train(*models, data, out, effort):
    """In a process of its own, since training changes which weights are in use."""
    options = ["--data", data, "--out", out, "--effort", str(effort)]
    command = [sys.executable, "-m", "refdialog.cli", "train", *models, *options]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stderr


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def write_table(path, rows):
    write(path, "")
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def write_xkcd(root):
    write(root / "corpusindex.txt", "".join(f"{n},{n.replace('-', '')}\n" for n in HUES))
    for name, hue in HUES.items():
        stem = name.replace("-", "")
        for axis, value in zip("hsv", (hue, 1, 1), strict=True):
            write(root / "train" / f"{stem}.{axis}_train", f"{value}\n" * 3000)
        for folder in ("5dev", "25test"):
            write(root / folder / f"{stem}.test", f"{hue},1,1\n")


def write_cic(root):
    games = {"train": "g1", "dev": "g2", "test": "g3"}
    parts = {split: {game: 1} for split, game in games.items()}
    write(root / "splits/color_game_34_33_33", json.dumps({"parts": parts}))
    state = {"roundNum": 1, "condition": "far"}
    for i, (status, hue) in enumerate([("distr2", 180), ("target", 0), ("distr1", 240)]):
        state |= {f"sStatus_{i}": status, f"lStatus_{2 - i}": status}
        state |= {f"sH_{i}": hue, f"sS_{i}": 100, f"sL_{i}": 50}
    tables = {
        "state": state,
        "action": {"roundNum": 1, "lClickedIndex": 0, "time": 1700},
        "utterance": {"roundNum": 1, "sender": "speaker", "contents": "Red!", "time": 1000},
    }
    for table, row in tables.items():
        for game in games.values():
            write_table(root / "csv/color" / table / game, [row])


@pytest.fixture
def source(tmp_path, monkeypatch):
    root = tmp_path / "source"
    write_xkcd(root / "data/munroecorpus")
    write_cic(root / "examples/games")

    def git(*arguments):
        return subprocess.check_output(["git", "-C", root, *arguments], text=True).strip()

    git("init", "-q")
    git("config", "uploadpack.allowFilter", "true")
    git("add", ".")
    git("-c", "user.name=test", "-c", "user.email=test@test.invalid", "commit", "-qm", "corpora")
    for corpus in (xkcd, cic):
        monkeypatch.setattr(corpus, "SOURCE", Source(root.as_uri(), git("rev-parse", "HEAD")))
    return root


@pytest.fixture
def imported(source, tmp_path):
    assert main(["data", "xkcd", "cic", "--data", str(tmp_path / "data")]) == 0
    return tmp_path / "data"


def test_corpora_are_converted_to_the_tidy_form(imported):
    dev = xkcd.load(imported, "dev")
    assert dev.terms == ("blue", "blue green", "red")
    assert dev.rgb.tolist() == [[0, 0, 255], [0, 255, 255], [255, 0, 0]]
    assert tidy.read(imported / "cic" / "dev.jsonl.gz", json.load) == {
        "game_id": "g2",
        "round": 1,
        "condition": "far",
        "colors_hsl": [[0, 100, 50], [240, 100, 50], [180, 100, 50]],
        "clicked": 1,
        "correct": False,
        "director_order": [2, 0, 1],
        "matcher_order": [1, 0, 2],
        "messages": [{"role": "director", "text": "Red!", "t_ms": 0}],
        "click_t_ms": 700,
        "xkcd_label": "red",
    }


def test_held_out_splits_come_only_when_asked_for(imported, tmp_path):
    assert list(imported.glob("*/test*")) == []
    (checkout := tmp_path / "checkout").mkdir()
    for corpus in (xkcd, cic):
        corpus.download(checkout, ["dev"])
        assert [*checkout.rglob("25test"), *checkout.rglob("g3")] == []
    assert main(["data", "xkcd", "cic", "--held-out", "--data", str(imported)]) == 0
    assert len(list(imported.glob("*/test*"))) == 2


def test_a_failed_import_says_why_and_keeps_the_old_files(imported, source, capsys):
    before = (imported / "xkcd" / "train.csv.gz").read_bytes()
    (source / "data/munroecorpus/train/red.s_train").unlink()
    assert main(["data", "xkcd", "--source", str(source), "--data", str(imported)]) == 1
    assert "red.s_train" in capsys.readouterr().err
    assert (imported / "xkcd" / "train.csv.gz").read_bytes() == before


def test_training_writes_weights_that_have_learned(imported, tmp_path):
    out = tmp_path / "weights"
    assert "calibration, epoch 1" in train("xkcd", data=imported, out=out, effort=0.08)
    assert Lexicon.read(out / weights.LEXICON).counts == (3000, 3000, 3000)
    assert sum(StrategyFit.read(out / weights.STRATEGY_FIT).mixture.values()) == pytest.approx(1)
    colors = hsv_from_rgb(xkcd.load(imported, "dev").rgb)
    phi = network.read(XkcdModel(3), out / weights.XKCD_MODEL).log_applicability(colors).exp()
    assert phi.numpy() == pytest.approx(np.eye(3), abs=0.1)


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


def test_alfred_keeps_the_kitchens_of_the_open_splits(tmp_path):
    trajectory = {
        "task_id": "trial",
        "task_type": "pick",
        "plan": {
            "high_pddl": [{"discrete_action": {"action": "PickupObject", "args": ["butterknife"]}}]
        },
        "turk_annotations": {"anns": [{"task_desc": "x", "high_descs": ["Take the knife. "]}]},
    }
    poses = [{"objectName": "ButterKnife_1", "position": dict.fromkeys("xyz", 0.0)}]
    for split, room in [("train", 3), ("train", 303), ("valid_seen", 3), ("valid_unseen", 10)]:
        content = json.dumps(trajectory | {"scene": {"scene_num": room, "object_poses": poses}})
        write(tmp_path / "data/json_2.1.0" / split / f"pick-{room}/trial/traj_data.json", content)
    assert main(["data", "alfred_kitchen", "--source", str(tmp_path), "--data", str(tmp_path)]) == 0
    step = alfred.Step("Take the knife.", "PickupObject", "butter knife", ("butter knife",))
    assert [alfred.load(tmp_path, split) for split in ("train", "dev", "test")] == [
        [step],
        [step],
        [],
    ]


def test_the_blocks_corpus_gains_its_scenes_and_loses_the_held_out_ones(tmp_path):
    rows = [
        {"Instruction": "The yellow one", "Index": n, "Scenario": f"Configuration_0{n}_v1.png"}
        for n in (1, 3)
    ]
    write_table(tmp_path / "data/NLICorpusData.csv", rows)
    assert main(["data", "scalise_blocks", "--source", str(tmp_path), "--data", str(tmp_path)]) == 0
    (instruction,) = scalise.load(tmp_path)
    assert Listener().ground(instruction.text, instruction.scene).best == instruction.target
