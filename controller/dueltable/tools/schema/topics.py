"""Each topic's schema, by the first word of the topic."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import WithDefaultSchema

from dueltable.games.protocol import AnyGame
from dueltable.messages.events import Ending, Event
from dueltable.messages.health import AnyHealth
from dueltable.messages.join import Join
from dueltable.messages.readings import NUMBER_BUTTONS, Heard, Reading
from dueltable.messages.results import Ack, Result
from dueltable.messages.state import SeatState, State
from dueltable.messages.wire import Json
from dueltable.tools.schema.commands import command_schema

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_READ: dict[str, type[BaseModel]] = {"reading": Reading, "heard": Heard}
_PUBLISHED: dict[str, type[BaseModel]] = {
    "ack": Ack,
    "result": Result,
    "state": State,
    "seat": SeatState,
    "match": Ending,
    "event": Event,
    "health": AnyHealth,
    "join": Join,
}
TOPICS = ("command", *_READ, *_PUBLISHED)


class _WithoutDefaults(GenerateJsonSchema):
    """A published message's defaults are only what our own readers make of a missing key."""

    def default_schema(self, schema: WithDefaultSchema) -> Json:
        return self.generate_inner(schema["schema"])


def schema_of(topic: str, game: AnyGame | None = None) -> Json:
    if topic == "command":
        schema = command_schema(game)
    elif topic in _READ:
        schema = _READ[topic].model_json_schema()
    else:
        model = _PUBLISHED[topic]
        schema = model.model_json_schema(mode="serialization", schema_generator=_WithoutDefaults)
    if topic == "reading":
        # The model turns such a number into text before it checks it.
        schema["properties"]["button"]["anyOf"].append({"enum": [*map(int, NUMBER_BUTTONS)]})
    elif topic == "state":
        schema["$defs"]["Prompt"]["properties"]["secret"]["const"] = False
    elif topic == "health":
        schema["required"] = ["online"]
    return {"$schema": _DIALECT, **_portable(schema)}


def _portable(part: Any) -> Any:
    """Python's `re`, and so its validators, cannot compile a class of Unicode properties."""
    if isinstance(part, dict):
        return {key: _portable(value) for key, value in part.items()}
    if isinstance(part, list):
        return [_portable(value) for value in part]
    return part.replace(r"\p{Cn}", "") if isinstance(part, str) else part
