"""The event as the pages draw it. Everything here may be shown to anyone."""

from contextlib import suppress
from dataclasses import asdict

from dueltable.errors import Refusal
from dueltable.games.registry import find_game, working_games
from dueltable.games.setup import SEATS
from dueltable.messages.wire import Json
from dueltable.services.hub import bookings, progress, results
from dueltable.services.hub.actions.tournaments import FORMATS
from dueltable.services.hub.event_state import CASUAL, EventState, Fixture, Tournament
from dueltable.services.hub.flags import verdict
from dueltable.services.hub.formats import bracket, rounds
from dueltable.services.hub.formats.standings import standings
from dueltable.services.hub.tables import Table


def game_title(game_id: str) -> str:
    with suppress(Refusal):
        return find_game(game_id).title
    return game_id


def chosen(event: EventState, number: object) -> Tournament | None:
    return next((t for t in event.tournaments.values() if str(t.id) == str(number)), None)


def summary(event: EventState, tournament: Tournament | None) -> Json:
    unfinished = progress.unfinished(event)
    every = [
        {"id": each.id, "title": each.title, "running": each in unfinished}
        for _, each in sorted(event.tournaments.items())
    ]
    shown: Json = {"paused": event.header.paused, "tournament": None, "tournaments": every}
    if tournament:
        last, running = rounds.latest_round(event, tournament)[0], tournament in unfinished
        finished = not (running or tournament.stopped)
        shown["tournament"] = {
            "id": tournament.id,
            "title": tournament.title,
            "format": tournament.format,
            "kind": FORMATS[tournament.format],
            "game": game_title(tournament.rules.game),
            "minutes": tournament.rules.minutes,
            "round": last if tournament.rounds else None,
            "rounds": tournament.rounds or None,
            "running": running,
            "stopped": tournament.stopped,
            "winners": _winners(event, tournament) if finished else [],
            "out_of_pairings": finished and last < tournament.rounds,
        }
    return shown


def _winners(event: EventState, tournament: Tournament) -> list[str]:
    if not tournament.is_bracket:
        return [row.name for row in standings(event, tournament) if row.rank == 1]
    champion = bracket.Flow(event, tournament).champion
    return [event.players[champion].name] if champion else []


def league(event: EventState, tournament: Tournament | None) -> list[Json]:
    if tournament is None:
        return []
    outlook = _outlook(event, tournament)
    return [asdict(row) | {"outlook": outlook[row.player]} for row in standings(event, tournament)]


def _outlook(event: EventState, tournament: Tournament) -> dict[int, str]:
    """What lies ahead of each player, besides any match in the schedule."""
    last, latest = rounds.latest_round(event, tournament)
    running = tournament in progress.unfinished(event)
    found = dict.fromkeys(tournament.entrants, "round" if last < tournament.rounds else "done")
    if tournament.is_bracket:
        found = dict.fromkeys(tournament.entrants, "opponent")
    elif tournament.rounds:
        found |= {fixture.players[0]: "bye" for fixture in latest if len(fixture.players) == 1}
    if not running:
        found = dict.fromkeys(tournament.entrants, "done")
    if tournament.is_bracket:
        found |= dict.fromkeys(bracket.knocked_out(event, tournament), "out")
    return found | dict.fromkeys(tournament.dropped, "left")


def _present(shown: Json) -> Json:
    return {key: value for key, value in shown.items() if value is not None}


def result_view(result: results.Result) -> Json:
    players = [
        {"id": p.player, "name": p.name, "won": p.result == "win"}
        | {"place": p.place, "score": p.score}
        for p in result.placings
    ]
    return _present(
        {
            "id": result.fixture and result.fixture.id,
            "label": result.label,
            "game": None if result.tournament else game_title(result.game),
            "players": players,
            "status": "done",
            "how": result.how,
            "table": result.table,
            "match": result.match,
        }
    )


def fixture_view(event: EventState, fixture: Fixture) -> Json:
    if result := results.of_fixture(event, fixture):
        return result_view(result)
    booking = event.booking_of(fixture)
    if booking:
        status = "playing" if booking.match else "offered"
    else:
        status = "done" if fixture.outcome else "incomplete" if fixture.incomplete else "waiting"
    return _present(
        {
            "id": fixture.id,
            "label": fixture.label,
            "game": fixture.rules and game_title(fixture.rules.game),
            "players": [{"id": p, "name": event.players[p].name} for p in fixture.players],
            "absent": event.names(fixture.absent, ", ") or None,
            "status": status,
            "how": fixture.outcome and fixture.outcome.how,
            "table": booking.table if booking else fixture.wanted_table,
            "match": booking and booking.match,
            "deadline": booking and booking.deadline,
        }
    )


