"""Keeping a method's results with its object.

`functools.cache` around a bound method would make a cycle, and a replaced scene's arrays would
then stay until the next full collection.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

_Method = TypeVar("_Method", bound=Callable[..., Any])

_MOST_KEPT = 128


def remembered(method: _Method) -> _Method:
    name = f"{method.__name__} results"

    @wraps(method)
    def recall(self: object, *arguments: object) -> object:
        results = vars(self).setdefault(name, {})
        if arguments not in results:
            if len(results) == _MOST_KEPT:
                del results[next(iter(results))]
            results[arguments] = method(self, *arguments)
        return results[arguments]

    return cast(_Method, recall)
