"""Memory for pure functions that are asked the same thing many times in a row."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def last_result(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """Reuses the last result if the arguments are the very same objects.

    Identity is cheaper to test than equality. Every call must pass the same number of arguments,
    and nobody may change them or the result.
    """
    last: tuple[tuple[Any, ...], Result] | None = None

    @wraps(function)
    def remembering(*arguments: *Arguments) -> Result:
        nonlocal last
        known = last  # Another thread may replace it.
        if known is None or not all(map(is_, known[0], arguments)):
            last = known = arguments, function(*arguments)
        return known[1]

    return remembering
