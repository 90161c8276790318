from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from display.disc_matches import MATCHES, NAMES, acting, discs, moments, play_until, started
from display.screens import ODD_NAMES, OUTCOMES, frame, question
from display.test_picture import SHAPES, draw, pixels, words
from dueltable.games.flicking import SHOT
from dueltable.messages.wire import encode
from dueltable.table.step import Command
from dueltable_display.frame_builder import FrameBuilder
from dueltable_display.games.disc_duelers.model import Match
from dueltable_display.games.disc_duelers.scene import draw_board
from dueltable_display.paint.canvas import Canvas
from dueltable_display.sounds import TUNES

HD = (1920, 1080)


def shown(state):
    return [written.text for written in draw(frame(state), HD)[1].written]


def board(state, size=(1240, 630)):
    """What the mode's board says, without the prompt and the log around it."""
    canvas, still = Canvas(pygame.Surface(HD, depth=32)), frame(state)
    draw_board(canvas, pygame.Rect((0, 0), size), still.view.game_keys(Match), still.view, still)
    return canvas.written


def place_of(text, written):
    (found,) = [each.box for each in written if each.text == text]
    return found


def assert_tidy(written, area, name):
    for each in written:
        assert area.contains(each.box), (name, each)
    for one, other in combinations(written, 2):
        assert not one.box.colliderect(other.box), (name, one, other)


@pytest.mark.parametrize("match", MATCHES)
def test_every_disc_is_named_and_no_words_overlap_at_any_size(match):
    for moment, state in moments(match).items():
        # 4K is the same layout as 1080p, and slow to draw.
        for size, layout in SHAPES if moment == "play" else SHAPES[:3] + SHAPES[4:5]:
            name = (moment, size, layout)
            surface, picture = draw(frame(state), size, layout)
            assert_tidy(picture.written, surface.get_rect(), name)
            if state["phase"] in ("setup", "play"):
                texts = {written.text for written in picture.written}
                assert {disc["id"] for disc in discs(state)} <= texts, name


@pytest.mark.parametrize("match", ["capture", "soccer", "race-21"])
def test_long_names_stay_in_their_places(match):
    for moment, state in moments(match, tuple(ODD_NAMES)).items():
        surface, picture = draw(frame(state))
        assert_tidy(picture.written, surface.get_rect(), moment)


@pytest.mark.parametrize("match", ["capture", "team-16", "soccer", "volleyball", "race-21"])
def test_a_board_fits_half_the_room_too(match):
    state = moments(match)["play"]
    written = board(state, (700, 630))
    assert_tidy(written, pygame.Rect(0, 0, 700, 630), match)
    assert {disc["id"] for disc in discs(state)} <= {each.text for each in written}


@pytest.mark.parametrize("size", [HD, (1056, 1080)])
def test_the_discs_stay_put_while_the_prompt_changes(size):
    def headers(state):
        written = draw(frame(state), size)[1].written
        return [each.box for each in written if each.text in ("Ana", "Bo", "B5")]

    choosing, flicking = moments("classic")["choose"], moments("classic")["card"]
    asked = flicking | {"prompts": question(2, OUTCOMES)["prompts"]}
    assert headers(choosing) == headers(flicking) == headers(asked) != []


@pytest.mark.parametrize("match", ["classic", "soccer", "volleyball", "race-2"])
def test_a_state_that_lacks_parts_is_drawn_even_in_a_sliver_of_a_window(match):
    for state in moments(match).values():
        without_discs = [player | {"discs": []} for player in state["players"]]
        for players in ([], state["players"][:1], without_discs):
            assert state["title"] in words(frame(state | {"players": players}))
        for size in ((1, 1), (40, 700), (700, 40)):
            surface, picture = draw(frame(state), size)
            assert all(surface.get_rect().colliderect(box) for box, _ in picture.buttons if box)


def test_the_acting_discs_card_tells_its_power_and_items():
    state = moments("classic")["card"]
    disc, texts = acting(state), shown(state)
    assert {f"{disc['id']} {disc['name']}", disc["text"], "House set", "3 crates"} <= {
        part for text in texts for part in (text, *text.split(" · "))
    }
    assert {f"{item['name']}: {item['text']}" for item in disc["items"]} <= set(texts)
    assert {disc["name"] for disc in discs(state)} <= set(texts)


