"""Which fields of the state the prompts and warnings are worked out from."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from types import MappingProxyType
from typing import Any

INTERNAL = MappingProxyType({"internal": True})
"""A field's metadata, if changing it refreshes nothing. Leaving it off costs only time."""


def shown_fields(owner: type[Any]) -> Iterator[str]:
    """Dotted paths to every field that is not internal."""
    for each in fields(owner):
        if each.metadata.get("internal"):
            continue
        if isinstance(each.type, type) and is_dataclass(each.type) and _has_internals(each.type):
            yield from (f"{each.name}.{inner}" for inner in shown_fields(each.type))
        else:
            yield each.name


def _has_internals(owner: type[Any]) -> bool:
    return list(shown_fields(owner)) != [each.name for each in fields(owner)]
