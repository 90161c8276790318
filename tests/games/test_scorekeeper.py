"""The mode `scorekeeper` of the four card and dice games."""

from itertools import permutations
from random import Random

import pygame
import pytest

from dueltable.errors import Refusal, UsageError
from dueltable.games.bots import offered
from dueltable.games.registry import find_game
from dueltable.sim import flickless
from dueltable.sim.simulate import Plan
from dueltable.table.view import ending
from dueltable_display.snapshot import draw_state
from tabletop import assert_survives_storage, setup_of

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
GAMES = {"battlecon": 2, "duel": 2, "duelists-club": 2, "gladiator": 3}
NEXT = {"do": "next"}
pytestmark = pytest.mark.table(sensors="panels")
every_game = pytest.mark.parametrize("game", GAMES)


def start(table, game, count=None, **options):
    players = [{"name": name} for name in NAMES[: count or GAMES[game]]]
    table.send("start", game=game, mode="scorekeeper", players=players, options=options)


def each(table, key):
    return [player[key] for player in table.state["players"]]


def outcome(table):
    return table.state["over"] and table.state["winners"]


def in_every_order(game_id, before, presses, last=NEXT, **options):
    """The winners and the scores, which must be the same whatever the order of `presses`."""
    game, endings = find_game(game_id), []
    setup = setup_of(game, GAMES[game_id], mode="scorekeeper", first="A", options=options)
    for order in permutations(presses):
        state = game.start(setup)[0]
        for command in (*before, *order, last):
            state = game.apply(state, command)[0]
        result = game.result(state)
        endings.append((result and result.winners, list(game.standing(state).scores.values())))
    assert all(each == endings[0] for each in endings)
    return endings[0]


def do(verb, player, **keys):
    return {"do": verb, "player": player, **keys}


@pytest.mark.parametrize(
    ("game", "to_a", "to_b", "winners"),
    [
        ("battlecon", (3, 1), (2, 1), ["B"]),
        ("battlecon", (2,), (1, 2), ["A"]),
        ("battlecon", (1, 2), (3,), ["A"]),
        ("battlecon", (2,), (1,), ["B"]),
        ("duel", (3, 1), (1, 1), []),
        ("duel", (1,), (1, 1), ["A"]),
        ("duel", (1,), (1,), None),
    ],
)
def test_the_order_of_damage_never_changes_who_wins(game, to_a, to_b, winners):
    hits = [do("damage", s, amount=n) for s, taken in (("A", to_a), ("B", to_b)) for n in taken]
    options = {"best_of": 1} if game == "battlecon" else {}
    assert in_every_order(game, [], hits, NEXT | {"active": "B"}, life=2, **options)[0] == winners


@pytest.mark.parametrize(
    ("tokens", "claims", "expected"),
    [
        ((5, 14, 2), "steal B, cheer B", (None, [6, 14, 2])),
        ((14, 0, 7), "steal B, cheer B", (None, [14, 1, 7])),
        ((11, 14, 0), "cheer A, cheer B", (None, [12, 14, 0])),
        ((13, 7, 1), "steal B, cheer A, cheer B", (["A"], [15, 7, 1])),
        ((14, 7, 5), "cheer A", (None, [14, 7, 5])),
    ],
)
def test_a_combat_settles_the_steal_then_the_crowd_then_victory(tokens, claims, expected):
    before = [do("adjust", seat, score=n) for seat, n in zip("ABC", tokens, strict=True)]
    presses = [do(*claim.split()) for claim in claims.split(", ")]
    assert in_every_order("gladiator", before, presses) == expected


def test_battlecon_is_best_of_three_with_time_outs_and_a_tie_break(table):
    start(table, "battlecon")
    table.press(1, 2, *["ok"] * 15)
    assert (table.state["log"][-1], each(table, "life")) == ("Duel 1 is drawn", [20, 20])
    table.press(*["ok"] * 14, 2)
    assert (each(table, "score"), each(table, "life")) == ([0, 0], [20, 19])
    table.press("ok", *[5] * 7, "ok")
    assert each(table, "score") == [1, 1]
    table.press(*[5, 6] * 7)
    with pytest.raises(Refusal, match="who was active"):
        table.send("next")
    table.press("ok")
    table.choose("Ana")
    assert (outcome(table), each(table, "score")) == (["B"], [1, 2])
    table.send("adjust", player="A", life=0)
    assert (outcome(table), each(table, "score")) == (["A"], [2, 1])
    table.send("adjust", player="A", score=1)
    assert (outcome(table), each(table, "life")) == (False, [20, 20])


def test_a_duel_that_ended_by_a_slip_is_undone_or_adjusted(table):
    start(table, "duel")
    table.press(6, 4, "ok")
    assert (outcome(table), each(table, "score")) == (["A"], [5, 0])
    table.undo()
    table.press(5, 3, "ok")
    assert outcome(table) == []
    table.press("back", 2)
    table.choose("Bo: wounds left", "One more", "Set it to 1")
    assert outcome(table) == ["B"]
    table.send("adjust", player="A", life=2)
    assert (outcome(table), table.state["round"]) == (False, 2)


