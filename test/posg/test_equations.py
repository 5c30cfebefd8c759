"""The factored belief against enumeration of every history of a small game."""

from collections import defaultdict
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import scene_of, thing

from refdialog.posg import equations
from refdialog.posg.answers import Answer, answer_likelihoods, as_options
from refdialog.posg.body import Body
from refdialog.posg.partner import goals, task_stack
from refdialog.posg.partner.mind import Partner, Settlement
from refdialog.posg.partner.task_stack import NextRequest, TaskBelief
from refdialog.posg.referents import ReferentBelief
from refdialog.posg.request import Evidence, weigh
from refdialog.posg.surroundings import Surroundings
from refdialog.world.acts import Act, ActKind, Mention
from refdialog.world.tasks import Task

seeds = st.integers(0, 10_000)


@given(seeds)
def test_the_equations_are_bayes_rule_over_whole_histories(seed):
    rng = np.random.default_rng(seed)
    belief, policy = rng.dirichlet(np.ones(3)), rng.dirichlet(np.ones(4), 3)
    heard, answered = rng.random(4), rng.random(4)
    histories = {
        (s, a): belief[s] * policy[s, a] * heard[a] * answered[a]
        for s, a in product(range(3), range(4))
    }
    after_request = equations.after_partners_act(belief, policy, heard)
    after_answer, _ = equations.after_own_act(after_request.ravel(), np.tile(answered, 3))
    assert after_answer == pytest.approx(np.array([*histories.values()]) / sum(histories.values()))


KINDS = {"a": "mug", "b": "mug", "c": "kettle", "d": "plate"}
TASKS = (Task("tea", needs=("mug", "kettle")), Task("lunch", needs=("plate", "mug")))


def enumerate_histories(evidence):
    """Every sequence of silent task changes and referents, with no merging, pruning or factoring.

    A stack is a tuple of (task, needs met). Gives the last referent's and the stack's marginals.
    """

    def changes(stack):
        finished = stack and set(stack[-1][0].needs) == stack[-1][1]
        leaves = task_stack._LEAVES_FINISHED if finished else task_stack._LEAVES_UNFINISHED
        for left, p in [(stack, 1 - leaves), (stack[:-1], leaves)]:
            others = [task for task in TASKS if task not in dict(left)]
            starts = (task_stack._INTERRUPTS if left else task_stack._STARTS) * bool(others)
            yield left, p * (1 - starts)
            for task in others:
                yield (*left, (task, frozenset())), p * starts / len(others)

    def asks_for(stack, name):
        task, met = stack[-1] if stack else (Task(""), ())
        weights = {need: goals._MET if need in met else 1 for need in task.needs}
        scale = (1 - task_stack.OFF_TASK) / max(sum(weights.values()), 1)
        alike = list(KINDS.values()).count(KINDS[name])
        off_task = (1 - scale * sum(weights.values())) / (len(KINDS) + 1)
        return scale * weights.get(KINDS[name], 0) / alike + off_task

    def after(stack, name):
        tops = ((task, met | ({KINDS[name]} & set(task.needs))) for task, met in stack[-1:])
        return (*stack[:-1], *tops)

    histories = [((), None, 1.0)]
    for likelihoods in evidence:
        histories = [
            (after(changed, name), name, p * q * asks_for(changed, name) * likelihoods[name])
            for stack, _, p in histories
            for changed, q in changes(stack)
            for name in KINDS
        ]
    total = sum(p for *_, p in histories)
    referents, stacks = defaultdict(float), defaultdict(float)
    for stack, name, p in histories:
        referents[name] += p / total
        stacks[tuple(task.name for task, _ in stack)] += p / total
    return referents, stacks


@pytest.mark.parametrize("seed", range(8))
def test_the_running_belief_matches_brute_force(seed):
    rng, scene = np.random.default_rng(seed), scene_of(*(thing(*pair) for pair in KINDS.items()))
    partner, body = Partner(TASKS), Body(Surroundings(scene))
    partner.observe(scene)
    history = []
    for _ in range(3):
        fit = dict(zip(KINDS, rng.random(4) ** 3, strict=True))
        mention = Mention("words", fit, 0.0, relative=True)  # so that recency plays no part
        answer = Answer(as_options([["a"], ["c", "d"]]), int(rng.integers(3)))
        evidence = Evidence(scene.by_id, (mention,), (answer,))
        weighing = weigh(Act(ActKind.FETCH, mention), evidence, partner, body)
        partner.means(Settlement(scene.objects[0], weighing.belief, (), False), weighing.fit)

        said = answer_likelihoods(answer.options, list(KINDS))[answer.chosen]
        history.append({name: fit[name] * p for name, p in zip(KINDS, said, strict=False)})
        referents, stacks = enumerate_histories(history)
        assert weighing.belief.probabilities == pytest.approx(referents, abs=1e-3)
        tracked = equations.merged(
            (tuple(goal.names[0] for goal in stack), p)
            for stack, p in partner.mind.tasks.stacks.items()
        )
        assert {s: tracked.get(s, 0) for s in stacks} == pytest.approx(stacks, abs=1e-3)


def test_an_impossible_observation_leaves_a_proper_belief():
    belief = ReferentBelief({"a": 1.0, "b": 0.0}, 0.0)
    assert belief.after(Mention("b", {"a": 0.0, "b": 1.0}, 0.0)) == belief
    stacks = NextRequest(TaskBelief(TASKS), KINDS).after(dict.fromkeys(KINDS, 0.0)).stacks
    assert sum(stacks.values()) == pytest.approx(1)


def test_the_belief_over_stacks_stays_small_however_long_the_dialogue():
    tasks = tuple(Task(f"task {n}", needs=("mug", "plate")) for n in range(200))
    belief = TaskBelief(tasks)
    for _ in range(12):
        belief = NextRequest(belief, KINDS).after(dict.fromkeys(KINDS, 1.0))
    assert len(belief.stacks) <= 48
    assert sum(belief.stacks.values()) == pytest.approx(1)
