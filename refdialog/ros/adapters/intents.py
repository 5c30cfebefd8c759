"""Settled requests as ROS4HRI intents, for a robot whose own controller plans and acts."""

import json
from collections.abc import Sequence
from typing import Any

from rclpy.node import Node

from refdialog.posg.runner import Fault, Report
from refdialog.ros import qos
from refdialog.world.actions import Action, Verb
from refdialog.world.scene import PARTNER

_USUAL_PRIORITY, _TOP_PRIORITY = 128, 255


def intents_for(plan: Sequence[Action]) -> list[tuple[str, dict[str, str]]]:
    """Each intent's name and thematic roles. Trips, and doors on the way, are the controller's."""
    handling = [step for step in plan if step.verb in (Verb.PICKUP, Verb.PUTDOWN)]
    last, target = plan[-1], plan[-1].target or ""
    if not handling:
        if last.verb is Verb.GOTO:
            return [("MOVE_TO", {"goal": target})]
        return [(str(last.verb), {"object": target})]
    intents = []
    for step, after in zip(handling, [*handling[1:], None], strict=True):
        roles = {"object": step.target or ""}
        if step.verb is Verb.PUTDOWN:
            intents.append(("PLACE_OBJECT", roles | {"recipient": step.place or ""}))
        elif after is None and (last.verb, target) == (Verb.GOTO, PARTNER):
            intents.append(("BRING_OBJECT", roles | {"recipient": PARTNER}))
        else:
            intents.append(("GRAB_OBJECT", roles))
    return intents


class IntentPublisher:
    """An intent gets no result, so a plan counts as done once it has been published."""

    def __init__(self, node: Node, kind: Any) -> None:
        self._kind = kind
        self._intents = node.create_publisher(kind, "intents", qos.EVENTS)
        self._report: Report | None = None
        self._may_be_at_work = True  # for all we know, on an earlier tracker's intent

    def hindrance(self) -> Fault | None:
        if self._intents.get_subscription_count():
            return None
        cause = f"nothing subscribes to {self._intents.topic_name}"
        return Fault(cause, "My controller isn't responding.")

    def start(self, plan: Sequence[Action], now: float) -> None:
        for name, roles in intents_for(plan):
            self._publish(name, roles, _USUAL_PRIORITY)
        self._report, self._may_be_at_work = Report(steps_done=len(plan)), True

    def cancel(self, now: float) -> None:
        if self._may_be_at_work:
            self._publish("STOP_ACTIVITY", {}, _TOP_PRIORITY)
        self._may_be_at_work = False

    def take_report(self, now: float) -> Report | None:
        report, self._report = self._report, None
        return report

    def _publish(self, name: str, roles: dict[str, str], priority: int) -> None:
        intent = self._kind(
            intent=getattr(self._kind, name, name),  # doors have no standard intent
            data=json.dumps(roles),
            source=self._kind.UNKNOWN_AGENT,
            modality=self._kind.MODALITY_SPEECH,
            priority=priority,
            confidence=1.0,
        )
        self._intents.publish(intent)
