"""Statistics follow the journal."""

import csv
import json

import pytest
from openskill.models import PlackettLuce

from dueltable.messages.stats import Stats
from dueltable.stats import worker
from dueltable.stats.matches import MatchReader
from dueltable.stats.report import report
from dueltable.storage.data_folder import TableFiles
from dueltable.storage.history import list_matches
from live import dueltable
from stats.club import ACTIVATE, attack, beats, concede, play, start
from storage.journalled import opened
from storage.stored_matches import STORED
from storage.test_stored import unpacked


@pytest.fixture
def files(tmp_path):
    return TableFiles(tmp_path / "data", "main")


@pytest.fixture
def club(files):
    with opened(files) as table:
        yield table


def stats_of(files):
    reader = MatchReader(files.journal)
    reader.read()
    assert reader.count_more(60) == 0
    archive = reader.read(with_present=True)
    return report(archive.finished, archive.present, archive.best_flick)


def league(files):
    return [(p.name, p.played, p.won) for each in stats_of(files).leagues for p in each.players]


def ratings(files):
    return {p.name: p.rating for each in stats_of(files).leagues for p in each.players}


def test_ratings_are_openskills_and_a_name_is_one_player_however_it_is_spelt(club, files):
    play(club, *beats("ana", "Bo"), *beats("Bo", "ANA"), *beats("Ana", "Bo"))
    model = PlackettLuce()
    teams = [[model.rating()], [model.rating()]]
    for ranks in ([1, 2], [2, 1], [1, 2]):
        teams = model.rate(teams, ranks=ranks)
    expected = [1000 + 40 * skill.ordinal() for (skill,) in teams]
    assert list(ratings(files).values()) == pytest.approx(expected, abs=0.06)
    assert league(files) == [("Ana", 3, 2), ("Bo", 3, 1)]
    last = stats_of(files).last_match
    assert (last.meetings, [seat.wins for seat in last.seats]) == (3, [2, 1])
    assert last.seats[0].rating_change > 0 > last.seats[1].rating_change


def test_an_undone_or_abandoned_match_does_not_count(club, files):
    play(club, *beats("Ana", "Bo"))
    assert league(files) == [("Ana", 1, 1), ("Bo", 1, 0)]
    play(club, "undo")
    assert stats_of(files) == Stats()
    play(club, concede("A"))
    assert league(files) == [("Bo", 1, 1), ("Ana", 1, 0)]
    play(club, "undo", "abandon")
    assert stats_of(files) == Stats()


def test_guests_and_bots_are_not_rated_and_move_no_rating(club, files):
    play(club, *beats("Ana", "Player B"), start("Ana", {"name": "Bo", "bot": True}), concede("A"))
    play(club, *beats("Bot A", "Bot B"), start("Ana", {"name": "Bo", "bot": True}), concede("B"))
    assert (league(files), ratings(files)) == ([("Ana", 3, 2)], {"Ana": 1000})
    last = stats_of(files).last_match
    assert (last.meetings, last.seats[1].rating) == (0, None)


def test_a_late_name_counts_and_a_shelved_match_counts_when_it_ends(club, files):
    play(club, start("Ana", "Player B"), {"do": "name-seat", "player": "B", "name": "Bo"})
    shelved = club.state.match.id
    play(club, "shelve", *beats("Bo", "Ana"))
    assert league(files) == [("Bo", 1, 1), ("Ana", 1, 0)]
    play(club, {"do": "unshelve", "shelved": shelved}, concede("B"))
    assert league(files) == [("Ana", 2, 1), ("Bo", 2, 1)]
    assert stats_of(files).last_match.match == shelved


def test_a_pod_is_rated_by_place(club, files):
    play(club, start("Ana", "Bo", "Cy", "Di"), concede("B"), concede("D"), concede("A"))
    assert league(files) == [("Cy", 1, 1), ("Ana", 1, 0), ("Di", 1, 0), ("Bo", 1, 0)]


def test_teammates_are_rated_as_one_side(club, files):
    names = ["Ana", "Bo", "Cy", "Player D", "Ed", "Flo", "Gus", "Hal"]
    play(club, start(*names, discs=1, mode="team"), *map(concede, "EFGH"))
    model = PlackettLuce()
    won, lost = model.rate([[model.rating() for _ in range(4)] for _ in range(2)])
    expected = dict.fromkeys(names[:3], won[0]) | dict.fromkeys(names[4:], lost[0])
    assert ratings(files) == {n: round(1000 + 40 * r.ordinal(), 1) for n, r in expected.items()}


def test_a_draw_is_nobodys_win(club, files):
    play(club, start("Ana", "Bo"), "time", ACTIVATE, "end-turn")
    play(club, {"do": "activate", "disc": "B1"}, "end-turn")
    assert league(files) == [("Ana", 1, 0), ("Bo", 1, 0)]
    assert len(set(ratings(files).values())) == 1


