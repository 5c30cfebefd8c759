"""What a restarted tracker can make of the last belief of the one that died."""

from refdialog.posg.surroundings import set_apart
from refdialog.world.actions import Verb
from refdialog.world.exchange import Belief, Cue
from refdialog.world.scene import Scene, SceneObject


def was_busy(previous: Belief) -> bool:
    return previous.acting or previous.request is not None or previous.cue is not Cue.NONE


def held_object(
    previous: Belief, step_succeeded: bool, scene: Scene, ids_hold: bool
) -> SceneObject | None:
    """What is in the gripper, now that the step that was running has ended."""
    name = previous.held
    if step_succeeded and previous.plan and previous.plan[0].verb in (Verb.PICKUP, Verb.PUTDOWN):
        name = previous.plan[0].target if previous.plan[0].verb is Verb.PICKUP else None
    if name is None:
        return None
    known = (scene.by_id if ids_hold else {}) | {thing.id: thing for thing in previous.handled}
    thing = known.get(name, SceneObject(name))
    return thing if ids_hold else set_apart(thing)
