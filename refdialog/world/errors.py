"""The one exception that bad input raises."""

import difflib
from collections.abc import Iterable

_MOST_CHOICES_LISTED = 12


class RefdialogError(Exception):
    """Bad input or a broken installation. The message names the cause and the fix."""


def suggest(wrong: object, choices: Iterable[str]) -> str:
    """The sentence that follows an unknown name: the nearest choice, or else a list of them."""
    names = list(choices)
    if nearest := difflib.get_close_matches(str(wrong), names, n=1):
        return f"Did you mean {nearest[0]!r}?"
    if not names:
        return "There are none."
    more = ", ..." if len(names) > _MOST_CHOICES_LISTED else "."
    return f"Choose from: {', '.join(names[:_MOST_CHOICES_LISTED])}{more}"