def test_damage_is_what_rivals_took_and_follows_an_amendment(club, files):
    play(club, start("Ana", "Bo"), ACTIVATE, attack("B1", "B2"), attack("A2", "B1"))
    play(club, {"do": "adjust", "disc": "B2", "life": 1}, concede("B"))
    last = stats_of(files).last_match
    assert [(seat.damage, seat.hits) for seat in last.seats] == [(3, 2), (0, 0)]
    assert last.best_flick.dump() == {
        "seat": "A",
        "damage": 2,
        "text": "A1 attacks: B1 takes 1, B2 takes 1",
    }
    play(club, {"do": "amend", "flick": 2, "kind": "attack", "contacts": []})
    stats = stats_of(files)
    assert (stats.last_match.seats[0].damage, stats.last_match.seats[0].hits) == (1, 1)
    records = {record.title: (record.name, record.value) for record in stats.records}
    assert records["Most damage in one flick"] == ("Ana", 1)


def test_a_fall_is_the_flickers_damage_and_a_tally_is_no_hit(club, files):
    play(club, start("Ana", "Bo"), ACTIVATE, attack("B1") | {"fell": ["B1"]}, "end-turn")
    play(club, {"do": "activate", "disc": "B2"}, {"do": "tally", "disc": "A1"})
    play(club, concede("B"))
    seats = stats_of(files).last_match.seats
    assert [(seat.damage, seat.hits) for seat in seats] == [(2, 1), (1, 0)]


def test_a_game_without_flicks_has_its_own_league(club, files):
    play(club, *beats("Ana", "Bo"), *beats("Bo", "Ana", "duelists-club"))
    stats = stats_of(files)
    leaders = [(each.title, each.players[0].name) for each in stats.leagues]
    assert leaders == [("Duelist's Club", "Bo"), ("Disc Duelers", "Ana")]
    assert (stats.last_match.has_flicks, stats.last_match.meetings) == (False, 1)


def test_merging_two_who_met_rates_nobody_against_themselves(club, files):
    play(club, *beats("Ana", "Bo"), *beats("Ana", "Annie"))
    play(club, {"do": "merge-players", "name": "Annie", "into": "Ana"})
    assert league(files) == [("Ana", 1, 1), ("Bo", 1, 0)]


def test_a_forgotten_name_appears_nowhere_and_is_free_again(club, files):
    play(club, *beats("Ana", "Zelda"), {"do": "rename-player", "name": "Ana", "to": "Anna"})
    assert league(files) == [("Anna", 1, 1), ("Zelda", 1, 0)]
    play(club, {"do": "forget-player", "name": "Zelda"})
    cache = files.journal.with_suffix(".stats").read_text()
    assert "Zelda" not in f"{stats_of(files)} {list_matches(files.folder)} {cache}"
    line = dueltable("history", "--data", files.folder).stdout
    assert "Anna v Player B: Anna wins" in line and club.state.match.id not in line
    play(club, *beats("Zelda", "Anna"))
    assert sorted(league(files)) == [("Anna", 2, 1), ("Zelda", 1, 1)]


def test_the_last_releases_matches_count(files):
    unpacked(STORED / "journal-2.sqlite3.gz", files.journal)
    stats = stats_of(files)
    assert [(p.name, p.won) for p in stats.leagues[0].players] == [("Zoë", 1), ("Bo", 0)]
    assert "Most damage in one match" in [record.title for record in stats.records]


@pytest.mark.parametrize("harm", ["deleted", "cut", "changed", "garbage", "unwritable"])
def test_the_cache_is_private_and_may_come_to_any_harm(club, files, harm):
    play(club, start("Ana", "Bo"), ACTIVATE, attack("B1", "B2"), concede("B"))
    before, cache = stats_of(files), files.journal.with_suffix(".stats")
    assert cache.stat().st_mode == files.journal.stat().st_mode
    held = cache.read_bytes()
    cache.unlink()
    harmed = {"cut": held[:-5], "changed": held.replace(b'"A":2', b'"A":9'), "garbage": b"\xff\0 1"}
    if harm == "unwritable":
        cache.mkdir()
    elif harm in harmed:
        assert harmed[harm] != held
        cache.write_bytes(harmed[harm])
    assert stats_of(files) == stats_of(files) == before


def test_a_league_is_cut_to_fit_a_message():
    players = [{"name": "é" * 200}] * 500
    stats = Stats.model_validate({"leagues": [{"players": players, "size": 500}]})
    (read,) = Stats.read(worker._message(stats, 500, charts=True).encode()).leagues
    assert 100 < len(read.players) < read.size


def test_the_command_gives_json_csv_and_text(club, files):
    def stats(*more):
        return dueltable("stats", "--data", files.folder, *more)

    assert stats("--json").stdout.strip() == "[]"
    play(club, *beats("=1+1", "Bo"), *beats("=1+1", "Cy", "duelists-club"))
    listed = json.loads(stats("--json", "--csv", files.folder / "league.csv").stdout)
    assert listed[0] == {"name": "=1+1", "played": 2, "won": 2, "rating": listed[0]["rating"]}
    with (files.folder / "league.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1][:5] == ["duelists-club", "1", "'=1+1", "1", "1"]
    text = stats("--game", "disc-duelers").stdout
    assert "Most wins in a row: 1, =1+1" in text and "Cy" not in text
    assert "disc-duelers" in stats("--game", "disk-duelers").stderr
    assert "not a .csv file" in stats("--csv", files.journal).stderr
