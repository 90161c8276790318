"""What the referee is told of the table before a flick."""

from dueltable.games.disc_duelers.modes.racing import race_length
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.flicking import ActiveTurn, Target


def active_turn(state: Match) -> ActiveTurn | None:
    turn, slots = state.turn, state.lineup.slots
    if turn.actor is None or open_question(state):
        return None
    player, side = state.lineup.players[turn.player], state.side(turn.actor)
    targets = [
        Target(
            slots[slot].id,
            slots[slot].id[0],
            slots[slot].number,
            state.side(slot) == side,
            disc.life,
        )
        for slot, disc in enumerate(state.discs)
        if disc.status == "table" and slot != turn.actor
    ]
    mode = state.lineup.mode
    any_bump_is_alike = not (mode.has_ball or state.power(turn.actor).has("ram"))
    return ActiveTurn(
        player.seat,
        player.name,
        slots[turn.actor].id,
        state.actions,
        turn.declared,
        targets,
        frozenset(["move"] * any_bump_is_alike),
        mode.has_ball,
        state.course.crates,
        [player.seat for player in state.lineup.players if "goal" in mode.flick_keys],
        _gates_ahead(state) if "gates" in mode.flick_keys else {},
    )


def _gates_ahead(match: Match) -> dict[str, list[int]]:
    gates, finish = match.lineup.options.gates, race_length(match)
    return {
        match.id_of(slot): [n % gates for n in range(match.discs[slot].gates + 1, finish + 1)[:4]]
        for slot in match.on_table()
    }
