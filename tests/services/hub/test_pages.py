"""An evening in real Chromium."""

import io

import pygame
from playwright.sync_api import expect

from services.hub.browsing import LAPTOP, SLY, click, looks_right


def test_an_organiser_runs_a_bracket_and_the_crowd_follows_it(hall, visit):
    one, two = hall.tables.values()
    desk = visit("/organiser", **LAPTOP)
    for password in ("guess", hall.organiser.password):
        desk.get_by_label("Password").fill(password)
        click(desk, "Log in")
        if password == "guess":
            expect(desk.locator("#login .problem")).to_have_text("That is not the password.")

    sheet = {
        "name": "club.csv",
        "mimeType": "text/csv",
        "buffer": b"Paid;Name\ny;Ana\ny;Reis, Bo\n",
    }
    desk.get_by_label("spreadsheet").set_input_files(sheet)
    expect(desk.locator("#enter textarea")).to_have_value("Ana\nReis, Bo")
    click(desk, "Enter these players")
    expect(desk.locator("#players h2")).to_have_text("2 entered")
    desk.locator("#enter textarea").fill(f"{SLY}\nDev")
    click(desk, "Enter these players")
    expect(desk.locator("#players h2")).to_have_text("4 entered")
    looks_right(desk, "players")

    desk.get_by_role("link", name="Tournament").click()
    desk.locator("#begin [name=game]").select_option("duel")
    desk.locator("#begin [name=format]").select_option("single")
    desk.get_by_label("strongest first").check()
    click(desk, "Begin")

    phone = visit("/")
    phone.get_by_label("Find your match").select_option(label="Reis, Bo")
    expect(phone.locator("#mine")).to_have_text(f"Go to table 2: Reis, Bo v {SLY}")
    looks_right(phone, "phone")
    assert not any('"notices"' in message or '"log"' in message for message in phone.heard)

    assert (one.press_ok(), two.press_ok()) == (["Ana", "Dev"], ["Reis, Bo", SLY])
    overlay = visit("/overlay?table=1", **LAPTOP)
    life = overlay.locator(".seat .figure b")
    expect(life).to_have_text(["5", "5"])
    picture = pygame.image.load(io.BytesIO(overlay.screenshot(omit_background=True)))
    assert picture.get_at((5, 5)).a == 0 < picture.get_bounding_rect().width

    desk.locator('[data-table="1"]').get_by_role("button", name="Manage").click()
    for value in ("2", "3"):
        desk.get_by_label("New value").fill(value)
        click(desk, "Correct")
        expect(desk.locator("dialog li").last).to_contain_text(f"{value} (was")
    click(desk, "Undo")
    expect(life).to_have_text(["2", "5"])
    looks_right(overlay, "overlay")
    one.bus.do({"do": "adjust", "player": "A", "score": 1})
    expect(overlay.locator(".seat .figure small")).to_have_text(["pt", "life", "pts", "life"])
    looks_right(desk, "table")
    click(desk, "Close")
    overlay.close()
    one.win("Ana")

    two.daemon.kill()
    expect(desk.locator("#notices .alarm")).to_contain_text("Table 2 is offline")
    looks_right(desk, "offline")
    desk.locator("#notices button").click()
    click(desk, "Result, no-show or move")
    looks_right(desk, "result")
    click(desk, "Reis, Bo won")
    two.start_daemon()
    expect(desk.locator("#notices .alarm")).to_have_count(0)
    two.win(SLY)
    expect(desk.locator("#flags")).to_contain_text(f"Table 2 reports a win for {SLY}")
    looks_right(desk, "flag")
    click(desk, "Keep the hub's")
    desk.get_by_role("link", name="Log").click()
    for line in ("Sent table 1: undo.", "Entered a win for Reis, Bo", "Dismissed: Table 2"):
        expect(desk.locator("#log")).to_contain_text(line)

    phone.get_by_role("link", name="Bracket").click()
    expect(phone.locator(".tie.live p")).to_have_text(["Ana", "Reis, Bo"])
    looks_right(phone, "bracket")
    phone.locator("a.tie").first.click()
    expect(phone.locator("h1")).to_have_text("Ana wins")
    expect(phone.get_by_role("img", name="Life through the match").locator("path")).to_have_count(2)
    expect(phone.locator(".timeline")).to_contain_text("Undone: Corrected")
    looks_right(phone, "match")

    hall.organiser.hub.kill()
    expect(desk.locator("#stale")).to_contain_text("No connection to the hub")
    hall.organiser.start_hub()
    expect(desk.locator("#stale")).to_be_empty()
    expect(desk.locator("#desk")).to_be_visible()
