"""The event as the pages draw it. Everything here may be shown to anyone."""

from contextlib import suppress
from dataclasses import asdict

from dueltable.errors import Refusal
from dueltable.games.registry import find_game, working_games
from dueltable.messages.wire import Json
from dueltable.services.hub import bookings, progress
from dueltable.services.hub.actions.tournaments import FORMATS
from dueltable.services.hub.event_state import CASUAL, EventState, Fixture, Report
from dueltable.services.hub.formats import bracket
from dueltable.services.hub.formats.standings import standings
from dueltable.services.hub.tables import Table

_RECENT = 12


def game_title(game_id: str) -> str:
    with suppress(Refusal):
        return find_game(game_id).title
    return game_id


def summary(event: EventState) -> Json:
    shown: Json = {"paused": event.header.paused, "tournament": None}
    if tournament := event.tournament:
        fixtures = event.fixtures_of(tournament)
        last = max((fixture.round for fixture in fixtures), default=0)
        running = progress.running(event) is not None
        final = [] if running or tournament.stopped else standings(event, tournament)
        shown["tournament"] = {
            "title": tournament.title,
            "format": tournament.format,
            "kind": FORMATS[tournament.format],
            "game": game_title(tournament.rules.game),
            "minutes": tournament.rules.minutes,
            "round": last if tournament.rounds else None,
            "rounds": tournament.rounds or None,
            "running": running,
            "stopped": tournament.stopped,
            "winners": [row.name for row in final if row.rank == 1],
            "out_of_pairings": not (running or tournament.stopped) and last < tournament.rounds,
        }
    return shown


def league(event: EventState) -> list[Json]:
    return [asdict(row) for row in standings(event, event.tournament)] if event.tournament else []


def fixture_view(event: EventState, fixture: Fixture) -> Json:
    booking, outcome = event.booking_of(fixture), fixture.outcome
    players: list[Json] = [{"id": p, "name": event.players[p].name} for p in fixture.players]
    if outcome:
        status = "done"
        for player in players:
            key = player["id"]
            player["won"], player["place"] = key in outcome.winners, outcome.places[key]
            player["score"] = outcome.scores.get(key)
    elif booking:
        status = "playing" if booking.match else "offered"
    else:
        status = "incomplete" if fixture.incomplete else "waiting"
    shown = {
        "id": fixture.id,
        "label": fixture.label,
        "game": fixture.rules and game_title(fixture.rules.game),
        "players": players,
        "status": status,
        "how": outcome and outcome.how,
        "table": booking.table if booking else fixture.wanted_table,
        "match": booking and booking.match,
        "deadline": booking.deadline if booking and not outcome else None,
    }
    return {key: value for key, value in shown.items() if value is not None}


def schedule(event: EventState) -> list[Json]:
    """Who plays where, and who is next."""
    gathering = [f for f in event.fixtures.values() if f.incomplete and f.tournament == CASUAL]
    playing = [fixture for fixture, _ in bookings.under_way(event)]
    # A round robin has every match waiting from the start. Each player's next one is enough.
    listed, upcoming = set[int](), []
    for fixture in bookings.waiting(event):
        if fixture.tournament == CASUAL or not listed.issuperset(fixture.players):
            upcoming.append(fixture)
            listed.update(fixture.players)
    return [fixture_view(event, fixture) for fixture in (*playing, *upcoming, *gathering)]


def tree(event: EventState) -> list[Json]:
    """An elimination bracket, with each side in its slot."""
    shown = []
    for fixture in event.fixtures_of(event.tournament) if event.tournament else ():
        if fixture.feeds and (fixture.side != "decider" or len(fixture.players) == 2):
            slots = fixture.players if len(fixture.players) == 2 else bracket.sides(event, fixture)
            place = {"side": fixture.side, "round": fixture.round, "slots": slots}
            shown.append(fixture_view(event, fixture) | place)
    return shown


def report_view(report: Report) -> Json:
    said = {key: value for key, value in report.said.items() if key != "ref"}
    return said | {"table": report.table, "at": report.at, "title": game_title(said["game"])}


def recent(event: EventState) -> list[Json]:
    ended = [r for r in event.reports.values() if r.tonight and r.said["over"]]
    played = sorted((r for r in ended if not r.said["abandoned"]), key=lambda report: -report.at)
    return [report_view(report) for report in played[:_RECENT]]


def scoreboard(table: Table, *, online: bool) -> Json:
    """A tenth of the state, for pages that show every table."""
    state = table.state
    return {
        "id": table.id,
        "online": online,
        "seq": state.seq,
        "match": state.match,
        "title": state.title,
        "over": state.over,
        "abandoned": state.abandoned,
        "winners": state.winners,
        "turn": state.turn and state.turn.seat,
        "players": [
            {"seat": p.seat, "name": p.name, "score": p.score, "life": p.total_life}
            for p in state.players
        ],
        "last": state.log[-1] if state.log else "",
    }


def choices() -> Json:
    """What a tournament may be."""
    games = [
        {
            "id": game.id,
            "title": game.title,
            "modes": [
                {
                    "id": mode.id,
                    "title": mode.title,
                    "counts": list(mode.player_counts),
                    "offers": [offer._asdict() for offer in mode.offers],
                }
                for mode in game.modes
            ],
        }
        for game in working_games()
    ]
    return {"formats": FORMATS, "games": games}
