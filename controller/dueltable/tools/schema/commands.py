"""The schema of `command`: what any may carry, and then the keys of each `do`."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model
from pydantic.json_schema import models_json_schema

from dueltable.games.common.commands import PlayerCommand
from dueltable.games.protocol import AnyGame
from dueltable.games.setup import Naming, Setup
from dueltable.messages.readings import Button
from dueltable.messages.results import CommandId
from dueltable.messages.wire import Json
from dueltable.table.flicks.amendments import REACH
from dueltable.table.flicks.naming import NamePiece
from dueltable.table.flicks.terrain import TerrainCommand
from dueltable.table.inputs.commands import TABLE_VERBS, Calibrate, OfADisc
from dueltable.table.inputs.senders import Envelope
from dueltable.table.lessons import Lessons
from dueltable.table.match.name_changes import Forget, Merge, Rename
from dueltable.table.match.shelf import Unshelve
from dueltable.table.match.timeline import Abandon
from dueltable.table.prompts.offers import OfferCommand
from dueltable.table.prompts.phones import Phones, UseSharedPanel
from dueltable.table.prompts.players import OpenPlayers, Typed
from dueltable.table.prompts.table_menu import OpenMenu, Speech, Volume


class Command(Envelope):
    """The only thing that changes a match. The rules may refuse one that has the right shape."""

    id: CommandId


class Amend(BaseModel):
    flick: Annotated[int, Field(ge=1, le=REACH)] = 1
    remove: bool = False


class Choose(BaseModel):
    button: Button
    page: int = 0
    prompt: int


class NextPlayer(BaseModel):
    disc: str = Field("", min_length=1, description="The disc that the next player chose.")


class Report(BaseModel):
    """Only as a prompt offers it."""

    facts: Json
    prompt: int


class TallyMode(BaseModel):
    on: bool


def _start() -> type[BaseModel]:
    """A set-up, in which the table fills in all but the players."""
    given: dict[str, Any] = Setup.model_fields
    fields = {name: (field.annotation | None, None) for name, field in given.items()}
    players: Any = {"players": (given["players"].annotation, given["players"])}
    model: type[BaseModel] = create_model("Start", **fields | players)
    return model


def command_schema(game: AnyGame | None) -> Json:
    """Any `do` is let by unless the game is named, and has `command_models`."""
    own: Mapping[str, type[BaseModel]] = getattr(game, "command_models", {})
    models: dict[str, type[BaseModel]] = {
        "start": _start(),
        "name-seat": Naming,
        "players": OpenPlayers,
        "type": Typed,
        "rename-player": Rename,
        "merge-players": Merge,
        "forget-player": Forget,
        "unshelve": Unshelve,
        "concede": PlayerCommand,
        "abandon": Abandon,
        "offer": OfferCommand,
        "phones": Phones,
        "use-shared-panel": UseSharedPanel,
        "amend": Amend,
        "choose": Choose,
        "hit": OfADisc,
        "touch": OfADisc,
        "report": Report,
        "next-player": NextPlayer,
        "tally-mode": TallyMode,
        "name-piece": NamePiece,
        "terrain": TerrainCommand,
        "calibrate": Calibrate,
        "table-menu": OpenMenu,
        "volume": Volume,
        "speech": Speech,
        "lessons": Lessons,
        **own,
    }
    references, shared = models_json_schema([(model, "validation") for model in models.values()])
    schema = Command.model_json_schema()
    if own:
        schema["properties"]["do"]["enum"] = [*TABLE_VERBS, *own]
    schema["allOf"] = [
        {
            "if": {"properties": {"do": {"const": verb}}, "required": ["do"]},
            "then": references[model, "validation"],
        }
        for verb, model in models.items()
    ]
    return schema | shared
