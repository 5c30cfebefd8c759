import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from support import CONFIG, ROOT, lacking

from refdialog import Dialogue, Scene

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("REFDIALOG_DATA", ROOT / "data"))
    if not (folder / "xkcd").is_dir():
        lacking(f"no corpora in {folder}: run `refdialog data`, or set REFDIALOG_DATA")
    return folder


@pytest.fixture(scope="session")
def kitchen():
    return Scene.load(CONFIG / "kitchen.yaml")


@pytest.fixture
def dialogue(kitchen):
    return Dialogue(kitchen, CONFIG / "tasks.yaml")


@pytest.fixture
def edited_scenario(tmp_path):
    """Makes a copy of the cake-batter scenario with some text of its files replaced."""

    def edit(*replacements):
        config = shutil.copytree(CONFIG, tmp_path / "my config")
        for name, old, new in replacements:
            text = (config / name).read_text()
            assert old in text
            (config / name).write_text(text.replace(old, new))
        return config / "scenarios" / "cake_batter.yaml"

    return edit
