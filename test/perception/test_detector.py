from concurrent.futures import wait
from dataclasses import replace
from threading import Event

import pytest

from refdialog import RefdialogError
from refdialog.lab.corpora import osd
from refdialog.perception.boxes import overlap
from refdialog.perception.detector import Namer, load_detector
from refdialog.perception.frame import Frame
from refdialog.perception.perceiver import Perceiver
from refdialog.sim.renderer import render


def test_a_slow_detector_holds_up_no_frame_and_runs_only_for_new_objects(kitchen):
    frame, calls, may_finish = render(kitchen), [], Event()

    def detect(rgb):
        calls.append(rgb)
        may_finish.wait()
        return [found for found in frame.detections if found.kind != "plate"]

    namer = Namer(detect)
    perceiver, bare = Perceiver(replace(kitchen, objects=()), namer), replace(frame, detections=())
    before = [perceiver.see(bare) for _ in range(3)][-1]
    may_finish.set()
    wait([namer._job])
    after = [perceiver.see(bare) for _ in range(3)][-1]
    assert {thing.kind for thing in before.objects} == {None}
    assert list(after.by_id) == list(before.by_id)
    assert [thing.kind for thing in after.objects].count("mug") == 3
    assert len(calls) == 1


def test_the_default_detector_names_a_real_mug_and_bowl(data):
    *_, table = osd.load(data)
    found = load_detector("default")(table.rgb)
    scene = Perceiver().see(Frame.of(table.rgb, table.depth, osd.INTRINSICS, found))
    for kind, box in (("cup", table.boxes[-1]), ("bowl", table.boxes[6])):
        assert [thing.kind for thing in scene.objects if overlap(thing.box, box) > 0.7] == [kind]
    assert not {"dining table", "chair"} & {thing.kind for thing in scene.objects}


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(RefdialogError, match="Cannot load the detector"):
        load_detector(str(tmp_path))
