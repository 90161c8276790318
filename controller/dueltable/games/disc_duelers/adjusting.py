"""`adjust` sets one value as given, so no healing, point or power follows from it."""

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.commands import Adjust
from dueltable.games.disc_duelers.naming import find_disc, find_player
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.turns import cut_short, end_match, take_up_again


def adjust(play: Play, command: Adjust) -> None:
    if play.phase == "draft":
        raise Refusal("draft", "There is nothing to adjust until the characters are drafted.")
    mode = play.lineup.mode
    won_by = mode.winners(play) if play.phase == "over" else None
    if play.phase == "over":
        take_up_again(play)
    match command.model_dump(exclude_none=True, exclude={"seat"}):
        case {"disc": disc, "life": life, **rest} if not rest:
            _set_life(play, find_disc(play, disc), life)
        case {"disc": disc, "gates": gates, **rest} if not rest:
            mode.set_gates(play, find_disc(play, disc), gates)
            play.say("adjust", f"Corrected: {disc} has passed {gates} gates")
        case {"player": seat, "score": score, **rest} if not rest:
            side = play.sides[find_player(play, seat)]
            play.set_score(side, score)
            play.say("adjust", f"Corrected: {play.side_name(side)}'s score is {score}")
        case _:
            raise Refusal("bad-command", 'adjust takes "disc" and "life", or "player" and "score".')
    mode.after_adjusting(play)
    if (winners := mode.winners(play)) is None:
        return
    if winners == won_by:
        cut_short(play)
    else:
        end_match(play, winners)


def _set_life(play: Play, slot: int, life: int) -> None:
    before = play.discs[slot]
    if life and before.status == "defeated":
        ready = before.ready or play.lineup.mode.revives_ready
        play.change(slot, life=life, status="table", ready=ready)
    elif life or before.status in ("bench", "finished"):
        play.change(slot, life=life)
    else:
        play.knock_out(slot)
    play.say("adjust", f"Corrected: {play.id_of(slot)} has {life} life (was {before.life})")
