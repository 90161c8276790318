"""Who plays whom, and who comes first."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dueltable.errors import Refusal
from dueltable.services.hub import progress
from dueltable.services.hub.formats import pods, swiss
from dueltable.services.hub.pages import views
from services.hub.offline_event import OfflineEvent


def by_luck(seed):
    rng = Random(seed)
    return lambda names: rng.sample(names, len(names))


def meetings(offline):
    return Counter(pair for f in offline.fixtures for pair in combinations(sorted(f.players), 2))


@pytest.mark.parametrize("players", [2, 5, 8])
def test_in_a_round_robin_everyone_meets_everyone_once(players):
    offline = OfflineEvent(players, "round-robin")
    offline.play_out()
    assert list(meetings(offline).values()) == [1] * (players * (players - 1) // 2)
    assert list(offline.ranks) == offline.names


def test_a_round_robin_tie_goes_to_whoever_won_between_them():
    offline = OfflineEvent(4, "round-robin")
    upsets = (["Ana", "Bo"], ["Bo", "Dev"])
    offline.play_out(lambda names: names[::-1] if names in upsets else names)
    assert offline.ranks == {"Bo": 1, "Ana": 2, "Cleo": 3, "Dev": 4}


@given(st.integers(3, 24), st.integers(0, 1000))
@settings(max_examples=25)
def test_swiss_has_no_rematch_and_nobody_has_two_byes(players, seed):
    offline = OfflineEvent(players, "swiss")
    offline.play_out(by_luck(seed))
    rounds = offline.event.tournament.rounds
    assert max(meetings(offline).values()) == 1
    assert max(row.byes for row in offline.rows.values()) == players % 2
    assert {r.wins + r.losses + r.byes for r in offline.rows.values()} == {rounds}


def test_swiss_pairs_the_top_half_against_the_bottom_and_then_equals():
    offline = OfflineEvent(5, "swiss")
    assert offline.at_tables == [("Ana", "Cleo"), ("Bo", "Dev")]
    assert offline.rows["Edie"].points == 3
    offline.wins("Ana")
    offline.wins("Dev")
    assert offline.rows["Cleo"].byes == 1
    assert {"Ana", "Dev", "Edie"} >= set(offline.at_tables[0])


def test_swiss_looks_past_near_neighbours_to_avoid_a_rematch():
    players = list(range(1, 41))
    met = defaultdict(set, {p: {1} for p in players[1:-1]} | {1: set(players[1:-1])})
    assert (1, 40) in swiss.pair(players, Counter({p: 40 - p for p in players}), met, Counter())


def test_buchholz_parts_equals_by_the_points_of_their_opponents():
    offline = OfflineEvent(8, "swiss")
    offline.play_out(by_luck(2))
    rows, opponents = offline.rows, defaultdict(list)
    for first, second in map(offline.named, offline.fixtures):
        opponents[first].append(second)
        opponents[second].append(first)
    merit = [(rows[n].points, sum(rows[o].points for o in opponents[n])) for n in rows]
    assert merit == sorted(merit, reverse=True) == [(r.points, r.buchholz) for r in rows.values()]
    assert len({points for points, _ in merit}) < len(set(merit))


def test_a_draw_is_worth_a_point_each():
    offline = OfflineEvent(2, "swiss")
    offline.report(offline.booking("Ana"))
    assert [(r.rank, r.points, r.draws) for r in offline.rows.values()] == [(1, 1, 1)] * 2


def test_the_best_seeds_get_the_byes_and_meet_last():
    offline = OfflineEvent(6, "single")
    assert offline.at_tables == [("Dev", "Edie"), ("Cleo", "Femi")]
    offline.play_out()
    assert offline.named(offline.fixtures[-1]) == ("Ana", "Bo")
    assert list(offline.ranks.values()) == [1, 2, 3, 3, 5, 5]


@given(st.integers(2, 20), st.sampled_from([("single", 1), ("double", 2)]), st.integers(0, 1000))
@settings(max_examples=30)
def test_all_but_the_champion_use_up_their_lives(players, kind, seed):
    offline, lives = OfflineEvent(players, kind[0]), kind[1]
    offline.play_out(by_luck(seed))
    champion, second, *others = offline.rows.values()
    assert progress.running(offline.event) is None
    assert champion.losses < lives
    assert {row.losses for row in (second, *others)} == {lives}
    assert (champion.rank, second.rank) == (1, 2)


def test_a_grand_final_lost_by_the_unbeaten_player_is_played_again():
    offline = OfflineEvent(2, "double")
    offline.wins("Ana")
    offline.wins("Bo")
    assert [match["label"] for match in views.schedule(offline.event)] == ["Decider"]
    offline.wins("Bo")
    assert offline.ranks == {"Bo": 1, "Ana": 2}


def test_a_drawn_elimination_match_is_played_again():
    offline = OfflineEvent(2, "single")
    offline.report(offline.booking("Ana"))
    assert (offline.at_tables, offline.flags) == ([("Ana", "Bo")], [])


@pytest.mark.parametrize(
    ("count", "allowed", "sizes"),
    [
        (8, range(3, 7), [4, 4]),
        (9, range(3, 7), [5, 4]),
        (7, range(2, 7), [4, 3]),
        (9, [4], [4, 4]),
    ],
)
def test_pods_are_as_near_the_wanted_size_as_the_game_allows(count, allowed, sizes):
    assert pods.sizes_for(count, 4, allowed) == sizes


def test_players_level_in_a_pod_share_a_place():
    offline = OfflineEvent(4, "pods", game="gladiator")
    line = offline.do("enter", fixture=offline.booking("Ana").fixture, places=[2, 1, 2, 3])
    assert line.startswith("Entered the order Bo, Ana = Cleo, Dev in")
    assert {name: row.points for name, row in offline.rows.items()} == {
        "Bo": 3,
        "Ana": 2,
        "Cleo": 2,
        "Dev": 0,
    }


def test_pods_score_by_place_and_mix_the_players():
    offline = OfflineEvent(16, "pods", game="gladiator", rounds=2)
    offline.wins("Dev", "Cleo", "Bo", "Ana")
    assert [offline.rows[name].points for name in ("Dev", "Cleo", "Bo", "Ana")] == [3, 2, 1, 0]
    offline.play_out()
    assert len(offline.fixtures) == 8
    assert max(meetings(offline).values()) == 1


@pytest.mark.parametrize(
    ("begin", "cause"),
    [
        ({"format": "swiss", "game": "gladiator"}, "played in pods"),
        ({"format": "pods", "game": "duel"}, "a pod is three or more"),
        ({"format": "swiss", "rounds": 4}, "at most 3 rounds"),
        ({"format": "swiss", "game": "battlecon", "options": {"best_of": "x"}}, "best_of"),
        ({"format": "ladder"}, "format"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(begin, cause):
    with pytest.raises(Refusal, match=cause):
        OfflineEvent().do("begin", **begin)


@pytest.mark.parametrize(("players", "rounds", "events"), [(6, 4, 30), (7, 6, 30), (13, 13, 3)])
def test_a_swiss_plays_every_round_that_it_accepts(players, rounds, events):
    for seed in range(events):
        offline = OfflineEvent(players, "swiss", rounds=rounds)
        offline.play_out(by_luck(seed))
        assert {r.wins + r.losses + r.byes for r in offline.rows.values()} == {rounds}
        assert max(meetings(offline).values()) == 1
        assert max(row.byes for row in offline.rows.values()) == players % 2
