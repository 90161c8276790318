"""Each topic's schema, by the first word of the topic."""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import ModelSchema, WithDefaultSchema

from dueltable.games.protocol import AnyGame
from dueltable.messages.base import Model
from dueltable.messages.events import Ending, Event
from dueltable.messages.health import AnyHealth
from dueltable.messages.join import Join
from dueltable.messages.looks import Looks
from dueltable.messages.readings import NUMBER_BUTTONS, Heard, Reading
from dueltable.messages.results import Ack, Result
from dueltable.messages.state import SeatState, State
from dueltable.messages.stats import Stats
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
    "stats": Stats,
    "looks": Looks,
}
TOPICS = ("command", *_READ, *_PUBLISHED)


class _Published(GenerateJsonSchema):
    def default_schema(self, schema: WithDefaultSchema) -> Json:
        """Leaves the default out: it is only what our own readers make of a missing key."""
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: ModelSchema) -> Json:
        """Pydantic can read fields' docstrings too, but at import, which slows every start."""
        described = super().model_schema(schema)
        for model in reversed(schema["cls"].__mro__):
            if issubclass(model, Model):
                for name, words in _field_docstrings(model):
                    described["properties"][name]["description"] = words
        return described


def _field_docstrings(model: type[Model]) -> Iterator[tuple[str, object]]:
    (definition,) = ast.parse(inspect.getsource(model)).body
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=words)):
                yield name, words


def schema_of(topic: str, game: AnyGame | None = None) -> Json:
    if topic == "command":
        schema = command_schema(game)
    elif topic in _READ:
        schema = _READ[topic].model_json_schema()
    else:
        model = _PUBLISHED[topic]
        schema = model.model_json_schema(mode="serialization", schema_generator=_Published)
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