def test_a_round_of_duelists_club_is_one_press(table):
    start(table, "duelists-club")
    table.press(*[1, 2] * 6, "ok")
    assert (outcome(table), table.state["round"]) == (False, 14)
    table.press(2)
    assert (outcome(table), each(table, "score")) == (["B"], [6, 7])
    table.send("adjust", player="B", score=5)
    table.choose("Cannot play on", "Only draws are left")
    assert outcome(table) == ["A"]
    table.undo()
    table.choose("Cannot play on", "Ana has no card")
    assert outcome(table) == ["B"]


def test_gladiator_has_a_market_between_rounds_and_shares_a_tied_win(table):
    start(table, "gladiator", rounds=2)
    table.press(2, 1, "ok", "attack", "move", 1, "ok", "ok")
    assert (each(table, "score"), table.state["centre"]) == ([7, 8, 8], 3)
    table.press(1, 1, "ok")
    assert (each(table, "score"), table.state["turn"]) == ([5, 8, 8], {"seat": "B"})
    table.press("ok", "ok", "ok")
    assert outcome(table) == ["B", "C"]
    assert ending(table.rig.table_state)["places"] == {"A": 3, "B": 1, "C": 1}


def test_a_combat_takes_one_steal_and_a_correction_does_not_count_it_twice(table):
    start(table, "gladiator", 6)
    table.press(1, 6, 6, 2)
    assert each(table, "score") == [8, 7, 7, 7, 7, 6]
    table.send("adjust", player="B", score=5)
    table.press("move")
    assert each(table, "score") == [8, 5, 7, 7, 7, 7]


@pytest.mark.parametrize(
    ("game", "presses"),
    [
        ("battlecon", (1, 4, "ok")),
        ("duel", (1, 4, "ok")),
        ("duelists-club", (1,)),
        ("gladiator", (1, 2, "ok", "ok", "ok")),
    ],
)
def test_at_time_the_round_is_finished_and_the_leader_wins(table, game, presses):
    start(table, game)
    table.send("time")
    table.press(*presses[:-1])
    assert not table.state["over"]
    table.press(presses[-1])
    assert (outcome(table), ending(table.rig.table_state)["on_time"]) == (["A"], True)


@every_game
def test_any_presses_end_a_match_that_can_be_stored_at_every_step(game):
    rules, rng = find_game(game), Random(1)
    for _ in range(5):
        setup = setup_of(rules, GAMES[game], mode="scorekeeper")
        state = rules.start(setup)[0]
        for _ in range(500):
            assert_survives_storage(rules, setup, state)
            assert rules.restore(setup, rules.save(state), rules.state_version) == state
            if rules.result(state):
                break
            (prompt,) = rules.prompts(state)
            command = rng.choice(offered(prompt)) | {"seat": rng.choice(setup.seats)}
            state = rules.apply(state, command)[0]
        assert rules.result(state)


@every_game
def test_the_lobby_offers_it_beside_the_ordinary_mode_and_without_bots(table, game):
    table.choose(find_game(game).title, *["3 players"] * (game == "gladiator"))
    assert table.prompt["text"] == "Ready to start?"
    table.press("move")
    assert not [c for c in table.prompt["choices"] if "bot" in c["label"].lower()]
    table.press("ok")
    assert (table.state["game"], table.state["mode"]) == (game, "scorekeeper")


@every_game
def test_bots_are_refused(table, game):
    players = [{"name": "Ana"}, *[{"name": "Bot", "bot": True}] * (GAMES[game] - 1)]
    with pytest.raises(Refusal, match=r"Bots cannot play Scorekeeper.*Seat a person at B"):
        table.send("start", game=game, mode="scorekeeper", players=players)
    with pytest.raises(UsageError, match="Bots cannot play Scorekeeper"):
        flickless.checked(Plan(1, game, "scorekeeper", GAMES[game]))


@pytest.mark.parametrize(
    ("game", "command", "words"),
    [
        ("duel", do("damage", "C"), "no seat"),
        ("duel", do("damage", "A", seat="C"), "no seat"),
        ("duel", do("damage", "A", amount=0), "amount"),
        ("duel", do("adjust", "A", life=-1), "below 0"),
        ("duel", do("adjust", "A"), "give"),
        ("battlecon", {"do": "adjust", "round": 16}, "last beat is 15"),
        ("battlecon", do("adjust", "A", score=3), "has won 2"),
        ("duelists-club", do("adjust", "A", life=3), "give"),
        ("gladiator", do("steal", "A"), "who goes first"),
    ],
)
def test_a_bad_command_is_refused(table, game, command, words):
    start(table, game)
    with pytest.raises(Refusal, match=words):
        table.send(**command)


@pytest.mark.parametrize("options", [{"best_of": 2}, {"life": True}, {"radius": 3}])
def test_a_bad_option_is_named(table, options):
    with pytest.raises(Refusal, match=next(iter(options))):
        start(table, "battlecon", **options)


@pytest.mark.parametrize("size", [(1920, 1080), (800, 480)])
@every_game
def test_the_overlay_shows_the_figures(table, game, size):
    start(table, game)
    table.press(1, 2)
    state = table.state
    written = [each.text for each in draw_state(pygame.Surface(size), state).written]
    figures = [str(player.get("life", player["score"])) for player in state["players"]]
    assert {state["scorekeeper"]["heading"], *figures} <= set(written)
