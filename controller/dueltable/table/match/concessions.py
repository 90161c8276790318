"""A seat that concedes loses. The match goes on without it while two sides remain."""

from dataclasses import replace

from dueltable.errors import Refusal
from dueltable.games.common.commands import PlayerCommand, match_over
from dueltable.games.common.seats import acting_player
from dueltable.games.protocol import Event, Result
from dueltable.messages.wire import Json
from dueltable.table.state import Step
from dueltable.validation import parse


def sides_in_play(step: Step) -> dict[str, object]:
    """By seat, for those that can still win: its team, or the seat itself."""
    players = step.match.game.view(step.game_state, None)["players"]
    return {
        player["seat"]: player.get("team") or player["seat"]
        for player in players
        if not (player.get("out") or player["seat"] in step.conceded)
    }


def concede(head: Step, command: Json) -> tuple[Step, list[Event]]:
    match, given = head.match, parse(PlayerCommand, command, "concede", "bad-command")
    game, seat = match.game, given.player
    acting_player(match.setup.seats, seat, given.seat)
    if game.result(head.game_state):
        raise match_over()
    if seat not in sides_in_play(head):
        raise Refusal("already-out", f"{match.name_of(seat)} is already out of the match.")
    after = replace(head, conceded=(*head.conceded, seat))
    told = Event("concede", f"{match.name_of(seat)} concedes", {"seat": seat})
    if len(set(sides_in_play(after).values())) < 2:
        return replace(after, forfeited=True), [told]
    if (withdraw := getattr(game, "withdraw", None)) is None:
        message = f"{game.title} cannot go on without a player. Abandon the match instead."
        raise Refusal("not-offered", message)
    game_state, events = withdraw(head.game_state, seat)
    return replace(after, game_state=game_state), [told, *events]


def ranked(step: Step, result: Result) -> Result:
    """The game's own result, with those who are still in ahead of those who have left."""
    sides = sides_in_play(step)
    ranks = {seat: (seat not in sides, place) for seat, place in result.places.items()}
    # Teammates share a place, and the next team has the next.
    rivals = {(sides.get(seat, seat), rank) for seat, rank in ranks.items()}
    places = {seat: 1 + sum(rank < own for _, rank in rivals) for seat, own in ranks.items()}
    leaders = [seat for seat in sides if places[seat] == 1]
    winners = [seat for seat in result.winners if seat in sides]
    if not winners and len({sides[seat] for seat in leaders}) == 1:
        winners = leaders
    return Result(list(sides) if step.forfeited else winners, places, result.scores)
