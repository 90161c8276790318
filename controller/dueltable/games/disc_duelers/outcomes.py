"""What a flick comes to, for telling whether two flicks need to be told apart."""

from collections.abc import Collection, Hashable
from dataclasses import replace

from dueltable.games.disc_duelers import rules
from dueltable.games.disc_duelers.commands import EndTurn, read_command
from dueltable.games.disc_duelers.damage import damage_taken, fall_damage
from dueltable.games.disc_duelers.state import Match, Turn
from dueltable.games.disc_duelers.turns import open_question
from dueltable.messages.wire import Json

TurnKey = tuple[int | None, str, bool]
"""What tells one run of a disc's flicks from the next: a turn, an extra turn or a bonus."""


def turn_key_of(turn: Turn) -> TurnKey:
    return turn.actor, turn.bonus, turn.extra == "taken"


def open_turns(match: Match) -> set[TurnKey]:
    return {turn_key_of(turn) for turn in (match.turn, *match.suspended)}


def outcome(match: Match, flick: Json, turn_ends: bool) -> Hashable:
    """Terrain costs a point at once and a fall costs it as the turn ends, which is the same.

    It is not when that point defeats the disc, since its team heals before or after a later flick.
    """
    turn = match.turn._replace(moves=match.turn.moves + 1, attacks=match.turn.attacks + 1)
    after = rules.apply(replace(match, turn=turn), read_command(flick))[0]
    return position(with_turns_ended(after, open_turns(match))), () if turn_ends else doomed(after)


def with_turns_ended(match: Match, turns: Collection[TurnKey]) -> Match:
    """As far as they can be without an answer."""
    while match.phase == "play" and turn_key_of(match.turn) in turns and not open_question(match):
        match = rules.apply(match, EndTurn())[0]
    return match


def doomed(match: Match) -> tuple[int, ...]:
    """The discs that their fall will defeat when this turn ends."""
    fallen = (slot for slot, disc in enumerate(match.discs) if disc.status == "fallen")
    return tuple(slot for slot in fallen if _life_after_its_fall(match, slot) <= 0)


def position(match: Match) -> Hashable:
    """All but the actions left, with each fall counted as paid."""
    discs = tuple(
        disc._replace(life=_life_after_its_fall(match, slot), status="table", fall_costs=None)
        if disc.status == "fallen"
        else disc
        for slot, disc in enumerate(match.discs)
    )
    return discs, match.scores, match.agenda, match.course, turn_key_of(match.turn), match.phase


def _life_after_its_fall(match: Match, slot: int) -> int:
    disc = match.discs[slot]
    return disc.life - damage_taken(disc, fall_damage(match, slot))
