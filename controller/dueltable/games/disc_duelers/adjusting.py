"""`adjust` sets one value as given, so no healing, point or power follows from it."""

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.commands import Adjust
from dueltable.games.disc_duelers.lookup import find_disc, find_player
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.turns import end_match, reopen_match, stop_match
from dueltable.games.disc_duelers.working_match import WorkingMatch


def adjust(match: WorkingMatch, command: Adjust) -> None:
    if match.phase == "draft":
        raise Refusal("wrong-phase", "There is nothing to adjust until the characters are drafted.")
    mode = mode_of(match)
    won_by = mode.winners(match) if match.phase == "over" else None
    if match.phase == "over":
        reopen_match(match)
    match command.model_dump(exclude_none=True, exclude={"seat"}):
        case {"disc": disc, "life": life, **rest} if not rest:
            _set_life(match, find_disc(match, disc), life)
        case {"disc": disc, "gates": gates, **rest} if not rest:
            mode.set_gates(match, find_disc(match, disc), gates)
            match.say("adjust", f"Corrected: {disc} has passed {gates} gates")
        case {"player": seat, "score": score, **rest} if not rest:
            side = match.sides[find_player(match, seat)]
            match.set_score(side, score)
            match.say("adjust", f"Corrected: {match.side_name(side)}'s score is {score}")
        case _:
            raise Refusal("bad-command", 'adjust takes "disc" and "life", or "player" and "score".')
    mode.after_adjusting(match)
    if (winners := mode.winners(match)) is None:
        return
    if winners == won_by:
        stop_match(match)
    else:
        end_match(match, winners)


def _set_life(match: WorkingMatch, slot: int, life: int) -> None:
    before = match.discs[slot]
    if match.owner(slot) in match.withdrawn:
        raise Refusal("already-out", f"{match.id_of(slot)}'s player has conceded. Undo that first.")
    if life and before.status == "defeated":
        ready = before.ready or match.lineup.mode.revives_ready
        match.change(slot, life=life, status="table", ready=ready)
    elif life or before.status in ("bench", "finished"):
        match.change(slot, life=life)
    else:
        match.knock_out(slot)
    match.say("adjust", f"Corrected: {match.label(slot)} has {life} life (was {before.life})")
