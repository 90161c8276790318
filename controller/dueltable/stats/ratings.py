"""A league: everyone's rating, wins and records after a series of matches."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from dueltable.stats.matches import Match, Player

FIRST_RATING = 1000
_POINTS_PER_UNIT = 40
# With the limit, uncertainty never grows, so that a win cannot lower a rating.
_MODEL = PlackettLuce(limit_sigma=True)


@dataclass(slots=True)
class Member:
    name: str = ""
    played: int = 0
    won: int = 0
    streak: int = 0
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)
    history: list[tuple[int, float]] = field(default_factory=list)
    """The league's count of matches and the rating, before the first match and after each."""

    @property
    def rating(self) -> float:
        return self.history[-1][1]


class HeldRecord(NamedTuple):
    value: int
    member: Member
    at: str


class Ratings:
    def __init__(self, matches: Iterable[Match]) -> None:
        self.members: dict[str, Member] = {}
        self.records: dict[str, HeldRecord] = {}
        """By the record's title. The first to reach a figure holds it."""
        self.matches: list[Match] = []
        """Those in which somebody was known."""
        for match in matches:
            if any(player.key for player in match.players):
                self._add(match)

    def best_first(self) -> list[Member]:
        return sorted(self.members.values(), key=lambda m: (-m.rating, -m.won, m.played, m.name))

    def _add(self, match: Match) -> None:
        known = [(player, self._member(player.key)) for player in match.players if player.key]
        self.matches.append(match)
        self._rate(match.players)
        for player, member in known:
            member.name = player.name
            member.played += 1
            member.won += player.won
            member.streak = member.streak + 1 if player.won else 0
            rating = FIRST_RATING + _POINTS_PER_UNIT * member.skill.ordinal()
            member.history.append((len(self.matches), round(rating, 1)))
            self._try_for_record("Most wins in a row", member.streak, member, match)
            self._try_for_record("Most matches played", member.played, member, match)
            if flicks := match.flicks:
                seat = player.seat
                self._try_for_record(
                    "Most damage in one flick", flicks.best.get(seat, 0), member, match
                )
                self._try_for_record(
                    "Most damage in one match", flicks.damage.get(seat, 0), member, match
                )

    def _member(self, key: str) -> Member:
        if key not in self.members:
            self.members[key] = Member(history=[(len(self.matches), FIRST_RATING)])
        return self.members[key]

    def _try_for_record(self, title: str, value: int, member: Member, match: Match) -> None:
        if value > (self.records[title].value if title in self.records else 0):
            self.records[title] = HeldRecord(value, member, match.ended_at)

    def _rate(self, players: list[Player]) -> None:
        """A side with nobody known is left out. A guest in a team stands in as a newcomer."""
        by_side: dict[int | str, list[Player]] = {}
        for player in players:
            by_side.setdefault(player.side, []).append(player)
        sides = [side for side in by_side.values() if any(player.key for player in side)]
        if len(sides) < 2:
            return
        results = [min((not player.won, player.place) for player in side) for side in sides]
        ranks = [float(sum(other < result for other in results)) for result in results]
        teams = [
            [self.members[player.key].skill if player.key else _MODEL.rating() for player in side]
            for side in sides
        ]
        for side, skills in zip(sides, _MODEL.rate(teams, ranks=ranks), strict=True):
            for player, skill in zip(side, skills, strict=True):
                if player.key:
                    self.members[player.key].skill = skill
