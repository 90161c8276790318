"""Slips on a phone, put right from the same page."""

import json
import re

from playwright.sync_api import expect

from live import START, dueltable
from services.phones.browser import double_tap, fits_the_screen, tap
from services.phones.phones import CLUB

BATTLE = CLUB | {"game": "battlecon", "seed": 1}
FIGHTERS = [{"name": name, "fighter": name} for name in ("Cindrel", "Kiln")]


def life(state, disc):
    return next(d["life"] for p in state["players"] for d in p["discs"] if d["id"] == disc)


def button(page, label):
    return page.get_by_role("button", name=label).first


def test_a_wrong_tap_is_undone_at_once_and_a_double_tap_undoes_once(web_table, phone):
    web_table.bus.do(START)
    ana = phone(web_table.link("A"))
    double_tap(ana, ana.locator("[data-disc=A1]"))
    expect(ana.locator("[data-disc=A1]")).to_have_attribute("data-state", "acting")
    ana.locator("[data-disc=B1]").tap()
    expect(ana.locator("[data-disc=B1]")).to_contain_text("4")
    double_tap(ana, button(ana, "Undo"))
    expect(ana.locator("[data-disc=B1]")).to_contain_text("5")
    state = web_table.bus.do({"do": "volume", "percent": 100})
    assert (state["turn"]["disc"], life(state, "A1"), "request" in state) == ("A1", 5, False)


def test_a_life_is_adjusted_once_the_other_player_agrees(web_table, phone):
    web_table.bus.do(START)
    ana, bo = phone(web_table.link("A")), phone(web_table.link("B"))
    for label in ("Corrections", "Adjust life", "Bo", "B1", "3 life"):
        (ana if label == "Corrections" else ana.locator(".prompt")).get_by_role(
            "button", name=label
        ).first.tap()
    expect(bo.locator(".prompt")).to_contain_text("B1 has 3 life (was 5)")
    expect(button(ana, "Withdraw")).to_be_in_viewport()
    assert life(web_table.bus.state, "B1") == 5
    tap(bo, "Agree")
    expect(ana.locator("[data-disc=B1]")).to_contain_text("3")


def test_a_concession_shows_on_a_scrolled_page_and_can_be_undone(web_table, phone):
    web_table.bus.do(BATTLE | {"players": FIGHTERS})
    ana, bo = phone(web_table.link("A")), phone(web_table.link("B"))
    expect(bo.locator(".prompt")).to_be_visible()
    bo.evaluate("scrollTo(0, 2000)")
    for label in ("Corrections", "Concede", "Concede the match"):
        tap(ana, label)
    expect(bo.get_by_text("You win!")).to_be_in_viewport()
    tap(bo, "Undo the ending")
    tap(ana, "Agree")
    expect(bo.locator(".prompt")).to_contain_text("choose a style")


def test_a_wrongly_started_match_is_abandoned_from_the_phones(web_table, phone):
    web_table.bus.do(CLUB)
    ana, bo = phone(web_table.link("A")), phone(web_table.link("B"))
    for label in ("Corrections", "Abandon the match", "Abandon it"):
        tap(ana, label)
    tap(bo, "Agree")
    expect(ana.get_by_text("Match abandoned")).to_be_in_viewport()


def test_a_double_tap_picks_one_card_and_terms_are_explained(web_table, phone):
    web_table.bus.do(BATTLE | {"players": FIGHTERS})
    ana = phone(web_table.link("A"))
    double_tap(ana, ana.locator(".prompt .choice").first)
    expect(ana.locator(".prompt h2")).to_contain_text("choose a base")
    expect(ana.locator("#prompts .terms")).to_contain_text("The higher priority attacks first")
    assert not web_table.bus.do({"do": "volume", "percent": 100})["players"][0]["locked"]


def test_the_last_beat_and_the_duels_winner_are_in_sight(web_table, phone):
    state = web_table.bus.do(BATTLE | {"players": FIGHTERS})
    ana, seats = phone(web_table.link("A")), web_table.bus
    seats.do(*({"do": "adjust", "player": seat, "life": 1} for seat in "AB"))
    while (state := seats.state)["duel"] == 1:
        seat = (state["waiting"] or state["prompts"])[0]["seat"]
        own = seats.wait(f"seat/{seat}", lambda view, seq=state["seq"]: view["seq"] >= seq)
        player = own["players"]["AB".index(seat)]
        style, base = (
            next(c for c in player[k] if not c["returns_in"]) for k in ("styles", "bases")
        )
        lock = {"do": "lock", "player": seat, "style": style["name"], "base": base["name"]}
        seats.do(lock if state["waiting"] else state["prompts"][0]["choices"][0]["command"])
    expect(ana.locator(".beat h2")).to_contain_text("wins duel 1")
    expect(ana.locator(".beat")).to_be_in_viewport(ratio=1)
    expect(ana.locator(".beat")).to_contain_text("Priority")


