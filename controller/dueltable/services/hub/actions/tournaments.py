"""The event as a whole: beginning and stopping a tournament, and which tables take part."""

from dataclasses import replace
from hashlib import sha256
from itertools import count
from typing import Annotated

from pydantic import Field

from dueltable.games.registry import find_game
from dueltable.services.hub import progress
from dueltable.services.hub.actions.base import Action, ChoosesRules, find, in_words, refuse
from dueltable.services.hub.actions.people import tidy
from dueltable.services.hub.event_state import EventState, Format, Tournament
from dueltable.services.hub.flags import flags
from dueltable.services.hub.formats import round_robin
from dueltable.services.hub.formats.standings import standings

FORMATS: dict[Format, str] = {
    "swiss": "Swiss",
    "round-robin": "Round robin",
    "single": "Single elimination",
    "double": "Double elimination",
    "pods": "Pods",
}
_USUAL_POD = 4
_USUAL_POD_ROUNDS = 3


class Begin(ChoosesRules):
    format: Format
    title: str = ""
    rounds: Annotated[int, Field(ge=1, le=30)] | None = None
    pod_size: int | None = None
    seeded: bool = False
    """The list of players is in order of strength. Otherwise lots are drawn."""
    top: Annotated[int, Field(ge=2)] | None = None
    """Only that many play: the best of a tournament's standings, seeded by them."""
    top_of: int | None = None
    """That tournament, if it is not the latest."""

    def apply(self, event: EventState) -> str:
        if current := progress.running(event):
            raise refuse(f"{current.title} is still being played. Stop it first.")
        entrants = [player.id for player in event.listed if player.competing]
        source, remark, gone = None, "", tuple[int, ...]()
        if self.top:
            source = event.tournaments.get(self.top_of or max(event.tournaments, default=0))
            entrants, gone, remark = _best_of(event, source, self.top)
            event.players |= {p: replace(event.players[p], competing=True) for p in entrants}
        size, sizes = self._sizes(len(entrants))
        number = event.new_id()
        if not (self.seeded or self.top):
            entrants.sort(key=lambda p: sha256(f"{event.header.id}:{number}:{p}".encode()).digest())
        usual = f"Top {self.top}" if self.top else f"{find_game(self.game).title} tournament"
        title = _unused(event, tidy(self.title.strip() or usual))
        rounds = self._rounds(len(entrants))
        tournament = Tournament(
            number, title, self.format, self.rules(), tuple(entrants), rounds, size, sizes
        )
        cut_from = source.id if source else None
        event.tournaments[number] = replace(tournament, cut_from=cut_from, passed_over=gone)
        progress.draw(event, tournament)
        return f"Began {title}: {FORMATS[self.format]}, {len(entrants)} players.{remark}"

    def _sizes(self, players: int) -> tuple[int, tuple[int, ...]]:
        mode = self.mode_info()
        counts = [count for count in mode.player_counts if count > 1]
        takes = f"{mode.title} takes {in_words(counts)} players"
        if self.format == "pods":
            large = [count for count in counts if count > 2]
            if not large:
                raise refuse(f"{takes}, and a pod is three or more. Choose another format.")
            size = self.pod_size or min(large, key=lambda count: abs(count - _USUAL_POD))
            if size not in large:
                raise refuse(f"A pod of {mode.title} has {in_words(large)} players, not {size}.")
            fewest = min(large)
        elif 2 in counts:
            size, counts, fewest = 2, [2], 2
        else:
            raise refuse(f"{takes}, so it is played in pods.")
        if players < fewest:
            raise refuse(f"Enter at least {fewest} players first.")
        if self.format == "round-robin" and players > round_robin.MOST_PLAYERS:
            raise refuse(f"A round robin takes at most {round_robin.MOST_PLAYERS}. Try Swiss.")
        return size, tuple(counts)

    def _rounds(self, players: int) -> int:
        if self.format != "swiss":
            return self.rounds or _USUAL_POD_ROUNDS if self.format == "pods" else 0
        most = players - 1 + players % 2
        if self.rounds and self.rounds > most:
            raise refuse(f"{players} players can play at most {most} rounds without a rematch.")
        return self.rounds or (players - 1).bit_length()


def _unused(event: EventState, title: str) -> str:
    """The exports tell tournaments apart by their titles."""
    taken = {tournament.title for tournament in event.tournaments.values()}
    return next(t for n in count(1) if (t := f"{title} {n}" if n > 1 else title) not in taken)


def _best_of(
    event: EventState, source: Tournament | None, top: int
) -> tuple[list[int], tuple[int, ...], str]:
    """Whoever is no longer entered is passed over, unless the whole list has been cleared."""
    if source is None:
        raise refuse("There are no standings to take the top players from.")
    here = [p for p in source.entrants if event.players[p].competing] or source.competing
    gone = tuple(player for player in source.entrants if player not in here)
    rows = [row for row in standings(event, source) if row.player not in gone]
    if len(rows) < top:
        raise refuse(f"Only {len(rows)} of the players of {source.title} are still entered.")
    level = [row.player for row in rows[top:] if row.rank == rows[top - 1].rank]
    remark = f" Level with {rows[top - 1].name}, and left out: {event.names(level, ', ')}."
    return [row.player for row in rows[:top]], gone, remark if level else ""


class Stop(Action):
    """The standings stay. Matches under way still count when they end."""

    def apply(self, event: EventState) -> str:
        if (tournament := progress.running(event)) is None:
            raise refuse("No tournament is being played.")
        event.tournaments[tournament.id] = replace(tournament, stopped=True)
        return f"Stopped {tournament.title}."


class Pause(Action):
    paused: bool

    def apply(self, event: EventState) -> str:
        event.header = replace(event.header, paused=self.paused)
        return "Began a break: no new matches are sent." if self.paused else "Ended the break."


class CloseTable(Action):
    """A closed table gets no more matches, and raises no alarm when it is switched off."""

    table: str
    closed: bool

    def apply(self, event: EventState) -> str:
        known_table = find(event.spots, self.table, "table")
        event.spots[known_table.id] = replace(known_table, closed=self.closed)
        return f"{'Closed' if self.closed else 'Opened'} table {known_table.id}."


class Dismiss(Action):
    flag: str

    def apply(self, event: EventState) -> str:
        flag = find({flag.key: flag for flag in flags(event)}, self.flag, "flag")
        event.header = replace(event.header, dismissed=(*event.header.dismissed, flag.key))
        return f"Dismissed: {flag.text}"
