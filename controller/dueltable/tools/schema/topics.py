"""Each topic's schema, by the first word of the topic."""

from typing import Any

from pydantic import BaseModel

from dueltable.games.protocol import AnyGame
from dueltable.messages.readings import NUMBER_BUTTONS, Heard, Reading
from dueltable.messages.wire import Json
from dueltable.tools.schema import news, state
from dueltable.tools.schema.commands import command_schema

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_MODELS: dict[str, type[BaseModel]] = {
    "reading": Reading,
    "heard": Heard,
    "ack": news.Ack,
    "result": news.Result,
    "state": state.State,
    "seat": state.SeatState,
    "match": news.Ending,
    "event": news.Event,
    "health": news.Health,
    "join": news.Join,
}
TOPICS = ("command", *_MODELS)


def schema_of(topic: str, game: AnyGame | None = None) -> Json:
    schema = command_schema(game) if topic == "command" else _MODELS[topic].model_json_schema()
    if topic == "reading":
        # The model turns such a number into text before it checks it.
        schema["properties"]["button"]["anyOf"].append({"enum": [*map(int, NUMBER_BUTTONS)]})
    return {"$schema": _DIALECT, **_portable(schema)}


def _portable(part: Any) -> Any:
    """Python's `re`, and so its validators, cannot compile a class of Unicode properties."""
    if isinstance(part, dict):
        return {key: _portable(value) for key, value in part.items()}
    if isinstance(part, list):
        return [_portable(value) for value in part]
    return part.replace(r"\p{Cn}", "") if isinstance(part, str) else part
