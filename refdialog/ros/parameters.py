"""Parameters that are described, checked, and where it makes sense changed while running."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.exceptions import InvalidTopicNameException
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.validate_topic_name import validate_topic_name

from refdialog.world.errors import RefdialogError, suggest

_Value = TypeVar("_Value", str, bool, int, float, list[str])
_QUOTED = re.compile(r"-?[0-9.]+|true|false")


class ParameterError(RefdialogError):
    def __init__(self, name: str, problem: object) -> None:
        super().__init__(str(problem))
        self.name = name


class Setting(Generic[_Value]):
    """One parameter, of the type of its default. `value` is always valid and up to date.

    A number must be above 0, unless `within` gives its bounds. Words among `choices` may be in any
    letter case. `check` raises `RefdialogError` for any other bad value. A setting that is not
    `live` can be changed only while a lifecycle node is unconfigured.
    """

    def __init__(
        self,
        node: Node,
        name: str,
        default: _Value,
        description: str,
        *,
        choices: Sequence[str] = (),
        within: tuple[float, float] | None = None,
        check: Callable[[_Value], object] | None = None,
        live: bool = False,
    ) -> None:
        self._node, self.name, self._kind = node, name, cast(type, type(default))
        self._choices, self._within, self._live = choices, within, live
        self._check: Callable[[Any], object] | None = check
        # rclpy's own checks would refuse `5` for not being `5.0`, and would not say what is wanted.
        descriptor = ParameterDescriptor(
            description=description,
            additional_constraints=self._wanted(),
            dynamic_typing=True,
            read_only=not live and not hasattr(node, "is_configured"),
        )
        try:
            self.value: _Value = self._read(node.declare_parameter(name, default, descriptor).value)
        except RefdialogError as error:
            raise ParameterError(name, error) from error
        node.add_on_set_parameters_callback(self._vet)
        node.add_post_set_parameters_callback(self._take)

    def _vet(self, changes: Sequence[Parameter]) -> SetParametersResult:
        try:
            for value in self._values_in(changes):
                if value != self.value and not self._live and self._node.is_configured:
                    raise RefdialogError(
                        f"{self.name} is read when the node is configured. Restart the node, or "
                        "deactivate it and clean it up first."
                    )
        except RefdialogError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _take(self, changes: Sequence[Parameter]) -> None:
        for value in self._values_in(changes):
            self.value = value

    def _values_in(self, changes: Sequence[Parameter]) -> list[_Value]:
        return [self._read(change.value) for change in changes if change.name == self.name]

    def _read(self, given: Any) -> Any:
        if self._kind is list and isinstance(given, list):
            value: Any = [self._word(item) for item in given if item != ""]
        elif self._kind is str:
            value = self._word(given)
        elif self._kind is bool and isinstance(given, bool):
            value = given
        elif self._kind in (int, float) and self._is_fit_number(given):
            value = self._kind(given)
        else:
            is_quoted = isinstance(given, str) and _QUOTED.fullmatch(given)
            raise self._refusal(given, " Leave out the quotes." if is_quoted else "")
        if self._check:
            self._check(value)
        return value

    def _word(self, given: Any) -> str:
        if isinstance(given, bool | int | float):
            raise self._refusal(given, " YAML takes words such as no and 1 as text only in quotes.")
        if not isinstance(given, str):
            raise self._refusal(given)
        if not self._choices:
            return given.replace("\N{NO-BREAK SPACE}", " ")
        if (word := given.strip().lower()) not in self._choices:
            raise RefdialogError(f"Unknown {self.name} {given!r}. {suggest(word, self._choices)}")
        return word

    def _is_fit_number(self, given: Any) -> bool:
        if isinstance(given, bool) or not isinstance(given, int | float):
            return False
        if not math.isfinite(given) or self._kind(given) != given:
            return False
        return self._within[0] <= given <= self._within[1] if self._within else given > 0

    def _wanted(self) -> str:
        if self._kind in (int, float):
            bounds = "from {:g} to {:g}".format(*self._within) if self._within else "above 0"
            return f"a {'whole ' * (self._kind is int)}number {bounds}"
        plain: dict[type, str] = {bool: "true or false", str: "text", list: "a list of words"}
        return plain[self._kind] + (f" ({', '.join(self._choices)})" if self._choices else "")

    def _refusal(self, given: Any, hint: str = "") -> RefdialogError:
        return RefdialogError(
            f"The parameter {self.name} must be {self._wanted()}, not {given!r}.{hint}"
        )


def declare(node: Node, name: str, default: _Value, description: str, **rules: Any) -> _Value:
    """The value of a setting that is read just once."""
    return Setting(node, name, default, description, **rules).value


def check_ros_name(name: str) -> None:
    """For a setting that names a topic or an action, or is empty."""
    try:
        if name:
            validate_topic_name(name)
    except InvalidTopicNameException as error:
        raise RefdialogError(str(error)) from error


def device_setting(node: Node) -> Setting[str]:
    return Setting(node, "device", "auto", "Where the models run.", choices=["auto", "cpu", "cuda"])
