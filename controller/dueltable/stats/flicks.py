"""Damage and hits, from the events that a match's surviving steps give."""

from collections import Counter
from typing import NamedTuple

from dueltable.errors import Refusal
from dueltable.games.flicking import as_flick_game
from dueltable.table.state import Step

_NOT_PLAY = ("adjust", "time", "concede", "name-seat", "abandon")


class FlickFigures(NamedTuple):
    """Each by seat."""

    damage: dict[str, int]
    hits: dict[str, int]
    best: dict[str, int]
    """The most damage in one flick."""


class Flick(NamedTuple):
    seat: str
    damage: int
    text: str


def teams_of(step: Step) -> dict[str, int]:
    """By seat, for those who are in a team."""
    players = step.match.game.view(step.game_state, None)["players"]
    return {player["seat"]: player["team"] for player in players if player.get("team")}


def count_flicks(head: Step) -> tuple[FlickFigures, Flick | None]:
    """The figures, and the first best flick. Damage counts for the seat that acted last."""
    figures, best = FlickFigures(Counter(), Counter(), Counter()), None
    game = as_flick_game(head.match.game)
    if game is None:
        return figures, None
    teams, seat = teams_of(head), None
    players = game.view(head.game_state, None)["players"]
    owners = {disc["id"]: player["seat"] for player in players for disc in player.get("discs", ())}
    sides = {disc: teams.get(owner, owner) for disc, owner in owners.items()}
    for step in reversed(list(head.lineage())):
        if step.parent is None or step.command["do"] in _NOT_PLAY:
            continue
        before = step.parent.game_state
        try:
            events = game.apply(before, step.command)[1]
        except Refusal:
            continue  # It was played under older rules.
        turn = game.active_turn(step.game_state if step.command["do"] == "activate" else before)
        seat = turn.seat if turn else seat
        if seat is None:
            continue
        dealt = sum(
            amount
            for event in events
            if event.kind == "damage" and isinstance(amount := event.data["amount"], int)
            if sides[event.data["disc"]] != teams.get(seat, seat)
        )
        figures.damage[seat] += dealt
        if dealt and (flick := next((event for event in events if event.kind == "flick"), None)):
            figures.hits[seat] += 1
            figures.best[seat] = max(figures.best[seat], dealt)
            if best is None or dealt > best.damage:
                best = Flick(seat, dealt, flick.text)
    return figures, best