def schedule(event: EventState) -> list[Json]:
    """Who plays where, and who is next: `queue` counts from 1, unless it `waits_for` players."""
    gathering = [f for f in event.fixtures.values() if f.incomplete and f.tournament == CASUAL]
    playing = [fixture for fixture, _ in bookings.under_way(event)]
    shown = [fixture_view(event, fixture) for fixture in playing]
    busy = {player for fixture in playing for player in fixture.players}
    listed, queue = set[int](), 0
    for fixture in bookings.waiting(event):
        elsewhere = [player for player in fixture.players if player in busy]
        # A round robin has every match waiting from the start. Each player's next one is enough.
        if elsewhere and fixture.tournament != CASUAL and listed.issuperset(fixture.players):
            continue
        listed.update(fixture.players)
        if not elsewhere:
            queue += 1
            busy.update(fixture.players)
        turn = {"waits_for": elsewhere} if elsewhere else {"queue": queue}
        shown.append(fixture_view(event, fixture) | turn)
    return shown + [fixture_view(event, fixture) for fixture in gathering]


def tree(event: EventState, tournament: Tournament | None) -> list[Json]:
    """An elimination bracket, with each side in its slot, and who went on from each match."""
    if tournament is None or not tournament.is_bracket:
        return []
    shown, flow = [], bracket.Flow(event, tournament)
    for fixture in flow.fixtures:
        if fixture.side != "decider" or len(fixture.players) == 2:
            slots = fixture.players if len(fixture.players) == 2 else flow.sides(fixture)
            place: Json = {"side": fixture.side, "round": fixture.round, "slots": slots}
            if (onward := flow.onward(fixture.id)) and onward != bracket.by_result(fixture):
                place["went_on"] = onward.winner
            shown.append(fixture_view(event, fixture) | place)
    return shown


def played(event: EventState, tournament: Tournament | None) -> list[Json]:
    """That tournament's results, the last round first, and then the casual matches."""
    every = list(results.results(event))[::-1]
    own = [result for result in every if tournament and result.tournament is tournament]
    return [result_view(r) for r in (*own, *(r for r in every if r.tournament is None))]


def match_view(event: EventState, match: str) -> Json | None:
    """In the shape of a table's `match/<id>`, with the result that counts, or with none."""
    report, result = event.reports.get(match), results.of_match(event, match)
    shown: Json = {"match": match, "rev": 0, "at": None, "counts": result is not None}
    if report:
        shown |= {key: value for key, value in report.said.items() if key != "ref"}
        shown |= {"table": report.table, "at": report.at, "winners": [], "places": {}}
    if booking := bookings.booking_of_match(event, match):
        seated = zip(SEATS, booking.players, strict=False)
        shown["players"] = [{"seat": seat, "name": event.names([p])} for seat, p in seated]
    if result:
        placings = result.placings
        shown |= {
            "game": result.game,
            "table": result.table,
            "label": result.label,
            "tournament": result.tournament and result.tournament.id,
            "how": result.how,
            "over": True,
            "abandoned": False,
            "on_time": result.how == "time",
            "winners": [p.seat for p in placings if p.result == "win"],
            "places": _present({p.seat: p.place for p in placings}),
            "scores": _present({p.seat: p.score for p in placings}),
        }
    return shown | {"title": game_title(shown["game"])} if report or result else None


def scoreboard(event: EventState, table: Table, *, online: bool) -> Json:
    """A tenth of the state, for pages that show every table, with the hub's names and result."""
    state = table.state
    winners, last, names = list(state.winners), state.log[-1] if state.log else "", {}
    if booking := bookings.booking_for(event, table.id, state.ref):
        seats = dict(zip(booking.players, SEATS, strict=False))
        names = {seat: event.names([player]) for player, seat in seats.items()}
        fixture = event.fixtures.get(booking.fixture)
        if state.over and booking.outcome and state.match == booking.match:
            if fixture is None or fixture.booking != booking.id:
                winners, last = [], "This match does not count"
            elif fixture.entered:
                winners = [seats[player] for player in fixture.entered.winners]
                last = f"The organiser entered {verdict(event, fixture.entered)}"
    return {
        "id": table.id,
        "online": online,
        "seq": state.seq,
        "match": state.match,
        "title": state.title,
        "over": state.over,
        "abandoned": state.abandoned,
        "winners": winners,
        "turn": state.turn and state.turn.seat,
        "players": [
            {
                "seat": p.seat,
                "name": names.get(p.seat, p.name),
                "score": p.score,
                "life": p.total_life,
            }
            for p in state.players
        ],
        "last": last,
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
