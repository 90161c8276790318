"""The pages, in Chromium at the size of a phone."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from live import START, wait_until
from services.phones.browser import fits_the_screen, play_at_random, tap
from services.phones.phones import CLUB

HOSTILE = "<img src=x onerror=alert(1)>&amp;"


def deal(web_table, seat):
    """Plays a Duelist's Club match up to the first hands, and gives the names in that seat's."""
    state = web_table.bus.state
    while state["prompts"]:
        state = web_table.bus.do(state["prompts"][0]["choices"][0]["command"])
    view = web_table.bus.wait(f"seat/{seat}", lambda view: view["seq"] >= state["seq"])
    return [card["name"] for card in view["secrets"][0]["cards"]]


def hand(page):
    return page.locator(".pile.secret .card strong")


def test_a_player_scans_names_the_seat_and_starts_a_match_against_a_bot(web_table, phone):
    ana = phone(web_table.link("A"))
    ana.get_by_label("Your name").fill("Ana")
    for label in ("Save", "New match", "Duelist's Club", "Play a bot"):
        tap(ana, label)
    expect(ana.locator(".player h2")).to_have_text(["Anayou", "Bot Bbot"])
    assert urlsplit(ana.url).fragment == ""


def test_a_hand_reaches_its_own_phone_and_no_other_page(web_table, phone):
    web_table.bus.do(CLUB)
    ana, bo, spectator = (
        phone(web_table.link("A")),
        phone(web_table.link("B")),
        phone(web_table.url),
    )
    expect(hand(ana)).to_have_text(deal(web_table, "A"))
    expect(hand(bo)).to_have_text(deal(web_table, "B"))
    ana.locator(".prompt .choice").first.tap()
    expect(ana.locator(".prompt.optional")).to_be_visible()
    expect(spectator.locator(".waiting p")).to_have_text([re.compile("Bo")])

    def heard_only(page, *topics):
        allowed = [said for topic in topics for said in web_table.bus.all(topic)]
        views = [json.loads(text)["view"] for text in page.heard if text]
        return views and all(view in allowed for view in views)

    wait_until(lambda: heard_only(spectator, "state") and heard_only(bo, "state", "seat/B"))
    assert not heard_only(ana, "state", "seat/B")
    assert spectator.get_by_role("button").count() == 0


def test_a_reloaded_or_reopened_page_has_its_seat_and_a_copied_address_does_not(web_table, phone):
    web_table.bus.do(CLUB)
    ana, cards = phone(web_table.link("A")), deal(web_table, "A")
    expect(hand(ana)).to_have_text(cards)
    ana.reload()
    expect(hand(ana)).to_have_text(cards)
    reopened = ana.context.new_page()
    reopened.goto(web_table.url)
    reopened.get_by_role("link", name="Back to my seat").tap()
    expect(hand(reopened)).to_have_text(cards)
    other = phone(ana.url)
    expect(other.get_by_text("Another phone has seat A")).to_be_visible()
    assert hand(other).count() == 0


def test_a_phone_that_slept_says_it_is_not_live_and_then_catches_up(web_table, phone):
    web_table.bus.do(CLUB)
    ana = phone(web_table.link("A"), own_clock=True)
    expect(ana.locator(".prompt")).to_be_visible()
    # Asleep, its socket is dead without ever having closed.
    ana.evaluate("sockets.at(-1).onmessage = null; networkIsDown = true")
    cards = deal(web_table, "A")
    ana.clock.fast_forward("10:00")
    expect(ana.get_by_role("alert")).to_contain_text("NOT LIVE")
    assert hand(ana).count() == 0
    ana.evaluate("networkIsDown = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect(hand(ana)).to_have_text(cards)
    expect(ana.get_by_role("alert")).to_be_hidden()


def test_a_tap_whose_answer_is_lost_counts_once(web_table, phone):
    web_table.bus.do(START, {"do": "activate", "disc": "A1"})
    ana = phone(web_table.link("A"))
    ana.route("**/api/command", lambda route: (route.fetch(), route.abort()), times=1)
    with ana.expect_response("**/api/command") as retried:
        ana.locator("[data-disc=B1]").tap()
    assert retried.value.ok
    assert web_table.bus.state["players"][1]["discs"][0]["life"] == 4


def test_taps_on_tiles_choose_a_disc_and_tell_one_flick_and_move_no_tile(web_table, phone):
    web_table.bus.do(START, {"do": "adjust", "disc": "B1", "life": 1})
    ana = phone(web_table.link("A"), viewport={"width": 320, "height": 568})
    expect(ana.locator(".tile")).to_have_count(4)
    before = [tile.bounding_box() for tile in ana.locator(".tile").all()]
    ana.locator("[data-disc=A1]").tap()
    expect(ana.locator("[data-disc=A1]")).to_have_attribute("data-state", "acting")
    lit = ana.evaluate("""() => ["B1", "B2", "B2"].map((id) => {
      const tile = document.querySelector(`[data-disc=${id}]`);
      tile.click();
      return tile.classList.contains("picked");
    })""")
    assert lit == [True] * 3
    expect(ana.locator(".log")).to_contain_text(re.compile("B2.* takes 2"))
    expect(ana.locator("[data-disc=B1]")).to_contain_text("defeated")
    expect(ana.locator(".log li", has_text="A1 attacks")).to_have_count(1)
    ana.evaluate("scrollTo(0, 200)")
    assert [tile.bounding_box() for tile in ana.locator(".tile").all()] == before
    assert fits_the_screen(ana)


def test_a_lost_phone_is_replaced_and_loses_the_hand(web_table, phone):
    web_table.bus.do(CLUB)
    old, cards = phone(web_table.link("A")), deal(web_table, "A")
    expect(hand(old)).to_have_text(cards)
    new = phone(web_table.link("A", taken=True))
    tap(new, "Move the seat here")
    expect(hand(new)).to_have_text(cards)
    expect(old.get_by_role("status")).to_contain_text("moved to another phone")
    expect(hand(old)).to_have_count(0)


def test_an_undo_is_announced_on_phones(web_table, phone):
    web_table.bus.do(START, {"do": "activate", "disc": "A1"})
    bo = phone(web_table.link("B"))
    web_table.bus.do("undo")
    told = web_table.bus.wait("event", lambda event: event["kind"] == "undo")["text"]
    expect(bo.get_by_role("status")).to_contain_text(told)


def test_names_stay_text_and_fit_the_narrowest_phone(web_table, phone):
    web_table.bus.do(CLUB | {"players": [{"name": HOSTILE}, {"name": "W" * 40}]})
    for link in (web_table.link("A"), web_table.url):
        page = phone(link, viewport={"width": 320, "height": 568})
        expect(page.locator(".player bdi")).to_have_text([HOSTILE, "W" * 40])
        assert page.locator("img").count() == 0
        assert fits_the_screen(page)


def test_duels_board_shows_each_duelist_where_the_rules_have_them(web_table, phone):
    web_table.bus.do(CLUB | {"game": "duel"})
    page = phone(web_table.url)
    expect(page.locator(".duelist text")).to_have_text(["A", "B"])
    west, east = (duelist.bounding_box() for duelist in page.locator(".duelist").all())
    assert west["x"] < east["x"] and west["y"] == pytest.approx(east["y"], abs=1)
    assert page.locator(".hexes .arc").count() == 6


def test_the_map_rings_the_disc_that_is_asked_about(web_table, phone):
    page = phone(web_table.url)
    chart = {"width": 900, "depth": 900, "disc": 30, "terrain": [], "ringed": [700, 100]}
    chart |= {"pieces": [{"id": "A1", "at": [100, 800]}], "unnamed": [[700, 100]]}
    page.evaluate(
        """async (map) => {
          const { name } = performance.getEntries().find((e) => e.name.endsWith("sketches.js"));
          document.body.append((await import(name)).drawSketch({ game: "disc-duelers", map }));
        }""",
        chart,
    )
    top, ring = (page.locator(f".map .{part}").bounding_box() for part in ("top", "ring"))
    for at, side, mm in (("x", "width", 700), ("y", "height", 100)):
        assert (ring[at] + ring[side] / 2 - top[at]) / top[side] == pytest.approx(
            mm / 900, abs=0.01
        )


def pair(**more):
    return [{"name": name, **more} for name in ("Ana", "Bo")]


SHORT_MATCHES = {
    "disc-duelers": {"players": pair(discs=[{"name": "Imp", "moves": 1, "attacks": 1, "life": 2}])},
    "battlecon": {
        "options": {"best_of": 1},
        "players": [{"name": name, "fighter": name} for name in ("Cindrel", "Kiln")],
    },
    "duel": {"options": {"radius": 1}, "players": pair(sheet={"wounds": 1})},
    "duelists-club": {"options": {"target": 2}},
    "gladiator": {"options": {"rounds": 1}, "players": [{"name": n} for n in ("Ana", "Bo", "Cy")]},
}


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_a_whole_match_is_played_by_tapping_on_phones(web_table, phone, game):
    state = web_table.bus.do(CLUB | {"game": game, "seed": 1} | SHORT_MATCHES[game])
    if game == "battlecon":
        state = web_table.bus.do(*({"do": "adjust", "player": seat, "life": 4} for seat in "AB"))
    pages = {player["seat"]: phone(web_table.link(player["seat"])) for player in state["players"]}
    for seed, page in enumerate(pages.values(), 1):
        play_at_random(page, seed)
    while not state["over"]:
        state = web_table.bus.wait("state", lambda later, seq=state["seq"]: later["seq"] > seq)
    assert not state["abandoned"]
    for seat, page in pages.items():
        ending = "You win" if seat in state["winners"] else re.compile("wins?$|draw")
        expect(page.locator(".outcome h2")).to_contain_text(ending)
        assert page.evaluate("widest") <= page.viewport_size["width"]
