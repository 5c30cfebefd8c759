"""Agreed names, this partner's colour words, and the profile that keeps them."""

import os
from dataclasses import replace

import pytest
from support import scene_of, steps, tell, thing, without

from refdialog import Dialogue, RefdialogError

SHELF = [{"id": "counter"}, {"id": "shelf"}]


@pytest.fixture
def jars():
    colors = {"a": "red", "b": "green", "c": "blue"}
    return scene_of(*(thing(n, "jar", c, place="shelf") for n, c in colors.items()), places=SHELF)


def teal_and_green(kind):
    return scene_of(thing("teal", kind, "#1a9f8c"), thing("green", kind, "#3fae49"))


def test_a_name_once_agreed_is_understood_and_reused(dialogue):
    assert tell(dialogue, "get my favourite mug").question
    tell(dialogue, "the red one", "put it back", "get the light blue mug")
    turn = tell(dialogue, "get my favourite mug")
    assert (turn.referent, turn.say) == ("red_mug", "Getting your favourite mug.")


def test_an_agreed_name_does_not_pass_to_a_rival_when_its_bearer_has_gone(dialogue, kitchen):
    tell(dialogue, "the blue mug", "the darker one")
    dialogue.observe(without(kitchen, "royal_mug"))
    assert not dialogue.hear("get the blue mug").actions


def test_a_correction_moves_the_name(dialogue):
    tell(dialogue, "get the blue mug", "the darker one", "no, the lighter one", "get the kettle")
    assert tell(dialogue, "get the blue mug").referent == "sky_mug"


def test_a_change_of_mind_teaches_nothing(dialogue):
    tell(dialogue, "get the red mug", "no, the light blue one", "get the kettle")
    assert tell(dialogue, "get the red mug").referent == "red_mug"


@pytest.mark.parametrize(
    "lines",
    [
        ["pick up the green jar", "that's the sugar jar", "put it back"],
        ["the green one", "that is the sugar"],
        ["the green jar is the sugar jar"],
        ["the sugar is the green one"],
    ],
)
@pytest.mark.parametrize("words", ["the sugar jar", "the sugar"])
def test_it_takes_in_what_a_thing_is(jars, lines, words):
    dialogue = Dialogue(jars)
    turn = tell(dialogue, *lines, "get the red jar", f"get {words}")
    assert turn.referent == "b"
    assert turn.say.startswith("Getting the sugar")


def test_a_pet_name_leaves_the_kind_alone(dialogue):
    assert not tell(dialogue, "get the kettle", "call it Bob").actions
    for words in ("Bob", "the kettle"):
        assert tell(dialogue, "get the plate", f"get {words}").referent == "kettle"


def test_being_told_that_it_has_the_wrong_kind_is_a_correction(dialogue):
    turn = tell(dialogue, "get the flour", "that's the salt jar")
    assert "putdown flour shelf" in steps(turn)
    assert tell(dialogue, "get the salt").referent == "flour"


def test_that_with_nothing_to_point_at_is_asked_about(jars):
    dialogue = Dialogue(jars)
    assert tell(dialogue, "that's the sugar jar").question
    assert tell(dialogue, "the blue one", "the red one", "get the sugar").referent == "c"


def test_clarifications_teach_this_partners_colour_words():
    untaught = Dialogue(teal_and_green("bowl")).hear("the green bowl").belief["teal"]
    dialogue = Dialogue(scene_of())
    for kind in ("mug", "plate", "jar"):
        dialogue.observe(scene_of(thing(kind, kind, "#1a9f8c"), thing("lime", kind, "#9acd32")))
        assert dialogue.hear(f"the green {kind}").question
        assert dialogue.hear("no, the teal one").referent == kind
    dialogue.observe(teal_and_green("bowl"))
    assert dialogue.hear("the green bowl").belief["teal"] > 3 * untaught


