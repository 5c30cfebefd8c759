import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from support import CONFIG

from refdialog import Listener, RefdialogError, Speaker, weights
from refdialog.semantics import network
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb

SHIPPED = Path(weights.__file__).parent


def test_hsv_runs_from_0_to_1():
    assert hsv_from_rgb([0, 0, 127.5]).tolist() == pytest.approx([2 / 3, 1, 0.5], abs=1e-5)


def test_fourier_features_wrap_in_hue_but_not_in_saturation():
    features = XkcdModel(2).fourier_features(torch.tensor([[0.0, 0, 0], [1, 0, 0], [0, 1, 0]]))
    assert features.shape == (3, 54)
    assert torch.allclose(features[0], features[1], atol=1e-5)
    assert not torch.allclose(features[0], features[2], atol=0.1)


def test_a_weights_file_cannot_hold_pickled_code(tmp_path):
    np.savez(tmp_path / "model.npz", availability=np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="allow_pickle"):
        network.read(XkcdModel(1), tmp_path / "model.npz")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (weights.XKCD_MODEL, None),
        (weights.XKCD_MODEL, b"PK\x03\x04 cut short"),
        (weights.LEXICON, b""),
        (weights.STRATEGY_FIT, b"{}"),
    ],
)
def test_missing_or_damaged_weights_are_named(tmp_path, monkeypatch, name, content):
    folder = shutil.copytree(SHIPPED, tmp_path / "weights")
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    monkeypatch.setenv("REFDIALOG_WEIGHTS", str(folder))
    command = [sys.executable, "-m", "refdialog.cli", "describe", CONFIG / "kitchen.yaml"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert f"Cannot load the weights in {folder / name}" in result.stderr
    assert "Traceback" not in result.stderr


def test_an_unknown_device_is_refused():
    with pytest.raises(RefdialogError, match="Choose from: auto, cpu, cuda"):
        Speaker(device="tpu:0")


def test_cuda_agrees_with_the_cpu_or_is_refused(kitchen):
    if not torch.cuda.is_available():
        with pytest.raises(RefdialogError, match="no CUDA GPU"):
            Speaker(device="cuda")
        return
    on_cpu, on_gpu = (Speaker(device=device) for device in ("cpu", "cuda"))
    for name in kitchen.by_id:
        expected = on_cpu.color_terms(name, kitchen)
        assert on_gpu.color_terms(name, kitchen) == pytest.approx(expected, abs=1e-4)
        assert on_gpu.describe(name, kitchen).text == on_cpu.describe(name, kitchen).text
    for words in ("the darker blue mug", "the second mug from your left", "a jar by the tea"):
        expected = Listener("cpu").ground(words, kitchen).probabilities
        found = Listener("cuda").ground(words, kitchen).probabilities
        assert found == pytest.approx(expected, abs=2e-3)


def test_all_the_weights_are_shipped_and_small():
    assert sum((SHIPPED / name).stat().st_size for name in weights.FILES) < 25_000_000
