"""Dialogues that keep one partner's words in the same file."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support import tell

from refdialog import Dialogue
from refdialog.world.profile import MOST_PACTS, Lesson, Pact, Profile, ProfileFile
from refdialog.world.scene import SceneObject


def pact(name, thing="mug_1"):
    return Pact(name, SceneObject(thing), distinctive=True)


def test_each_dialogue_keeps_the_others_names(kitchen, tmp_path):
    first, second = (Dialogue(kitchen, profile=tmp_path / "me.yaml") for _ in range(2))
    tell(first, "the red mug", "call it Bob")
    tell(second, "the kettle", "call it Alice")
    tell(first, "the plate", "call it Carol")
    for name, meant in [("Bob", "red_mug"), ("Alice", "kettle"), ("Carol", "plate")]:
        assert Dialogue(kitchen, profile=tmp_path / "me.yaml").hear(f"get {name}").referent == meant


def test_a_name_that_is_moved_or_taken_back_stays_so(tmp_path):
    path = tmp_path / "me.yaml"
    ProfileFile(path).keep(Profile((pact("Bob"), pact("Alice"))))
    first, second = ProfileFile(path), ProfileFile(path)
    first.keep(Profile((pact("Bob", "mug_2"),)))
    second.keep(Profile((*second.profile.pacts, pact("Carol"))))
    assert ProfileFile(path).profile.pacts == (pact("Bob", "mug_2"), pact("Carol"))


def test_writers_at_the_same_moment_lose_nothing(tmp_path):
    def teach(writer):
        file = ProfileFile(tmp_path / "me.yaml")
        for n in range(4):
            file.keep(Profile(lessons=(*file.profile.lessons, Lesson("blue", (writer, n, 255)))))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(teach, range(4)))
    assert len(set(ProfileFile(tmp_path / "me.yaml").profile.lessons)) == 16


def test_a_file_that_has_been_spoilt_meanwhile_is_left_as_it_is(tmp_path):
    file = ProfileFile(path := tmp_path / "me.yaml")
    path.write_text("names: [")
    with pytest.warns(UserWarning, match="not valid YAML"):
        file.keep(Profile((pact("Bob"),)))
    assert path.read_text() == "names: ["


def test_only_the_latest_names_are_kept(tmp_path):
    pacts = tuple(pact(f"name {n}") for n in range(MOST_PACTS + 1))
    ProfileFile(tmp_path / "me.yaml").keep(Profile(pacts))
    assert ProfileFile(tmp_path / "me.yaml").profile.pacts == pacts[1:]
