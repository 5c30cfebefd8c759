"""Declaring parameters, each with its description."""

from typing import TypeVar, cast

from rcl_interfaces.msg import ParameterDescriptor
from rclpy.exceptions import InvalidParameterTypeException
from rclpy.node import Node

from refdialog.world.errors import RefdialogError

_Value = TypeVar("_Value", str, float, list[str])


def declare(node: Node, name: str, default: _Value, description: str) -> _Value:
    """The parameter's value. It is read once, so it is read-only. Numbers must be above 0."""
    descriptor = ParameterDescriptor(description=description, read_only=True)
    # With a fixed type, `timeout: 5` would be refused for not being `5.0`.
    descriptor.dynamic_typing = isinstance(default, float)
    try:
        value = node.declare_parameter(name, default, descriptor).value
    except InvalidParameterTypeException as error:
        wanted = "text" if isinstance(default, str) else "a list of words"
        raise RefdialogError(f"The parameter {name} must be {wanted}. {description}") from error
    if not isinstance(default, float):
        return cast(_Value, value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not value > 0:
        raise RefdialogError(f"The parameter {name} must be a number above 0, not {value!r}.")
    return float(value)


def declare_device(node: Node) -> str:
    return declare(node, "device", "auto", "Where the models run: auto, cpu or cuda.")
