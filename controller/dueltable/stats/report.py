"""Builds the `stats` message from the finished matches."""

from collections.abc import Sequence
from datetime import datetime

from dueltable.errors import Refusal
from dueltable.games.registry import find_game
from dueltable.messages.stats import (
    BestFlick,
    League,
    MatchFigures,
    Rated,
    Record,
    SeatFigures,
    Stats,
)
from dueltable.stats.flicks import Flick
from dueltable.stats.matches import Match
from dueltable.stats.ratings import Member, Ratings

_CHARTED_PLAYERS = 6
_CHART_POINTS = 40


def report(
    matches: Sequence[Match], present: Match | None = None, best: Flick | None = None
) -> Stats:
    """It lists every player. `matches` are in the order in which they ended."""
    games = dict.fromkeys(match.game for match in reversed(matches))
    ratings = {game: Ratings(match for match in matches if match.game == game) for game in games}
    return Stats(
        leagues=tuple(_league(game, each) for game, each in ratings.items() if each.members),
        records=tuple(
            Record(game=game, title=title, name=member.name, value=value, date=_date(at))
            for game, each in ratings.items()
            for title, (value, member, at) in sorted(each.records.items())
        ),
        last_match=present and _figures(present, best, ratings[present.game]),
        uncounted=sum(match.flicks is None for match in matches),
    )


def rated(member: Member, *, charted: bool = False) -> Rated:
    history = member.history if charted else []
    last = len(history) - 1
    kept = (
        sorted({round(n * last / _CHART_POINTS) for n in range(_CHART_POINTS + 1)})
        if history
        else []
    )
    return Rated(
        name=member.name,
        played=member.played,
        won=member.won,
        rating=member.rating,
        history=tuple(history[n] for n in kept),
    )


def _league(game: str, ratings: Ratings) -> League:
    try:
        title = find_game(game).title
    except Refusal:
        title = game
    members = ratings.best_first()
    return League(
        game=game,
        title=title,
        players=tuple(rated(each, charted=n < _CHARTED_PLAYERS) for n, each in enumerate(members)),
        size=len(members),
        matches=len(ratings.matches),
        first_date=_date(ratings.matches[0].ended_at),
        last_date=_date(ratings.matches[-1].ended_at),
    )


def _date(at: str) -> str:
    return datetime.fromisoformat(at).astimezone().date().isoformat()


def _figures(match: Match, best: Flick | None, ratings: Ratings) -> MatchFigures:
    people = {player.key for player in match.players}
    meetings = [
        other
        for other in (() if None in people else ratings.matches)
        if {player.key for player in other.players} == people
    ]
    number = next((n for n, other in enumerate(ratings.matches, 1) if other is match), 0)
    flicks, seats = match.flicks, []
    for player in match.players:
        rating = change = None
        if player.key:
            history = [each for n, each in ratings.members[player.key].history if n <= number]
            rating, change = history[-1], round(history[-1] - history[-2], 1)
        seats.append(
            SeatFigures(
                seat=player.seat,
                damage=flicks.damage.get(player.seat, 0) if flicks else 0,
                hits=flicks.hits.get(player.seat, 0) if flicks else 0,
                wins=sum(p.won for other in meetings for p in other.players if p.key == player.key),
                rating=rating,
                rating_change=change,
            )
        )
    return MatchFigures(
        match=match.id,
        seats=tuple(seats),
        meetings=len(meetings),
        has_flicks=bool(flicks and flicks.damage),
        best_flick=best and BestFlick(**best._asdict()),
    )