def test_shield_stun_and_shots_are_shown(table):
    gunner = {"name": "Gunner", "power": "chain 3, on start: shield 2, on hit: skip-turn"}
    table.send(
        "start",
        players=[{"name": "Ana", "discs": [gunner]}, {"name": "Bo", "discs": 1}],
        first="A",
        options={"setup_round": False},
    )
    table.send("activate", disc="A1")
    assert {"Shield 2", "Can shoot"} <= set(shown(table.state))
    table.send("flick", kind="ranged", contacts=[])
    assert "2 shots left" in shown(table.state)
    table.send("flick", kind="ranged", contacts=[[SHOT, "B1"]])
    stunned = table.state
    ana, bo = stunned["players"]
    unharmed = stunned | {"players": [ana, bo | {"discs": [bo["discs"][0] | {"stunned": False}]}]}
    assert pixels(draw(frame(stunned))[0]) != pixels(draw(frame(unharmed))[0])


@pytest.mark.parametrize(("teaching", "least"), [(False, 32), (True, 30)])
def test_an_instruction_is_said_once_and_large(teaching, least):
    state = moments("soccer")["kick-off"] | {"teaching": teaching}
    written = draw(frame(state), HD)[1].written
    assert len(state["instructions"]) == 2
    for said in state["instructions"]:
        assert said in state["prompts"][0]["detail"]
        (found,) = [each for each in written if said in each.text]
        assert found.size >= least


@pytest.mark.parametrize(("size", "layout"), SHAPES[:5])
def test_plain_classic_says_where_terrain_and_a_fallen_disc_go_and_moves_no_tile(size, layout):
    def written():
        return draw(frame(rig.state), size, layout)[1].written

    rig = started("classic", 2, draft="plain")
    assert rig.state["instructions"][0] in [each.text for each in written()]
    rig.send({"do": "begin"})
    before = next(each.box for each in written() if each.text == "B5")
    rig.send({"do": "activate", "disc": "A1"})
    rig.send({"do": "flick", "kind": "move", "fell": ["A1"]})
    assert "Put A1 back within 6 in of where it left" in [each.text for each in written()]
    assert before in [each.box for each in written() if each.text == "B5"]


def test_a_long_prompt_is_whole_in_its_column():
    names = ", ".join(NAMES[:16])
    so_far = "What did A1's attack do? So far: " + ", ".join(f"{s}1 takes 1" for s in "BCDEFGH")
    state = moments("team-16")["play"]
    asked = state["prompts"][0] | {"text": so_far, "detail": f"Order: {names}"}
    assert {so_far, f"Order: {names}"} <= set(shown(state | {"prompts": [asked]}))


def test_a_secret_draft_tells_who_has_locked_in():
    state = moments("capture")["draft"]
    assert (shown(state).count("Locked in"), shown(state).count("Choosing")) == (4, 2)


def test_an_open_draft_shows_the_pool_and_the_picks():
    state = moments("soccer")["draft"]
    texts, pool = shown(state), [card["name"] for card in state["shown"][0]["cards"]]
    assert len(pool) == 13
    assert {*pool, "4 of 8", "3 of 8"} <= set(texts)
    assert ", ".join(disc["name"] for disc in state["players"][1]["discs"][:3]) in texts


def test_a_draft_by_hand_fills_the_rows_as_cards_are_named():
    state = moments("by-hand")["draft"]
    named = {disc["name"] for disc in discs(state) if disc["status"] == "table"}
    assert len(named) == 6
    assert named <= {each.text for each in board(state)}


def test_each_player_stands_under_their_team_with_its_points():
    state = moments("team-8")["play"]
    written = board(state)
    for player in state["players"]:
        on_the_left = place_of(player["name"], written).x < place_of("Team 2", written).x - 100
        assert on_the_left == (player["team"] == 1)
    assert [each.text for each in written].count("/7") == 2


def test_soccer_shows_score_possession_bench_and_bonus():
    state = moments("soccer")["play"]
    written = board(state)
    scores = sorted(written, key=lambda each: -each.size)[:2]
    assert [each.text for each in scores] == [str(p["score"]) for p in state["players"]]
    assert (place_of("Possession", written).x > 620) == (state["soccer"]["possession"] == "B")
    benched = sum(disc["status"] == "bench" for disc in discs(state))
    assert [each.text for each in written].count("BENCH") == benched > 0
    assert {"Pass bonus", "Intercept"} & set(shown(moments("soccer")["bonus"]))


