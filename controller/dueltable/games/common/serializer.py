"""A match as JSON and back, by the names and annotations of its fields.

A match is a NamedTuple or dataclass of NamedTuples, tuples and plain values. Its `lineup` comes
from the set-up and is not stored, and of its `chance` only the number of draws is. Renaming a
field renames a stored key. A new field with a default needs no upgrade.
"""

from collections.abc import Callable, Mapping
from functools import cache
from types import MappingProxyType, NoneType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from dueltable.errors import DuelTableError, quote
from dueltable.games.chance import Chance
from dueltable.messages.wire import Json

State = TypeVar("State")
Converters = Mapping[type, Callable[[Any], Any]]
"""For the types that are stored in another form, such as a card by its row."""

_NONE: Converters = MappingProxyType({})
_field_types: Callable[[Any], Json] = cache(get_type_hints)


def save_match(
    match: Any, writers: Converters = _NONE, *, draws_key: str = "draws", sparse: bool = False
) -> Json:
    """If `sparse`, the match's parts leave out each field that has its default value."""

    def dump(value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        if write := writers.get(type(value)):
            return dump(write(value))
        if not hasattr(value, "_fields"):
            return [dump(item) for item in value]
        return fields_of(value, value._field_defaults if sparse else {})  # type: ignore[attr-defined]

    def fields_of(record: Any, defaults: Json) -> Json:
        return {
            name: dump(getattr(record, name))
            for name in _field_types(type(record))
            if name not in ("lineup", "chance")
            and not (name in defaults and getattr(record, name) == defaults[name])
        }

    return fields_of(match, {}) | {draws_key: match.chance.draws}


def restore_match(
    kind: type[State],
    lineup: object,
    seed: int,
    saved: Json,
    readers: Converters = _NONE,
    *,
    draws_key: str = "draws",
) -> State:
    def load(hint: Any, value: Any) -> Any:
        if value is None:
            return None
        if NoneType in get_args(hint):
            hint = get_args(hint)[0]
        if read := readers.get(hint):
            return read(value)
        if not isinstance(value, dict | list | tuple):
            return value
        if get_origin(hint) is tuple:
            return tuple(load(get_args(hint)[0], item) for item in value)
        if not isinstance(value, dict):
            value = dict(zip(hint._fields, value, strict=True))
        return hint(**fields_of(hint, value))

    def fields_of(record: type, stored: Json) -> Json:
        hints = _field_types(record)
        if unknown := stored.keys() - hints.keys():
            what = f"The stored match holds {quote(min(unknown))}"
            raise DuelTableError(f"{what}, which this version of Duel Table does not know.")
        return {name: load(hints[name], value) for name, value in stored.items()}

    stored = dict(saved)
    chance = Chance(seed, stored.pop(draws_key))
    return kind(**fields_of(kind, stored) | {"lineup": lineup, "chance": chance})