def test_a_long_list_is_whole_and_the_lobby_has_a_way_back(web_table, phone):
    ana = phone(web_table.link("A"))
    for label in ("New match", "Disc Duelers", "Team Racing", "Back"):
        tap(ana, label)
    expect(ana.locator(".prompt h2")).to_have_text("Which mode?")
    expect(ana.locator(".prompt .choice")).to_have_count(7)
    web_table.bus.do(BATTLE | {"first": "A"})
    expect(ana.locator(".prompt .choice")).to_have_count(19)
    ana.locator(".prompt .choice").nth(17).tap()
    web_table.bus.wait("state", lambda state: state["players"][0].get("fighter"))


def test_a_declaration_shows_and_no_button_moves(web_table, phone):
    web_table.bus.do(START)
    ana, bo = phone(web_table.link("A")), phone(web_table.link("B"))
    place = button(ana.locator(".prompt"), "A2").bounding_box()
    web_table.bus.do({"do": "adjust", "disc": "A1", "life": 0})
    expect(ana.locator(".prompt .choice", has_text="A1")).to_have_count(0)
    assert button(ana.locator(".prompt"), "A2").bounding_box() == place
    tap(ana.locator(".prompt"), "A2")
    tap(ana, "Attack")
    expect(ana.locator("[aria-pressed]")).to_contain_text("Attack")
    expect(bo.locator(".waiting")).to_be_visible()
    assert bo.locator(".prompt").count() == 0


def test_seat_b_plays_a_bot_under_its_name_without_keeping_the_seat_first(web_table, phone):
    web_table.bus.do(CLUB)
    bo = phone(web_table.link("B"))
    expect(bo.locator("header")).to_contain_text("Bo")
    web_table.bus.do("abandon")
    for label in ("New match", "Duelist's Club"):
        tap(bo, label)
    expect(bo.locator(".seated")).to_contain_text("Bo")
    expect(button(bo, re.compile("^Start"))).to_contain_text("No phone has seat A")
    tap(bo, "Play a bot")
    expect(bo.locator(".player h2")).to_have_text(["Boyou", "Bot Abot"])


def test_a_name_that_is_being_typed_as_the_match_starts_is_kept(web_table, phone):
    bo = phone(web_table.link("B"))
    bo.get_by_label("Your name").press_sequentially("Bo")
    web_table.bus.do(CLUB | {"players": [{"name": "Bob"}, {"name": "Player B"}]})
    expect(bo.locator("header")).to_contain_text("Duelist's Club")
    bo.keyboard.type("b\n")
    expect(bo.get_by_role("status")).to_contain_text("Another seat is called Bob")
    bo.get_by_label("Your name").fill("Bob K")
    tap(bo, "Save")
    expect(bo.locator(".player bdi")).to_have_text(["Bob K", "Bob"])
    expect(bo.get_by_label("Your name")).to_be_hidden()


def test_the_way_back_to_a_seat_and_duels_board_are_in_sight(web_table, phone):
    web_table.bus.do(CLUB | {"game": "duel"})
    ana = phone(web_table.link("A"))
    expect(ana.locator(".prompt")).to_be_visible()
    cells = [cell.bounding_box() for cell in ana.locator(".cell").all()]
    assert max(c["x"] + c["width"] for c in cells) - min(c["x"] for c in cells) > 320
    ana.goto(web_table.url)
    expect(ana.get_by_role("link", name="Back to my seat")).to_be_in_viewport()
    web_table.bus.do({"do": "concede", "player": "B"})
    expect(ana.locator(".outcome")).to_contain_text("Ana wins")
    expect(ana.locator(".hexes")).to_be_visible()
    assert fits_the_screen(ana)


def test_the_draft_shows_no_disc_without_life(web_table, phone):
    web_table.bus.do(CLUB | {"game": "disc-duelers"})
    ana = phone(web_table.link("A"))
    expect(ana.locator(".prompt")).to_be_visible()
    assert ana.locator(".disc, .scores .row").count() == 0


def test_send_corrects_a_table_that_has_no_screen(lab):
    def send(*words):
        return dueltable("send", *words, "--data", lab.data)

    table = lab.service("run", "--headless", "--broker", (broker := lab.mosquitto().url))
    assert (
        send("start", f"players={json.dumps(START['players'])}", "--broker", broker).returncode == 0
    )
    done = send("adjust", "disc=B1", "life=2", "--broker", broker)
    assert json.loads(done.stdout)["ok"]
    assert life(lab.watch(broker).state, "B1") == 2
    refused = send("redo", "--broker", broker)
    assert (refused.returncode, refused.stderr) == (1, "There is nothing to redo.\n")
    assert "should look like disc=A1" in send("adjust", "B1").stderr
    table.terminate()
    table.wait()
    assert "Nothing was sent" in send("undo", "--broker", broker).stderr
