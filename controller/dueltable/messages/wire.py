"""JSON as it travels: bounded in size and depth, and always an object."""

import json
import math
from typing import Any, NoReturn

from pydantic_core import to_json

from dueltable.errors import Refusal

Json = dict[str, Any]

MAX_BYTES = 64 * 1024
MAX_DEPTH = 16
_CONTAINERS = (dict, list)


def encode(value: object) -> bytes:
    return to_json(value)


def decode(payload: bytes | str, limit: int = MAX_BYTES) -> Json:
    """One JSON object from an untrusted sender."""
    value = decode_value(payload, limit)
    if not isinstance(value, dict):
        raise Refusal("bad-message", 'Expected a JSON object, such as {"do": "end-turn"}.')
    return value


def decode_value(payload: bytes | str, limit: int = MAX_BYTES) -> object:
    if len(payload) > limit:
        size = f"{len(payload):,} bytes; the limit is {limit // 1024} KiB"
        raise Refusal("too-large", f"The message has {size}.")
    try:
        value = json.loads(payload, parse_constant=_no_constant, parse_float=_finite)
        _check_depth(value, MAX_DEPTH)
        json.dumps(value, ensure_ascii=False).encode()  # Raises on half a surrogate pair.
    except json.JSONDecodeError as error:
        raise Refusal("bad-json", f"Not JSON: {error.msg} at column {error.colno}.") from None
    except UnicodeError:
        raise Refusal("bad-json", "Not JSON: the text is not valid Unicode.") from None
    except RecursionError:
        raise Refusal("bad-json", f"The JSON is nested more than {MAX_DEPTH} deep.") from None
    except ValueError:
        raise Refusal("bad-json", "The JSON holds a number that is out of range.") from None
    return value


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _check_depth(value: object, allowed: int) -> None:
    if isinstance(value, _CONTAINERS):
        if allowed == 0:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            if isinstance(item, _CONTAINERS):
                _check_depth(item, allowed - 1)
