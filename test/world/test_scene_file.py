import re

import pytest
from support import CONFIG, scene_of, thing

from refdialog import RefdialogError, Scene
from refdialog.perception.perceiver import Perceiver
from refdialog.world import scene_file
from refdialog.world.tasks import load_tasks


def load(tmp_path, content):
    path = tmp_path / "scene.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Scene.load(path)


def test_only_an_id_is_required():
    (only,) = scene_of({"id": "a"}).objects
    assert (only.id, only.kind, only.color, only.position, only.place) == ("a", *[None] * 4)


@pytest.mark.parametrize("color", ["#3A6EA5", "3a6ea5", [58, 110, 165], (58.0, 110.2, 165)])
def test_colours_can_be_written_in_several_ways(color):
    assert scene_of(thing("a", color=color)).objects[0].color == (58, 110, 165)


def test_colour_names_ignore_case_spacing_and_spelling():
    names = ["light grey", "LightGray", "light-gray"]
    (color,) = {t.color for t in scene_of(*(thing(n, color=n) for n in names)).objects}
    assert min(color) > 180


def test_an_object_is_at_the_smallest_place_around_it():
    places = [
        {"id": "counter", "position": [0, 0, 0], "size": [2, 2, 2]},
        {"id": "tray", "position": [0.5, 0, 0], "size": [0.3, 0.3, 0.3]},
    ]
    objects = [thing(str(x), position=[x, 0, 0]) for x in (0.5, -0.5, 3)]
    assert [t.place for t in scene_of(*objects, places=places).objects] == ["tray", "counter", None]


def test_the_partner_faces_the_robot_across_the_objects():
    assert scene_of(thing("a", position=[0.8, 0.1, 0])).partner_position == (1.6, 0.2, 0)


def test_ids_stay_as_typed(tmp_path):
    scene = load(tmp_path, "objects: [{id: no}, {id: 007}, {id: 1.10}]")
    assert list(scene.by_id) == ["no", "007", "1.10"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("color:", "Colour:").replace("closed: true", "closed: Yes"),
    ],
)
def test_files_as_people_save_them_read_the_same(tmp_path, kitchen, save):
    assert load(tmp_path, save((CONFIG / "kitchen.yaml").read_text())) == kitchen


def test_a_camera_is_known_if_it_is_stated_even_at_the_default_pose():
    stated = Scene.from_dict({"camera": {"position": [0, 0, 1.5], "look_at": [0.7, 0, 0.9]}})
    for scene, is_known in [(stated, True), (Scene(), False)]:
        assert Perceiver(Scene.from_dict(scene_file.to_dict(scene))).knows_pose is is_known


def test_an_accent_is_the_same_however_it_is_stored():
    scene = scene_of(thing("cup", place="cafe\u0301"), places=[{"id": "caf\u00e9"}])
    assert scene.object("cup").place == scene.places[0].id


def test_a_path_may_begin_with_a_tilde(monkeypatch, kitchen):
    monkeypatch.setenv("HOME", str(CONFIG))
    assert Scene.load("~/kitchen.yaml") == kitchen


def test_a_written_scene_reads_back(kitchen):
    assert Scene.from_dict(scene_file.to_dict(kitchen)) == kitchen


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "expected keys"),
        ("objects: [", "not valid YAML"),
        (b"objects: [{id: caf\xe9}]", "not valid YAML"),
        ("[" * 5000, "not valid YAML"),
        ("objects: []\nobjects: []", "repeated key objects"),
        ("objcts: []", "Did you mean 'objects'?"),
        ("objects: mug", "expected a list"),
        ("objects: [{kind: mug}]", "objects[0]: 'id' is missing"),
        ("objects: [{id: a}, {id: a}]", "'a' is used twice"),
        ("objects:\n- id: a\n  color: #ff0000", "unquoted #"),
        ("objects: [{id: a, color: bleu}]", "Did you mean 'blue'?"),
        ("objects: [{id: a, color: [300, 0, 0]}]", "0 to 255"),
        ("objects: [{id: a, color: [0.8, 0.1, 0.1]}]", "not 0 to 1"),
        ("objects: [{id: a, position: [0, nan, 0]}]", "position[1]: expected a finite number"),
        ("objects: [{id: a, position: [0, 1e300, 0]}]", "in metres"),
        ("objects: [{id: a, position: [0,5, 1,2, 0]}]", "3 numbers, found a list of 5"),
        ("objects: [{id: a, size: [0, 1, 1]}]", "above 0"),
        ("places: [{id: shelf}]\nobjects: [{id: a, place: shelve}]", "Did you mean 'shelf'?"),
        ("places: [{id: partner}]", "means the person"),
        ("places: [{id: a, closed: ajar}]", "true or false"),
    ],
)
def test_a_malformed_scene_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(RefdialogError, match=re.escape(cause)) as refusal:
        load(tmp_path, content)
    assert "scene.yaml" in str(refusal.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(RefdialogError, match=r"nowhere\.yaml: No such file"):
        Scene.load(tmp_path / "nowhere.yaml")


def test_a_misspelt_task_key_is_refused():
    with pytest.raises(RefdialogError, match="Did you mean 'needs'"):
        load_tasks({"tasks": [{"name": "tea", "need": ["mug"]}]})
