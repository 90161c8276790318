"""What the models of published messages share.

A model builds its message, reads it and gives its schema. Its defaults are for readers: every key
is published, and required by the schema, unless it is marked `Omitted`.
"""

from copy import deepcopy
from operator import not_
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from dueltable.errors import Refusal
from dueltable.messages.wire import Json, decode

_T = TypeVar("_T")

Omitted = Annotated[_T, Field(exclude_if=not_)]
"""A key that is left out while it is empty, false or zero."""
Seat = Annotated[str, Field(pattern="^[A-Z]$")]
Count = Annotated[int, Field(ge=0)]


def one_of(*words: str) -> Any:
    """The words that the schema lists. A reader takes others too, from a newer sender."""
    return Field(json_schema_extra={"enum": [*words]})


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        json_schema_serialization_defaults_required=True,
    )

    def dump(self) -> Json:
        return self.model_dump(mode="json", warnings=False)

    @classmethod
    def read(cls, message: bytes | Json) -> Self | None:
        """As `lenient` does. None if it is not a JSON object, or lacks a key with no default."""
        try:
            return cls.lenient(decode(message) if isinstance(message, bytes) else message)
        except (Refusal, ValidationError):
            return None

    @classmethod
    def lenient(cls, message: Json) -> Self:
        """A value of the wrong shape counts as absent, so the rest of the message is still read."""
        while True:
            try:
                return cls.model_validate(message)
            except ValidationError as error:
                message = deepcopy(message)
                wrong = [key for each in error.errors() if (key := _wrong_key(message, each))]
                if not wrong:
                    raise
                for holder, name in wrong:
                    holder.pop(name, None)


def _wrong_key(value: Any, error: ErrorDetails) -> tuple[Json, str] | None:
    """The innermost key that is present on the way to an error, and the object that holds it."""
    found = None
    for part in error["loc"]:
        if isinstance(value, dict) and isinstance(part, str) and part in value:
            found = value, part
        elif not (isinstance(value, list | tuple) and isinstance(part, int) and part < len(value)):
            break
        value = value[part]
    return found


class Seated(Model):
    seat: Seat = "?"
    name: str = ""
