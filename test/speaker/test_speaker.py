import gc
import weakref
from dataclasses import replace
from random import Random

import pytest
from support import scene_of, thing

from refdialog import RefdialogError, Scene, Speaker
from refdialog.lab.generate.kitchen_scenes import kitchen


@pytest.mark.parametrize("strategy", ["rgc", "rsa", "conservative", "mixture", "learned"])
def test_context_makes_a_pragmatic_speaker_more_specific(strategy):
    def blue(distractor):
        scene = scene_of(thing("a", color="#1436b8"), thing("b", color=distractor))
        return Speaker(strategy).color_terms("a", scene)["blue"]

    assert blue("#3070f0") < 0.9 * blue("red")


def test_a_term_that_fits_a_distractor_better_is_not_rgcs_doing():
    scene = scene_of(thing("a", color="navy"), thing("b", color="blue"))
    posterior = Speaker().strategy_posterior("blue", "a", scene)
    assert posterior["rgc"] == 0
    assert max(posterior, key=posterior.get) == "rsa"


def test_a_person_is_expected_to_repeat_their_own_terms():
    scene = scene_of(thing("a", color="teal"), thing("b", color="red"))
    fresh, primed = (Speaker().color_terms("a", scene, said) for said in ([], ["aqua", "aqua"]))
    assert primed["aqua"] > 3 * fresh["aqua"]


@pytest.mark.parametrize("term", ["navy blue", "black", "cream", "light pink", "dark green"])
def test_the_learned_speaker_still_names_light_and_dark_colours(term):
    scene = scene_of(thing("a", color=term), thing("b", color="red"))
    learned, survey = (Speaker(s).color_terms("a", scene)[term] for s in ("learned", "literal"))
    assert learned > survey / 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda scene: Speaker().describe("mug", scene), "no object 'mug'. Did you mean 'mug_1'"),
        (lambda scene: Speaker().color_terms("mug_1", scene), "has no colour"),
        (lambda scene: Speaker("rsaa"), "Did you mean 'rsa'"),
        (lambda scene: Speaker().describe("mug_1", scene, "Ann"), "Expected an Audience"),
    ],
)
def test_bad_requests_name_their_cause(call, cause):
    with pytest.raises(RefdialogError, match=cause):
        call(scene_of(thing("mug_1")))


def test_work_kept_from_an_earlier_scene_changes_no_words():
    first = kitchen(Random(0))
    things = first.objects
    shuffled = [replace(t, position=o.position) for t, o in zip(things, things[::-1], strict=True)]
    repainted = [replace(t, color=o.color) for t, o in zip(things, things[::-1], strict=True)]
    seasoned = Speaker()
    for scene in (first, first.with_objects(shuffled), first.with_objects(repainted)):
        seasoned.prepare(scene)
        for name in scene.by_id:
            assert seasoned.describe(name, scene) == Speaker().describe(name, scene)


def test_a_replaced_scene_is_let_go_of_at_once():
    speaker, scene = Speaker(), kitchen(Random(0))
    for name in scene.by_id:
        speaker.describe(name, scene)
    meaning = speaker.describer(scene).meaning
    old = [weakref.ref(meaning), weakref.ref(meaning.geometry)]
    del meaning
    gc.disable()
    try:
        speaker.prepare(kitchen(Random(1)))
        assert [kept() for kept in old] == [None, None]
    finally:
        gc.enable()


def test_a_list_of_objects_that_changes_later_leaves_no_stale_words():
    things = list(scene_of(thing("a", "mug", "blue"), thing("b", "bowl", "red")).objects)
    speaker = Speaker()
    speaker.describe("a", Scene(things))
    things[1] = replace(things[1], kind="mug")
    assert speaker.describe("a", Scene(things)).text == "the blue mug"
