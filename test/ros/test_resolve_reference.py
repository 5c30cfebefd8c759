"""The action for behaviour trees."""

import pytest
from action_msgs.msg import GoalStatus
from robot_rig import result_of, wait_for

from refdialog_interfaces.action import ResolveReference


def resolve(robot, text):
    feedback = []
    goal = robot.send_goal(
        ResolveReference, "resolve_reference", lambda m: feedback.append(m.feedback), text=text
    )
    return goal, feedback


def outcome(robot, goal):
    response = result_of(robot.request(goal.get_result_async))
    return response.status, response.result


def test_words_become_an_object_and_its_pose_with_a_question_if_need_be(robot, kitchen):
    robot.start_all()
    status, result = outcome(robot, resolve(robot, "could you get the kettle?")[0])
    assert (status, result.success, result.id) == (GoalStatus.STATUS_SUCCEEDED, True, "kettle")
    assert result.pose.header.frame_id == "map"
    assert result.pose.pose.position.y == kitchen.object("kettle").position[1]

    goal, feedback = resolve(robot, "the blue mug")
    wait_for(lambda: feedback and feedback[-1].question)
    assert sum(p.weight for p in feedback[-1].probabilities) + feedback[-1].absent == pytest.approx(
        1
    )
    robot.hears(feedback[-1].question)
    robot.tell("get the darker one")
    result = outcome(robot, goal)[1]
    assert (result.id, result.objects[0].kind) == ("royal_mug", "mug")
    assert result.probability > 0.93
    assert robot.arm.goals == []


def test_each_way_of_not_finding_it_has_its_outcome(robot):
    robot.start_all()

    def asking():
        goal, feedback = resolve(robot, "the blue mug")
        wait_for(lambda: feedback and feedback[-1].question)
        return goal

    def ending(goal):
        status, result = outcome(robot, goal)
        assert result.message
        assert not result.success
        return status, result.outcome

    aborted = GoalStatus.STATUS_ABORTED
    assert ending(resolve(robot, "the toothbrush")[0]) == (aborted, "not_found")
    assert ending(resolve(robot, " ")[0]) == (aborted, "failed")
    assert ending(resolve(robot, "mug " * 1000)[0]) == (aborted, "failed")
    first, second = asking(), asking()
    assert ending(first) == (aborted, "called_off")
    robot.request(second.cancel_goal_async)
    assert ending(second) == (GoalStatus.STATUS_CANCELED, "called_off")
    wait_for(lambda: not robot.person.belief.question)
    goal = asking()
    robot.say("stop")
    assert ending(goal) == (aborted, "called_off")

    robot.eyes.is_blind = True
    robot.set(scene_timeout=0.2, ready_timeout=0.1)
    robot.health("belief_tracker", "no image lately")
    assert ending(resolve(robot, "the kettle")[0]) == (aborted, "failed")
    assert robot.arm.goals == []


@pytest.mark.parametrize("event", ["perception restarts", "stop", "cancel"])
def test_an_answer_that_waits_for_a_fresh_scene_can_still_be_called_off(robot, kitchen, event):
    robot.start_all().eyes.is_blind = True
    robot.set(scene_timeout=0.001)
    goal = resolve(robot, "the kettle")[0]
    robot.hears("kettle")
    if event == "stop":
        robot.tell("stop")
    elif event == "cancel":
        robot.request(goal.cancel_goal_async)
    else:
        robot.eyes.epoch += 1
        robot.eyes.show(kitchen)
    assert outcome(robot, goal)[1].outcome == "called_off"


def test_deactivation_ends_the_goal_and_rejects_the_next(robot):
    goal, feedback = resolve(robot.start_all(), "the blue mug")
    wait_for(lambda: feedback)
    ending = robot.request(goal.get_result_async)
    assert robot.change("belief_tracker", "deactivate")
    assert result_of(ending).result.outcome == "called_off"
    assert not resolve(robot, "the kettle")[0].accepted
