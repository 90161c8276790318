"""Names that players give their seats in the lobby, for the match that it starts next."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal
from dueltable.games.protocol import Prompt
from dueltable.games.setup import SEATS, Name
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.prompts.corrections import with_commands
from dueltable.validation import parse


class Naming(BaseModel):
    model_config = ConfigDict(strict=True)

    player: Annotated[str, Field(pattern="^[A-Z]$")]
    name: Name | None


def name_seat(ctx: Context, command: Json) -> None:
    asked, state = parse(Naming, command, "name-seat"), ctx.state
    if state.unfinished:
        raise Refusal("match-unfinished", "Seats are named in the lobby, between matches.")
    others = {seat: name for seat, name in state.names.items() if seat != asked.player}
    state.names = others | ({asked.player: asked.name} if asked.name else {})


def with_names(lobby: Prompt, names: Mapping[str, str]) -> Prompt:
    return with_commands(lobby, partial(_named, names)) if names else lobby


def _named(names: Mapping[str, str], start: Json) -> Json:
    players = [
        player | {"name": names[seat]} if seat in names and not player.get("bot") else player
        for seat, player in zip(SEATS, start.get("players", ()), strict=False)
    ]
    return start | {"players": players} if players else start
