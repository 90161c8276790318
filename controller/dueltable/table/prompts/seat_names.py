"""Names that players give their seats, which stay from match to match."""

from collections.abc import Mapping
from functools import partial

from dueltable.games.protocol import Prompt
from dueltable.games.setup import SEATS, Naming, unnamed
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.match import table_rules, timeline
from dueltable.table.prompts.corrections import with_commands
from dueltable.validation import parse


def name_seat(ctx: Context, command: Json) -> None:
    """A name moves with its player from a seat that no phone holds."""
    asked, state = parse(Naming, command, "name-seat"), ctx.state
    wanted = (asked.name or "").casefold()
    alike = {s for s, name in state.names.items() if name.casefold() == wanted} - {asked.player}
    if state.unfinished:
        timeline.play(ctx, command)
    elif asked.name and alike.intersection(state.phones):
        raise table_rules.name_taken(asked.name)
    others = {s: name for s, name in state.names.items() if s not in (asked.player, *alike)}
    state.names = others | ({asked.player: asked.name} if asked.name else {})


def with_names(lobby: Prompt, names: Mapping[str, str]) -> Prompt:
    return with_commands(lobby, partial(_named, names)) if names else lobby


def _named(names: Mapping[str, str], start: Json) -> Json:
    taken = {name.casefold() for name in names.values()}

    def seated(seat: str, player: Json) -> Json:
        # In a rematch, the last match's player may have moved to another seat.
        left = unnamed(seat) if player["name"].casefold() in taken else player["name"]
        return player if player.get("bot") else player | {"name": names.get(seat, left)}

    players = list(map(seated, SEATS, start.get("players", ())))
    return start | {"players": players} if players else start