def test_nothing_is_saved_unless_asked(jars, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    tell(Dialogue(jars), "the green jar is the sugar jar")
    assert list(tmp_path.iterdir()) == []


def test_a_profile_carries_names_to_a_run_with_other_ids(jars, tmp_path):
    tell(Dialogue(jars, profile=tmp_path / "me.yaml"), "the green jar is the sugar jar")
    shuffled = [replace(t, id=name) for t, name in zip(jars.objects, "bca", strict=True)]
    later = Dialogue(replace(jars, objects=tuple(shuffled)), profile=tmp_path / "me.yaml")
    assert later.hear("get the sugar").referent == "c"


def test_a_saved_name_is_not_guessed_among_twins_that_have_moved(tmp_path):
    def twins(*ys):
        return scene_of(*(thing(f"j{y}", "jar", "red", position=[1, y, 0]) for y in ys))

    tell(
        Dialogue(twins(0, 1), profile=tmp_path / "p"), "the jar on my left", "that's the sugar jar"
    )
    assert Dialogue(twins(0, 1), profile=tmp_path / "p").hear("get the sugar").referent
    assert not Dialogue(twins(2, 3), profile=tmp_path / "p").hear("get the sugar").referent


VERSION_1 = """\
version: 1
names:
- name: my lucky jar
  distinctive: true
  object: {id: old, kind: jar, color: '#15b01a'}
color_words:
- {words: green, color: '#1a9f8c'}
"""


def test_a_version_1_profile_opens_and_is_kept_whole(jars, tmp_path):
    (path := tmp_path / "me.yaml").write_text(VERSION_1)
    scene = jars.with_objects([replace(jars.object("b"), color=(0x15, 0xB0, 0x1A))])
    dialogue = Dialogue(scene, profile=path)
    assert dialogue.hear("where is my lucky jar?").referent == "b"
    tell(dialogue, "the red jar is the salt jar")
    assert all(text in path.read_text() for text in ("my lucky jar", "#1a9f8c", "salt jar"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version: 2\nfaces: []", "version 2"),
        ("version: 1\nnames: [{name: x}]", "'object' is missing"),
        ("objects: []", "unknown key"),
        ("{", "not valid YAML"),
    ],
)
def test_a_profile_that_cannot_be_read_is_refused_and_left_alone(jars, tmp_path, text, cause):
    (path := tmp_path / "me.yaml").write_text(text)
    with pytest.raises(RefdialogError, match=cause):
        Dialogue(jars, profile=path)
    assert path.read_text() == text


def test_a_profile_that_cannot_be_written_is_refused_at_once(jars, tmp_path):
    with pytest.raises(RefdialogError, match="Cannot write the profile"):
        Dialogue(jars, profile=tmp_path / "no such folder" / "me.yaml")


def test_a_failed_write_leaves_the_old_profile_and_the_dialogue_going(jars, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "me.yaml").write_text(VERSION_1)
    dialogue = Dialogue(jars, profile=path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        with pytest.warns(UserWarning, match="No space left"):
            dialogue.hear("the red jar is the salt jar")
    assert (path.read_text(), list(tmp_path.iterdir())) == (VERSION_1, [path])
    assert dialogue.hear("get the salt").referent == "a"
    assert "salt jar" in path.read_text()


@pytest.mark.parametrize("remark", ["that's the sugar", "yes, that's the sugar"])
def test_naming_what_a_fetched_jar_holds_is_no_correction(jars, remark):
    turn = tell(Dialogue(jars), "get the green jar", remark)
    assert (turn.say, turn.actions) == ("Got it.", [])


@pytest.mark.parametrize("remark", ["my coffee", "the kettle", "the spirit", "a shame"])
def test_a_remark_does_not_change_what_a_thing_is(dialogue, remark):
    assert not tell(dialogue, "get the red mug", f"that's {remark}").actions
    assert tell(dialogue, "get the kettle").referent == "kettle"
    assert tell(dialogue, "get the red mug").referent == "red_mug"


def test_a_name_gives_way_to_a_place(dialogue):
    tell(dialogue, "put the blue mug on the shelf", "the darker one")
    assert tell(dialogue, "get the blue mug on the counter").referent == "sky_mug"


@pytest.mark.parametrize("words", ["stop", "never mind"])
def test_a_plan_that_is_called_off_teaches_no_name(kitchen, tmp_path, words):
    dialogue = Dialogue(kitchen, profile=tmp_path / "me.yaml")
    for line in ("get the blue mug", "the darker one", words):
        dialogue.hear(line)
    assert Dialogue(kitchen, profile=tmp_path / "me.yaml").hear("get the blue mug").question


def test_a_saved_name_does_not_pass_to_another_kind_of_that_colour(tmp_path):
    unlabelled = scene_of(thing("a", color="blue"), thing("b", color="red"))
    tell(Dialogue(unlabelled, profile=tmp_path / "p"), "the blue one is the kettle")
    labelled = scene_of(thing("book", "book", "blue"), thing("kettle", "kettle", "black"))
    assert Dialogue(labelled, profile=tmp_path / "p").hear("get the kettle").referent == "kettle"


def test_an_empty_file_is_a_new_profile(jars, tmp_path):
    (path := tmp_path / "me.yaml").touch()
    tell(Dialogue(jars, profile=path), "the green jar is the sugar jar")
    assert "sugar jar" in path.read_text()
