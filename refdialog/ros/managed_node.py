"""A lifecycle node that starts by itself, and reports how it is doing."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from lifecycle_msgs.srv import ChangeState
from rclpy.action import ActionClient, ActionServer
from rclpy.lifecycle import LifecycleNode, LifecycleState, TransitionCallbackReturn
from rosgraph_msgs.msg import Clock

from refdialog.ros.diagnostics import Diagnostics, Health, Level
from refdialog.ros.parameters import Setting
from refdialog.world.errors import RefdialogError


class ManagedNode(LifecycleNode):
    """Declare settings in `__init__`, load in `configure`, and connect in `activate`.

    Deactivation destroys every topic, timer, service and action made since activation, so a node
    that is not active neither hears nor says anything, and its peers can see that it is away.
    """

    is_stateless = False  # so that a bug in one callback need not end it

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.is_configured = self.is_active = False
        self._autostart = Setting(
            self, "autostart", True, "Configure and activate at once. False: wait for a manager."
        )
        self._failure: Exception | None = None
        self._connections = ExitStack()
        self.diagnostics = Diagnostics(self, self._health_in_any_state)
        self._refuse_invalid_transitions()

    def configure(self) -> None:
        """Read files and load models. A `RefdialogError` leaves the node unconfigured."""

    def activate(self) -> None:
        """Make the publishers, subscriptions, timers and services."""

    def deactivate(self) -> None:
        """Called while those still exist."""

    def health(self) -> Health:
        """Called once a second while active."""
        return Health()

    def start(self) -> None:
        """Become active, unless that is left to a lifecycle manager. Raises what went wrong."""
        for trigger in (self.trigger_configure, self.trigger_activate) * self._autostart.value:
            trigger()
            if self._failure:
                raise self._failure

    def now(self) -> float:
        """Seconds on the node's clock, which may be simulated."""
        return float(self.get_clock().now().nanoseconds) / 1e9

    def on_configure(self, state: LifecycleState) -> TransitionCallbackReturn:
        self.is_configured = self._attempt(self.configure)
        return _outcome(self.is_configured)

    def on_activate(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._connections.callback(self._destroy_all_but, set(self._entities()))
        self.is_active = self._attempt(self.activate)
        if not self.is_active:
            self._connections.close()
        return _outcome(self.is_active)

    def on_deactivate(self, state: LifecycleState) -> TransitionCallbackReturn:
        with self._connections:
            if self.is_active:
                self._attempt(self.deactivate)
            self.is_active = False
        return _outcome(True)

    def on_cleanup(self, state: LifecycleState) -> TransitionCallbackReturn:
        self.is_configured = False
        return _outcome(True)

    def on_shutdown(self, state: LifecycleState) -> TransitionCallbackReturn:
        self.on_deactivate(state)
        return self.on_cleanup(state)

    def _attempt(self, step: Callable[[], None]) -> bool:
        """rclpy would swallow the exception without a word."""
        self._failure = None
        try:
            step()
        except Exception as error:
            self._failure = error
            if self.executor:  # else `start` raises it
                self.get_logger().error(f"Cannot {step.__name__}: {_explained(error)}")
        return self._failure is None

    def _health_in_any_state(self) -> Health:
        if self._failure:
            return Health(Level.ERROR, _explained(self._failure))
        if not self.is_active:
            return Health(Level.WARN, "Inactive." if self.is_configured else "Not configured.")
        return self.health()

    def _entities(self) -> dict[Any, Callable[[Any], object]]:
        """Each with the function that destroys it."""
        actions = (w for w in self.waitables if isinstance(w, ActionClient | ActionServer))
        inputs = (s for s in self.subscriptions if s.msg_type is not Clock)
        return {
            **dict.fromkeys(self.publishers, self.destroy_publisher),
            **dict.fromkeys(inputs, self.destroy_subscription),
            **dict.fromkeys(self.timers, self.destroy_timer),
            **dict.fromkeys(self.services, self.destroy_service),
            **dict.fromkeys(self.clients, self.destroy_client),
            **{action: type(action).destroy for action in actions},
        }

    def _destroy_all_but(self, lasting: set[Any]) -> None:
        for entity, destroy in self._entities().items():
            if entity not in lasting:
                destroy(entity)

    def _refuse_invalid_transitions(self) -> None:
        """Jazzy's rclpy raises on one, such as a manager's "configure" to a node that is active."""
        service = next(s for s in self.services if s.srv_type is ChangeState)
        change_state = service.callback

        def respond(request: ChangeState.Request, response: ChangeState.Response) -> Any:
            try:
                return change_state(request, response)
            except RuntimeError:
                return ChangeState.Response(success=False)

        service.callback = respond


def _outcome(succeeded: bool) -> TransitionCallbackReturn:
    return TransitionCallbackReturn.SUCCESS if succeeded else TransitionCallbackReturn.FAILURE


def _explained(error: Exception) -> str:
    return str(error) if isinstance(error, RefdialogError) else repr(error)
