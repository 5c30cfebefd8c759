"""Random scenes, words, faults and timings, with the parts wired loosely, as the nodes are."""

import math
import random
from collections import deque
from dataclasses import replace

import pytest
from support import CONFIG, scene_of, thing

from refdialog import Dialogue, Listener, Speaker
from refdialog.posg.partner.mind import Partner
from refdialog.posg.patience import Patience
from refdialog.posg.runner import Fault, PlanRunner, Report
from refdialog.posg.tracker import BeliefTracker
from refdialog.world.exchange import Cue, Interpretation, Move
from refdialog.world.tasks import load_tasks

KINDS = ["mug", "mug", "bowl", "mixing bowl", "jar", "spoon", None]
COLORS = ["red", "blue", "light blue", "navy", "green", "white", None]
PLACES = [{"id": "counter"}, {"id": "shelf"}, {"id": "cupboard", "closed": True}]
FRAMES = [
    *["get the {color} {kind}", "get the {kind}", "pick up a {kind}", "get the {kind} on the left"],
    *["put the {kind} on the shelf", "get the {kind} and the {color} one", "get all the {kind}s"],
    *["the {color} one", "no, the {color} one", "where is the {kind}?", "that's my lucky {kind}"],
    *["yes", "yes", "no", "neither", "both", "the first one", "the other one", "the darker one"],
    *["put it back", "put it down", "open the cupboard", "get another", "try again", "done"],
    *[
        "stop",
        "never mind",
        "wait",
        "let's make tea",
        "what's next",
        "thank you",
        "",
        "да",
        "what?",
    ],
]


def random_thing(rng, name):
    position = [rng.uniform(0.5, 0.9), rng.uniform(-0.6, 0.6), 1] if rng.random() < 0.8 else None
    place = rng.choice(["counter", "counter", "shelf", "cupboard", None])
    return thing(name, rng.choice(KINDS), rng.choice(COLORS), position=position, place=place)


def random_scene(rng):
    return scene_of(*(random_thing(rng, f"o{n}") for n in range(rng.randrange(8))), places=PLACES)


def changed(rng, scene):
    name = f"o{rng.randrange(10)}"
    if rng.random() < 0.5:
        return replace(scene, objects=tuple(t for t in scene.objects if t.id != name))
    return scene.with_objects(scene_of(random_thing(rng, name), places=PLACES).objects)


def random_line(rng):
    return rng.choice(FRAMES).format(color=rng.choice(COLORS[:-1]), kind=rng.choice(KINDS[:-1]))


def assert_proper(belief):
    weights = [*belief.referents.values(), belief.absent]
    assert all(0 <= weight <= 1 + 1e-9 for weight in weights)
    assert math.isclose(sum(weights), 1) or (sum(weights) == 0 and not belief.noun)


@pytest.mark.parametrize("seed", [*range(20), 50, 151])
def test_beliefs_are_proper_and_nothing_depends_on_the_order_of_the_objects(seed):
    def play(order):
        def shuffled(scene):
            return replace(scene, objects=tuple(order.sample(scene.objects, len(scene.objects))))

        rng = random.Random(seed)
        scene = random_scene(rng)
        dialogue = Dialogue(shuffled(scene), CONFIG / "tasks.yaml")
        for step in range(20):
            if (chance := rng.random()) < 0.65:
                turn = dialogue.hear(random_line(rng), now=10.0 * step)
            elif chance < 0.9:
                turn = dialogue.finish(success=chance < 0.85)
            else:
                scene = changed(rng, scene)
                turn = dialogue.observe(shuffled(scene))
            assert_proper(dialogue.state)
            yield turn

    assert list(play(random.Random(1))) == list(play(random.Random(2)))


class Skills:
    """Ends each step when it pleases, well or badly."""

    def __init__(self, rng):
        self._rng, self.running, self.started, self.is_cancelled = rng, None, [], False

    def hindrance(self):
        return None

    def start(self, plan, now):
        assert self.running is None
        self.running, self.is_cancelled = plan[0], False
        self.started.append(plan[0])

    def cancel(self, now):
        self.is_cancelled = True

    def take_report(self, now):
        if self._rng.random() < 0.5:
            return None
        self.running = None
        fails = self._rng.random() < (0.7 if self.is_cancelled else 0.1)
        return Report(fault=Fault("it slipped") if fails else None)


@pytest.mark.parametrize("seed", range(20))
def test_late_lost_and_repeated_messages_never_lead_to_an_unsound_step(seed):
    rng, listener, speaker = random.Random(seed), Listener(), Speaker()
    scene, settled, taken_up = random_scene(rng), set(), set()

    def on_commit(commitment):
        proposal, belief = commitment.proposal, commitment.belief
        assert proposal.stamp.epoch == belief.stamp.epoch
        assert proposal.stamp.turn == belief.stamp.turn
        assert proposal.stamp.scene_revision <= belief.stamp.scene_revision
        assert proposal.stamp.turn not in taken_up
        taken_up.add(proposal.stamp.turn)
        if proposal.move is Move.ACT and belief.cue is Cue.REQUEST and proposal.referent:
            assert belief.referents[proposal.referent] >= 1 - belief.most_doubt - 1e-9
            settled.add(proposal.referent)

    partner = Partner(load_tasks(CONFIG / "tasks.yaml"))
    tracker = BeliefTracker(scene, partner, on_commit=on_commit)
    runner, patience, skills = PlanRunner(tracker), Patience(tracker), Skills(rng)
    in_flight, is_stopped = deque(), False
    for step in range(1, 150):
        now = tracker.ears.now = 0.4 * step
        if (chance := rng.random()) < 0.15:
            text, context = random_line(rng), tracker.context()
            readings = tuple(listener.interpret(text, scene, context))
            tracker.overhear([(text, 1.0)], step)
            in_flight.append(
                (tracker.hear, Interpretation(context.stamp, readings, step, (), text))
            )
            is_stopped = text == "stop"
        elif chance < 0.18:
            scene = changed(rng, scene)
            tracker.observe(scene, step)
        elif chance < 0.185:
            tracker.forget_objects()
        elif chance < 0.2:
            tracker.resolve(f"the {rng.choice(KINDS[:-1])}")
        elif chance < 0.6 and in_flight:
            in_flight.rotate(rng.random() < 0.1)
            deliver, message = in_flight[0] if rng.random() < 0.2 else in_flight.popleft()
            if rng.random() < 0.95:
                deliver(message)
        elif tracker.unread:
            tracker.hear(listener.reground(scene, tracker.context()))
        elif not in_flight and (proposal := speaker.propose(tracker.belief(), scene)):
            in_flight.append((tracker.commit, proposal))
        can_see, before = rng.random() < 0.9, len(skills.started)
        patience.check(now, timeout=10)
        runner.carry_on(skills, now, can_see, patience=1)
        tracker.tick(now)
        tracker.take_turn()
        assert_proper(tracker.belief())
        for action in skills.started[before:]:
            assert can_see
            assert not is_stopped
            assert action.verb != "pickup" or action.target in settled
        assert not (is_stopped and skills.running) or skills.is_cancelled
