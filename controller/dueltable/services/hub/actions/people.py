"""Players: entering, leaving, and walking up for a casual match."""

import unicodedata
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from dueltable.errors import quote
from dueltable.services.hub import progress
from dueltable.services.hub.actions.base import Action, ChoosesRules, find, in_words, refuse
from dueltable.services.hub.event_state import CASUAL, EventState, Player
from dueltable.services.hub.formats import rounds

LONGEST_NAME = 60
MOST_PLAYERS = 1024


def tidy(name: str) -> str:
    plain = "".join(" " if unicodedata.category(c) == "Cc" or c == "\u200b" else c for c in name)
    name = " ".join(unicodedata.normalize("NFC", plain).split())
    if not name:
        raise refuse("A name is empty.")
    if len(name) > LONGEST_NAME:
        raise refuse(f"The name {quote(name)} is longer than {LONGEST_NAME} characters.")
    return name


def _named(event: EventState, name: str) -> Player | None:
    return next((p for p in event.players.values() if p.name.casefold() == name.casefold()), None)


def _known_or_new(event: EventState, name: str) -> Player:
    if player := _named(event, name):
        return player
    if len(event.players) >= MOST_PLAYERS:
        raise refuse(f"An event holds at most {MOST_PLAYERS:,} players.")
    player = Player(event.new_id(), name, competing=False)
    event.players[player.id] = player
    return player


def _distinct(names: list[str]) -> list[str]:
    seen: dict[str, str] = {}
    for name in map(tidy, names):
        if name.casefold() in seen:
            raise refuse(f"{quote(name)} is listed twice. Add an initial to tell two people apart.")
        seen[name.casefold()] = name
    return list(seen.values())


class AddPlayers(Action):
    """Also a late entry, and the return of one who dropped out."""

    names: Annotated[list[str], Field(min_length=1, max_length=MOST_PLAYERS)]

    def apply(self, event: EventState) -> str:
        players = [_known_or_new(event, name) for name in _distinct(self.names)]
        new = [player.id for player in players if not player.competing]
        old = event.names([player.id for player in players if player.competing], ", ")
        if not new:
            raise refuse(f"Already entered: {old}. Add an initial to tell two people apart.")
        for player in new:
            _enter(event, player)
        words = [f"Entered {event.names(new, ', ')}.", old and f"Already entered: {old}."]
        return " ".join(filter(None, [*words, _without_a_match(event, new)]))


def _enter(event: EventState, player: int) -> None:
    event.players[player] = replace(event.players[player], competing=True)
    if (tournament := progress.running(event)) is None:
        return
    if player in tournament.entrants:
        dropped = tuple(other for other in tournament.dropped if other != player)
        event.tournaments[tournament.id] = replace(tournament, dropped=dropped)
        return
    tournament = replace(tournament, entrants=(*tournament.entrants, player))
    event.tournaments[tournament.id] = tournament
    if not progress.admit(event, tournament, player):
        raise refuse(
            f"{tournament.title} has no {'round left' if tournament.rounds else 'free place'} for "
            f"{event.players[player].name}, who can join the walk-up queue, or be entered for the "
            "next tournament when this one ends."
        )


def _without_a_match(event: EventState, players: list[int]) -> str:
    """Of those who come back too late."""
    progress.settle(settled := event.copy())
    if (tournament := progress.running(settled)) is None:
        if not (over := settled.tournament) or over.stopped:
            return ""
        left = event.names([player for player in players if player in over.dropped], ", ")
        return left and f"{over.title} is over: to put {left} back in it, undo the drop-out."
    if rounds.latest_round(settled, tournament)[0] < tournament.rounds:
        return ""
    due = {p for f in settled.fixtures_of(tournament) if not f.outcome for p in f.players}
    late = event.names([player for player in players if player not in due], ", ")
    return late and f"{tournament.title} has no match left for {late}."


class Seed(Action):
    """Moves a player in the list, whose order seeds the next tournament."""

    player: int
    place: Annotated[int, Field(ge=1)]

    def apply(self, event: EventState) -> str:
        player = find(event.players, self.player, "player")
        order = [other for other in event.listed if other.competing and other is not player]
        if not player.competing:
            raise refuse(f"{player.name} is not entered.")
        if self.place > len(order) + 1:
            raise refuse(f"The list has only {len(order) + 1} places.")
        order.insert(self.place - 1, player)
        event.players |= {p.id: replace(p, seed=seed) for seed, p in enumerate(order, 1)}
        return f"Moved {player.name} to place {self.place} in the list."


class Rename(Action):
    player: int
    name: str

    def apply(self, event: EventState) -> str:
        player, name = find(event.players, self.player, "player"), tidy(self.name)
        if _named(event, name) not in (None, player):
            raise refuse(f"There is already a player called {quote(name)}.")
        event.players[player.id] = replace(player, name=name)
        return f"Renamed {player.name} to {name}."


class Drop(Action):
    """A match that they are playing goes on. Those not begun go to their opponents."""

    player: int

    def apply(self, event: EventState) -> str:
        player = find(event.players, self.player, "player")
        if not player.competing:
            raise refuse(f"{player.name} is not entered.")
        event.players[player.id] = replace(player, competing=False, seed=0)
        for tournament in progress.unfinished(event):
            if player.id in tournament.competing:
                dropped = (*tournament.dropped, player.id)
                event.tournaments[tournament.id] = replace(tournament, dropped=dropped)
        return f"{player.name} dropped out."


class DropAll(Action):
    def apply(self, event: EventState) -> str:
        if tournament := progress.running(event):
            raise refuse(f"{tournament.title} is still being played. Stop it first.")
        event.players |= {p.id: replace(p, competing=False, seed=0) for p in event.listed}
        return "Cleared the list of players."


class WalkUp(ChoosesRules):
    """Too few for a match join, or start, a group that waits for more."""

    names: Annotated[list[str], Field(min_length=1)]

    def apply(self, event: EventState) -> str:
        rules, mode = self.rules(), self.mode_info()
        players = tuple(_known_or_new(event, name).id for name in _distinct(self.names))
        counts = list(mode.player_counts)
        if len(players) > max(counts):
            raise refuse(f"{mode.title} takes {in_words(counts)} players, not {len(players)}.")
        line = f"Queued for a walk-up match: {event.names(players, ', ')}."
        for group in event.fixtures.values() if len(players) not in counts else ():
            if group.incomplete and group.rules == rules:
                if twice := [player for player in players if player in group.players]:
                    raise refuse(f"Already in the queue: {event.names(twice, ', ')}.")
                if len(joined := group.players + players) <= max(counts):
                    event.change(group, players=joined, incomplete=len(joined) not in counts)
                    return line
        short = len(players) not in counts
        event.add_fixture(CASUAL, 0, "Walk-up", players=players, incomplete=short, rules=rules)
        return line
