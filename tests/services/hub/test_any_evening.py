"""A seeded state machine: random actions, results, corrections and outages, in every format."""

import contextlib
import os
from collections import Counter
from random import Random

import pytest

from dueltable.errors import Refusal
from dueltable.services.hub import bookings, exports, progress
from dueltable.services.hub.flags import flags
from dueltable.services.hub.formats.bracket import Flow
from dueltable.services.hub.pages import views
from services.hub.model_event import ModelEvent

EVENINGS = int(os.environ.get("DUELTABLE_EVENINGS", "8"))
STEPS = 120


class Evening(ModelEvent):
    def __init__(self, format, seed):
        super().__init__(tables=3)
        self.rng, self.done = Random(seed), Counter()
        game = "gladiator" if format == "pods" else "duel"
        self.begin = {"do": "begin", "format": format, "game": game}
        self.reopened = set()
        self.do({"do": "add-players", "names": [f"P{n}" for n in range(self.rng.randint(4, 7))]})
        self.do(self.begin)
        self.come_to_rest()

    def any_action(self):
        rng, event = self.rng, self.event
        pick = lambda records: rng.choice([*records] or [0])  # noqa: E731
        fixture = event.fixtures.get(pick(event.fixtures))
        seats = list(fixture.players) if fixture else []
        match, player = {"fixture": fixture.id if fixture else 0}, {"player": pick(event.players)}
        remedies = [action for flag in flags(event) for _, action in flag.remedies]
        name, table = f"P{rng.randrange(10)}", pick(event.spots)
        return rng.choice(
            [
                *[{"do": "enter", "places": [rng.randint(1, 3) for _ in seats]} | match] * 4,
                {"do": "no-show", "absent": rng.choices(seats or [0], k=2)} | match,
                *({"do": verb} | match for verb in ("clear", "replay", "cancel")),
                *[{"do": "move", "table": table} | match] * 2,
                {"do": "drop"} | player,
                {"do": "rename", "name": name} | player,
                {"do": "seed", "place": 1} | player,
                {"do": "add-players", "names": [name]},
                {"do": "walk-up", "names": [name], "game": "duel"},
                {"do": "close-table", "table": table, "closed": rng.random() < 0.3},
                {"do": "pause", "paused": rng.random() < 0.2},
                {"do": rng.choice(["stop", "drop-all", "drop-all"])},
                *[self.begin | {"top": rng.choice([None, 3, 4])}] * 2,
                *[{"do": "undo", "step": max(event.steps, default=0)}] * 3,
                *[{"do": "undo", "step": pick(event.steps)}] * 2,
                *rng.choices(remedies, k=6 if remedies else 0),
            ]
        )

    def play(self, table):
        if table.playing:
            seats = [player["seat"] for player in table.said["players"]]
            table.report(self.rng.sample(seats, len(seats)))
        elif table.offer:
            table.press_ok()

    def step(self):
        """Gives the tournaments that it may rightly change."""
        rng, event, table = self.rng, self.event, self.rng.choice(self.tables)
        luck = rng.random()
        if luck < 0.4:
            action, steps = self.any_action(), event.steps
            with contextlib.suppress(Refusal):
                self.do(action)
                self.done[action["do"]] += 1
                return self.corrected_by(event, action, steps)
        elif luck < 0.46:
            table.online = not table.online or rng.random() < 0.3
        elif luck < 0.5 and table.playing:
            table.report(abandoned=rng.random() < 0.5)
        elif luck < 0.54 and table.said and not table.playing:
            table.offer = None
            table.report(over=False)
            self.reopened.add(table.said["match"])
        else:
            self.play(table)
        refs = {table.said.get("ref"), *(ending.ref for ending in table.unsent)}
        played = filter(None, (bookings.booking_for(event, table.id, ref) for ref in refs))
        return tournaments_of(event, [booking.fixture for booking in played])

    def corrected_by(self, event, action, steps):
        if action["do"] == "accept":
            return tournaments_of(event, [event.bookings[action["booking"]].fixture])
        changes = steps[action["step"]].changes if action["do"] == "undo" else ()
        fixtures = [action.get("fixture"), *(c.key for c in changes if c.kind == "fixtures")]
        return tournaments_of(event, fixtures) | {c.key for c in changes if c.kind == "tournaments"}

    def finished_records(self):
        """By players' ids, since a new name is meant to show everywhere."""
        event = self.event
        ids = {player.name: player.id for player in event.players.values()}
        busy = {fixture.tournament for fixture, _ in bookings.under_way(event)}
        return {
            tournament.id: [
                row | {"name": ids[row["name"]]}
                for what in exports.COLUMNS
                for row in exports.rows_of(event, what, tournament)
            ]
            for tournament in event.tournaments.values()
            if tournament not in progress.unfinished(event) and tournament.id not in busy
        }


