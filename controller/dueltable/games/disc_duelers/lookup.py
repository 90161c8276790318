"""From the ids in a command to what they name, or to the reason why they cannot be used."""

from dueltable.errors import Refusal, quote
from dueltable.games.common.seats import player_at
from dueltable.games.disc_duelers.state import Match
from dueltable.games.flicking import BALL, CRATE, SHOT

_NOT_A_DISC = {SHOT: "the red disc", BALL: "the ball", CRATE: "a crate"}
_AWAY = {
    "fallen": ("off-table", "is off the table until this turn ends"),
    "defeated": ("defeated", "is defeated and out of play"),
    "bench": ("off-table", "is on the bench until the next reset"),
    "waiting": ("off-table", "has no character yet"),
    "finished": ("off-table", "has finished the race"),
}


def find_disc(match: Match, disc_id: str) -> int:
    index = match.lineup.slot_by_id.get(disc_id)
    if index is not None:
        return index
    if disc_id in _NOT_A_DISC:
        raise Refusal("bad-contact", f"Name a character's disc here, not {_NOT_A_DISC[disc_id]}.")
    known = ", ".join(match.lineup.slot_by_id)
    raise Refusal("unknown-disc", f"There is no disc {quote(disc_id)}. The discs are {known}.")


def on_table(match: Match, disc_id: str) -> int:
    index = find_disc(match, disc_id)
    if (status := match.discs[index].status) != "table":
        code, reason = _AWAY[status]
        raise Refusal(code, f"{disc_id} {reason}.")
    return index


def find_player(match: Match, seat: str) -> int:
    return player_at(match.lineup.seats, seat)


def acting_disc(match: Match) -> int:
    if match.turn.actor is None:
        name = match.lineup.players[match.turn.player].name
        raise Refusal("no-disc", f"No disc is acting: {name} must activate one first.")
    return match.turn.actor


def flicked_piece(match: Match, kind: str) -> str:
    return SHOT if kind == "ranged" else match.id_of(acting_disc(match))


def affordable_kind(match: Match, kind: str | None) -> str:
    kind = kind or match.turn.declared
    if kind is not None and match.actions.get(kind):
        return kind
    disc = match.id_of(acting_disc(match))
    if kind is None:
        raise Refusal("bad-command", 'flick: "kind" is missing, and none was declared.')
    if kind not in match.actions:
        raise Refusal("no-ranged", f"{disc} has no ranged attack: only a power gives one.")
    if kind == "attack" and match.turn.attacks:
        raise Refusal("ranged-only", f'{disc} attacks only by shooting: the kind is "ranged".')
    action = "move" if kind == "move" else "attack"
    raise Refusal("no-actions", f"{disc} has no {action} left this turn.")
