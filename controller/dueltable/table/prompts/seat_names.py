"""Names that players give their seats, which stay from match to match."""

from collections.abc import Mapping

from dueltable.games.setup import SEATS, Naming, unnamed
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.match import table_rules, timeline
from dueltable.table.prompts import players
from dueltable.table.regulars import key_of, listed
from dueltable.validation import parse


def name_seat(ctx: Context, command: Json) -> None:
    """A name moves with its player from a seat that no phone holds."""
    asked, state = parse(Naming, command, "name-seat"), ctx.state
    wanted = key_of(asked.name or "")
    alike = {s for s, name in state.names.items() if key_of(name) == wanted} - {asked.player}
    if state.unfinished:
        timeline.play(ctx, command)
        state.regulars = listed(asked.name or "", *state.regulars)
    elif asked.name and alike.intersection(state.phones):
        raise table_rules.name_taken(asked.name)
    others = {s: name for s, name in state.names.items() if s not in (asked.player, *alike)}
    state.names = others | ({asked.player: asked.name} if asked.name else {})
    state.idle = False
    players.name_was_given(state)


def named(names: Mapping[str, str], start: Json) -> Json:
    taken = set(map(key_of, names.values()))

    def seated(seat: str, player: Json) -> Json:
        # In a rematch, the last match's player may have moved to another seat.
        left = unnamed(seat) if key_of(player["name"]) in taken else player["name"]
        return player if player.get("bot") else player | {"name": names.get(seat, left)}

    return start | {"players": list(map(seated, SEATS, start["players"]))}