def test_goalless_rounds_count_up_to_sudden_death():
    rig, seen = started("soccer", 2, draft="plain"), set()
    while not rig.state["soccer"]["sudden_death"]:
        seen.add(rig.state["soccer"]["goalless"])
        if rig.state.get("asking"):
            assert f"Goalless {max(seen)} of 3" in words(frame(rig.state))
        choices = rig.state["prompts"][0]["choices"]
        rig.send(next((c for c in choices if c["button"] == "ok"), choices[0])["command"])
    assert seen == {0, 1, 2}
    assert "Next goal wins" in shown(rig.state)


@pytest.mark.parametrize("side", "AB")
def test_the_volleyball_lies_on_its_side_of_the_net(side):
    rig = started("volleyball", 2, draft="plain")
    state = play_until(rig, lambda s: s["volleyball"]["ball"] == side)
    surface = pygame.Surface(HD, depth=32)
    still, court = frame(state), pygame.Rect(0, 0, 1240, 630)
    draw_board(Canvas(surface), court, still.view.game_keys(Match), still.view, still)
    brightness = {s: sum(surface.get_at((x, 400))[:3]) for s, x in (("A", 570), ("B", 670))}
    assert brightness[side] > 2 * min(brightness.values())
    server = place_of("Server", board(state))
    assert (server.x > 620) == (state["volleyball"]["server"] == "B")


def test_21_racers_keep_their_lanes_and_can_be_read():
    state = moments("race-21")["play"]
    written, places = board(state), state["race"]["places"]
    boxes = {disc: place_of(disc, written) for disc in places}
    overtaken = board(state | {"race": state["race"] | {"places": places[::-1]}})
    assert boxes == {disc: place_of(disc, overtaken) for disc in places}
    for place, disc in (("1st", places[0]), ("12th", places[11]), ("21st", places[20])):
        assert place_of(place, written).move(70, 0).colliderect(boxes[disc])
    names = {player["name"] for player in state["players"]}
    sizes = [each.size for each in written if each.text in names]
    assert (len(sizes), min(sizes) >= 32) == (21, True)


def test_a_race_tells_who_goes_next_and_where():
    rig = started("racing", 2, draft="plain", laps=2)
    rig.send({"do": "activate", "disc": "A1"})
    assert {
        "Round 1 · 2 laps of 4 gates · two discs home to win",
        "Lap 1, to gate 1",
        "Then B1, A2, B2, A3, B3",
    } <= set(shown(rig.state))
    assert "Settle the order" in shown(moments("race-21")["asked"])


def test_the_end_names_the_winning_team_and_the_score():
    state = moments("team-8")["over"]
    won = [player for player in state["players"] if player["seat"] in state["winners"]]
    lost = min(player["score"] for player in state["players"])
    names = ", ".join(player["name"] for player in won)
    assert {f"WINS {won[0]['score']}–{lost}", names} <= set(shown(state))
    assert shown(state).count(f"Team {won[0]['team']}") == 2
    assert any(text.endswith("in games") for text in shown(moments("volleyball")["over"]))


def test_an_abandoned_match_has_no_winner():
    rig = started("soccer", 2)
    rig.send({"do": "abandon"})
    assert {"Duel Table", "The last match was abandoned"} <= set(shown(rig.state))
    assert not {"WINS", "It’s a draw", "Match abandoned"} & set(shown(rig.state))


@pytest.mark.parametrize(
    ("kind", "mode", "options", "command"),
    [
        ("goal", "soccer", {}, {"do": "goal", "player": "B"}),
        ("gate", "racing", {}, {"do": "gate", "disc": "B2"}),
        ("finish", "racing", {"gates": 1}, {"do": "gate", "disc": "B2"}),
        ("item", "racing", {"items": True}, {"do": "open-crate", "disc": "A1"}),
        ("point", "volleyball", {}, "ball off"),
        ("game", "volleyball", {"target": 1, "best_of": 3}, "ball off"),
    ],
)
def test_the_tables_own_events_are_seen_and_have_tunes(kind, mode, options, command):
    rig, builder = started(mode, 2, draft="plain", **options), FrameBuilder()
    play_until(rig, acting)
    off = {"do": "flick", "kind": "attack", "fell": ["ball"]}
    off["contacts"] = [[acting(rig.state)["id"], "ball"]]
    builder.connected(0)
    events = rig.take(Command(off if command == "ball off" else command)).events
    (event,) = [event for event in events if event.kind == kind]
    builder.receive("event", encode({"kind": kind, **event.data}), 0)
    builder.receive("state", encode(rig.state), 0)
    moving = builder.frame(0.4)
    assert pixels(draw(moving)[0]) != pixels(draw(replace(moving, effects=()))[0])
    assert not builder.frame(2.1).effects
    assert kind in TUNES