def tournaments_of(event, fixtures):
    return {event.fixtures[key].tournament for key in fixtures if key in event.fixtures}


def nobody_is_in_two_places(evening):
    """Players who reopen a match at its table may do so while one of them plays another."""
    event = evening.event
    assert all(len({*f.players}) == len(f.players) for f in event.fixtures.values())
    booked = [b for _, b in bookings.under_way(event) if b.match not in evening.reopened]
    places = [each for booking in booked for each in (booking.table, *booking.players)]
    assert len(places) == len(set(places))
    live = {booking.match for _, booking in bookings.under_way(event)}
    assert all(t.said["match"] in live for t in evening.tables if t.online and t.playing)


def a_bracket_has_one_champion(event, tournament):
    flow, summary = Flow(event, tournament), views.summary(event, tournament)["tournament"]
    assert flow.misplaced() == []
    waiting = [p for f in flow.fixtures if not flow.onward(f.id) for p in f.players]
    assert len(waiting) == len(set(waiting))
    if not (summary["running"] or summary["stopped"]):
        still_in = [r for r in views.league(event, tournament) if r["name"] in summary["winners"]]
        first = [row for row in views.league(event, tournament) if row["rank"] == 1]
        nobody_came = any(f.players and not flow.onward(f.id).winner for f in flow.fixtures)
        assert (len(first) == 1 and first == still_in) or (nobody_came and not still_in)


def all_tell_the_same(event, tournament):
    rows, page = exports.rows_of(event, "results", tournament), views.played(event, tournament)
    page = [result for result in reversed(page) if "game" not in result]
    assert [(r["match"], r["name"], r["result"] == "win", r["score"]) for r in rows] == [
        (result.get("match"), p["name"], p["won"], p["score"])
        for result in page
        for p in result["players"]
    ]
    for result in (result for result in page if "match" in result):
        told = views.match_view(event, result["match"])
        assert [(p["name"], p["seat"] in told["winners"]) for p in told["players"]] == [
            (p["name"], p["won"]) for p in result["players"]
        ]
    for tie in views.tree(event, tournament):
        assert not (tie["status"] == "done" and tie["players"]) or any(
            result.items() <= tie.items() for result in page
        )
    exported = exports.rows_of(event, "standings", tournament)
    for shown, row in zip(views.league(event, tournament), exported, strict=True):
        own = [r for r in rows if r["name"] == row["name"]]
        assert row.items() - shown.items() == {("tournament", tournament.title)}
        assert row["points"] == sum(r["points"] for r in own)
        assert row["wins"] + row["byes"] == sum(r["result"] == "win" for r in own)


def no_table_idles(evening):
    event, booked = evening.event, bookings.under_way(evening.event)
    busy = {player for fixture, _ in booked for player in fixture.players}
    ready = [fixture for fixture in bookings.waiting(event) if busy.isdisjoint(fixture.players)]
    for table in evening.tables:
        if table.online and not (table.playing or table.offer):
            assert table.id not in {booking.table for _, booking in booked}
            assert event.header.paused or event.spots[table.id].closed or not ready


def check(evening):
    event = evening.event
    nobody_is_in_two_places(evening)
    no_table_idles(evening)
    for tournament in event.tournaments.values():
        all_tell_the_same(event, tournament)
        if tournament.is_bracket:
            a_bracket_has_one_champion(event, tournament)
    counted = {row["match"] for row in exports.rows_of(event, "results")}
    assert all(views.match_view(event, m)["counts"] == (m in counted) for m in event.reports)
    assert all("status" in match for match in views.schedule(event))


@pytest.mark.parametrize("format", ["swiss", "round-robin", "single", "double", "pods"])
def test_whatever_happens_the_event_holds_together_and_can_be_finished(format):
    done = Counter()
    for seed in range(EVENINGS):
        print("seed", seed)
        evening = Evening(format, seed)
        for _ in range(STEPS):
            finished = evening.finished_records()
            corrected = evening.step()
            evening.come_to_rest()
            check(evening)
            now = evening.finished_records()
            assert all(now.get(key) == finished[key] for key in finished.keys() - corrected)
        evening.do({"do": "pause", "paused": False})
        for table in evening.tables:
            table.online = True
            evening.do({"do": "close-table", "table": table.id, "closed": False})
        evening.come_to_rest()
        while busy := [table for table in evening.tables if table.playing or table.offer]:
            evening.play(busy[0])
            evening.come_to_rest()
        check(evening)
        assert progress.running(evening.event) is None
        done += evening.done
    assert {"enter", "undo", "drop", "no-show", "replay", "begin"} <= set(done)
