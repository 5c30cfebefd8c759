import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings
from support import CONFIG, ROOT, lacking

from refdialog import Dialogue, Scene
from refdialog.ros.main import has_ros

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def _missing_for(path):
    if path.parent.name in ("ros", "system") and not has_ros():
        return "rclpy or refdialog_interfaces is missing: run `make test` on x86-64 Linux"
    if path.parent.name == "system" and "gazebo" in path.name:
        from ament_index_python import get_packages_with_prefixes

        has_bridge = find_spec("gz") or "ros_gz_bridge" in get_packages_with_prefixes()
        if not (shutil.which("gz") and has_bridge):
            return "Gazebo is missing: run `make setup-gazebo`"
    return None


class _Unrunnable(pytest.Module):
    def collect(self):
        lacking(_missing_for(self.path))


def pytest_pycollect_makemodule(module_path, parent):
    return _Unrunnable.from_parent(parent, path=module_path) if _missing_for(module_path) else None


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
