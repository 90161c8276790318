"""Reads a game's commands into its models, or refuses them naming the wrong key."""

from collections.abc import Mapping
from typing import Generic

from pydantic import BaseModel, ConfigDict

from dueltable.errors import Refusal, quote, suggest
from dueltable.messages.wire import Json
from dueltable.validation import Model, parse, refuse_typos


class Command(BaseModel):
    model_config = ConfigDict(strict=True)

    seat: str | None = None


class PlayerCommand(Command):
    player: str


def match_over() -> Refusal:
    return Refusal("match-over", "The match is over. Undo, or start another.")


class CommandReader(Generic[Model]):
    def __init__(self, game: str, models: Mapping[str, type[Model]]) -> None:
        """`game` is its title, and `models` has one for each `do`."""
        self._game, self._models = game, models
        self._keys = {
            verb: frozenset({"do", *(f.alias or key for key, f in model.model_fields.items())})
            for verb, model in models.items()
        }

    def read(self, command: Json) -> Model:
        verb = command.get("do")
        if not isinstance(verb, str) or verb not in self._models:
            advice = suggest(str(verb), self._models)
            raise Refusal("unknown-command", f"{self._game} has no command {quote(verb)}. {advice}")
        if verb == "adjust" and command.get("seat") is not None:
            raise Refusal("not-your-seat", 'Only the operator may send "adjust".')
        model = self._models[verb]
        refuse_typos(command, self._keys[verb], verb)
        return parse(model, command, verb, "bad-command")
