"""`refdialog data`, on made-up corpora in the sources' own formats."""

import csv
import json
import subprocess

import numpy as np
import pytest

from refdialog import Listener
from refdialog.cli.main import main
from refdialog.lab.corpora import alfred, cic, scalise, teach, tidy, tuna, xkcd
from refdialog.lab.corpora.source import Source
from refdialog.perception import picture_file

HUES = {"blue-green": 0.5, "blue": 2 / 3, "red": 0.0}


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
    assert len(list((imported / "xkcd").iterdir())) == 2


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
    (pictures := tmp_path / "study2_images_without_red_arrows").mkdir()
    for number in range(1, 15):
        picture_file.write_png(
            pictures / f"Configuration_{number:02}.png", np.zeros((660, 756, 3), np.uint8)
        )
    assert main(["data", "scalise_blocks", "--source", str(tmp_path), "--data", str(tmp_path)]) == 0
    (instruction,) = scalise.load(tmp_path)
    assert Listener().ground(instruction.text, instruction.scene).best == instruction.target
    assert len(list(scalise.pictures(tmp_path))) == 10
    assert not (tmp_path / "scalise_blocks/images/Configuration_03.png").exists()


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


def test_teach_counts_a_turn_once_however_many_rows_repeat_it(tmp_path):
    first = [
        ["Driver", "hello  there <<Greetings/Salutations>> what now? <<RequestForInstruction>>"]
    ]
    whole = [
        *first,
        ["Commander", "ok, boil it <<Acknowledge,Instruction>> good <<FeedbackPositive>>"],
    ]
    rows = [{"dialog_history_with_das": turns} for turns in (first, whole, whole)]
    write_table(tmp_path / "llms/gameplan_data/valid_seen_extracted.csv", rows)
    assert main(["data", "teach", "--source", str(tmp_path), "--data", str(tmp_path)]) == 0
    assert teach.load_social_talk(tmp_path) == ["hello there", "good"]
