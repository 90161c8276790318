"""The league table, worked out afresh from the results."""

from collections import Counter
from dataclasses import dataclass

from dueltable.services.hub.event_state import EventState, Outcome, Tournament
from dueltable.services.hub.formats import bracket
from dueltable.services.hub.formats.points import is_draw, points_for, totals


@dataclass(slots=True)
class Row:
    player: int
    name: str
    dropped: bool
    points: int
    rank: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    buchholz: int = 0
    """The points of every opponent met."""
    margin: int = 0
    """The game's own score, less the best opponent's, over all matches."""


def standings(event: EventState, tournament: Tournament) -> list[Row]:
    """Players whom no tie-break parts share a rank."""
    fixtures = event.fixtures_of(tournament)
    points = totals(fixtures)
    rows = {
        p: Row(p, event.players[p].name, p in tournament.dropped, points[p])
        for p in tournament.entrants
    }
    among_equals: Counter[int] = Counter()
    for fixture in fixtures:
        if (outcome := fixture.outcome) is None:
            continue
        for player in fixture.players:
            others = [other for other in fixture.players if other != player]
            _count(rows[player], outcome, others)
            rows[player].buchholz += sum(points[other] for other in others)
            if all(points[other] == points[player] for other in others):
                among_equals[player] += points_for(outcome, player)

    merit: dict[int, tuple[int, ...]]
    if tournament.is_bracket:
        out = bracket.knocked_out(event, tournament)
        merit = {player: (player not in out, out.get(player, 0)) for player in rows}
    elif tournament.format == "round-robin":
        merit = {p: (row.points, among_equals[p], row.margin) for p, row in rows.items()}
    else:
        merit = {p: (row.points, row.buchholz, row.margin) for p, row in rows.items()}
    ranked = sorted(rows.values(), key=lambda row: (merit[row.player], row.points), reverse=True)
    first_with: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = first_with.setdefault(merit[row.player], place)
    return ranked


def _count(row: Row, outcome: Outcome, others: list[int]) -> None:
    if outcome.how == "bye":
        row.byes += 1
    elif is_draw(outcome) and outcome.places[row.player] == min(outcome.places.values()):
        row.draws += 1
    elif row.player in outcome.winners:
        row.wins += 1
    else:
        row.losses += 1
    if outcome.scores:
        row.margin += outcome.scores[row.player] - max(outcome.scores[other] for other in others)
