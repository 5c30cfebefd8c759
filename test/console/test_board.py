from dataclasses import replace
from itertools import permutations

import pytest
from support import scene_of, thing

from refdialog import RefdialogError
from refdialog.console.board import Board
from refdialog.console.drawing import draw, with_all_in_view
from refdialog.console.log import MOST_ENTRIES, Log
from refdialog.console.offline import OfflineRobot
from refdialog.console.reasons import reason_for
from refdialog.world.actions import Action, Verb
from refdialog.world.exchange import Belief, Commitment, Cue, Move, Proposal, Stamp

PLAN = (Action(Verb.GOTO, "shelf"), Action(Verb.PICKUP, "jar"), Action(Verb.GOTO, "partner"))
SCENE = scene_of(
    thing("a", "mug", "red", place="shelf"),
    thing("b", "mug", "blue", place="shelf"),
    places=[{"id": "shelf"}, {"id": "drawer", "closed": True}],
)


def log_after(scene, *lines):
    robot = OfflineRobot("", scene)
    for line in lines:
        robot.say(line)
    return robot.board.state()["view"]["log"]


@pytest.mark.parametrize(
    ("line", "did", "because"),
    [
        ("Get the mug", "asked", "had 49%, short of the 93% that it needs. A choice of 2"),
        ("Get the red mug", "settled", "99% sure of a with no question, and needs 93%"),
        ("Get the whisk", "looked", "none of those it knows of. It cannot see into drawer"),
        ("Get the whisk", "declined", "No question was worth asking"),
        ("Open the drawer", "acted", "names a place"),
        ("Where is the mug?", "replied", "one answer covers them all"),
        ("Slice the bread", "replied", "could not be sure what to do"),
    ],
)
def test_each_move_has_its_reason(line, did, because):
    reasons = (entry["why"] for entry in log_after(SCENE, line) if entry["why"])
    assert because in {why["did"]: " ".join(why["sentences"]) for why in reasons}[did]


def test_each_cue_has_a_reason_of_its_own():
    cues = set(Cue) - {Cue.NONE, Cue.REQUEST}
    moves = (Commitment(Proposal(Stamp(), Move.SAY), Belief(cue=cue)) for cue in cues)
    assert len({reason_for(move).sentences[0] for move in moves}) == len(cues)


def test_a_line_and_its_commitment_are_one_entry_in_either_order():
    said = Commitment(Proposal(Stamp(), Move.SAY, "Sure."), Belief(cue=Cue.ACKNOWLEDGE))
    for events in permutations([lambda log: log.speech("Sure."), lambda log: log.commitment(said)]):
        log = Log()
        for event in events:
            event(log)
        log.speech("Stopped.")
        shown = [(entry["text"], bool(entry["why"])) for entry in log.entries()]
        assert shown == [("Sure.", True), ("Stopped.", False)]


@pytest.mark.parametrize(
    ("beliefs", "shown"),
    [
        ([(PLAN, 4), (PLAN[1:], 5)], [(1, True)]),
        ([(PLAN, 4), ((), 7)], [(3, False)]),
        ([(PLAN, 4), ((), 5), ((), 5)], [(1, False)]),  # stopped, or failed
        ([(PLAN, 4), (PLAN, 7)], [(3, False), (0, True)]),
    ],
)
def test_a_plan_shows_only_the_steps_that_were_done(beliefs, shown):
    log = Log()
    for plan, done in beliefs:
        log.progress(Belief(plan=plan, steps_done=done))
    assert [(entry["done"], entry["running"]) for entry in log.entries()] == shown


def test_the_log_is_bounded():
    log = Log()
    for count in range(MOST_ENTRIES + 5):
        log.partner(str(count))
    assert [entry["text"] for entry in log.entries()] == [str(n + 5) for n in range(MOST_ENTRIES)]


def test_a_belief_with_nan_is_refused_and_a_restart_is_noted():
    board = Board("", is_live=True)
    with pytest.raises(RefdialogError, match="finite"):
        board.show_belief(Belief(referents={"a": float("nan")}))
    for epoch in (1, 1, 3):
        board.show_belief(Belief(Stamp(epoch)))
    assert [entry["who"] for entry in board.state()["view"]["log"]] == ["note"]


def test_a_scene_with_no_camera_is_drawn_with_all_of_it_in_view():
    corners = [[3, -4, 0.5], [3.6, -3.2, 0.5], [3.3, -3.6, 0.9]]
    scene = scene_of(*(thing(str(k), position=at) for k, at in enumerate(corners)), thing("lost"))
    _, drawn = draw(with_all_in_view(scene))
    assert [bool(one.box) for one in drawn.objects] == [True, True, True, False]
    assert tuple(replace(one, box=None) for one in drawn.objects) == scene.objects


def test_a_simulated_step_can_fail():
    scene = scene_of(
        thing("pan", "pan", "red", position=[1, 0, 1], size=[0.4, 0.4, 0.1]),
        places=[{"id": "ledge", "position": [1, 1, 1], "size": [0.1, 0.1, 0.1]}],
    )
    texts = [entry["text"] for entry in log_after(scene, "Put the pan on the ledge")]
    assert "“putdown pan ledge” failed: ledge has no room." in texts
    assert texts[-1].startswith("Sorry, I couldn't put")
