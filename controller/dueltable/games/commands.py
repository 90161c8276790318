"""Reads a game's commands into its models, or refuses them naming the wrong key."""

from collections.abc import Mapping
from typing import Generic

from pydantic import ValidationError

from dueltable.errors import Refusal, quote, suggest
from dueltable.messages.wire import Json
from dueltable.validation import Model, refusal_of, refuse_typos


class CommandReader(Generic[Model]):
    def __init__(self, game: str, models: Mapping[str, type[Model]]) -> None:
        """`game` is its title, and `models` has one for each `do`."""
        self._game = game
        self._shapes = {
            verb: (
                frozenset({"do", *(f.alias or key for key, f in model.model_fields.items())}),
                model.__pydantic_validator__.validate_python,
            )
            for verb, model in models.items()
        }

    def read(self, command: Json) -> Model:
        verb = command.get("do")
        if not isinstance(verb, str) or verb not in self._shapes:
            advice = suggest(str(verb), self._shapes)
            raise Refusal("unknown-command", f"{self._game} has no command {quote(verb)}. {advice}")
        keys, validate = self._shapes[verb]
        if not keys.issuperset(command):
            refuse_typos(command, keys, verb)
        try:
            parsed: Model = validate(command)
        except ValidationError as error:
            raise refusal_of(error, verb) from None
        return parsed
