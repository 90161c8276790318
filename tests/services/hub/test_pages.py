"""An event in real Chromium."""

import io

import pygame
from playwright.sync_api import expect

from services.hub.browsing import LAPTOP, SLY, click, looks_right


def test_an_organiser_runs_a_bracket_and_the_crowd_follows_it(live_event, visit):
    one, two = live_event.tables.values()
    organiser_page = visit("/organiser", **LAPTOP)
    for password in ("guess", live_event.organiser.password):
        organiser_page.get_by_label("Password").fill(password)
        click(organiser_page, "Log in")
        if password == "guess":
            expect(organiser_page.locator("#login .problem")).to_have_text(
                "That is not the password."
            )

    sheet = {
        "name": "club.csv",
        "mimeType": "text/csv",
        "buffer": b"Paid;Name\ny;Ana\ny;Reis, Bo\n",
    }
    organiser_page.get_by_label("spreadsheet").set_input_files(sheet)
    expect(organiser_page.locator("#enter textarea")).to_have_value("Ana\nReis, Bo")
    click(organiser_page, "Enter these players")
    expect(organiser_page.locator("#players h2")).to_have_text("2 entered")
    organiser_page.locator("#enter textarea").fill(f"{SLY}\nDev")
    click(organiser_page, "Enter these players")
    expect(organiser_page.locator("#players h2")).to_have_text("4 entered")
    looks_right(organiser_page, "players")

    organiser_page.get_by_role("link", name="Tournament").click()
    organiser_page.locator("#begin [name=game]").select_option("duel")
    organiser_page.locator("#begin [name=format]").select_option("single")
    organiser_page.get_by_label("strongest first").check()
    click(organiser_page, "Begin")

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

    organiser_page.locator('[data-table="1"]').get_by_role("button", name="Manage").click()
    for value in ("2", "3"):
        organiser_page.get_by_label("New value").fill(value)
        click(organiser_page, "Correct")
        expect(organiser_page.locator("dialog li").last).to_contain_text(f"{value} (was")
    click(organiser_page.locator("dialog"), "Undo")
    expect(life).to_have_text(["2", "5"])
    looks_right(overlay, "overlay")
    one.bus.do({"do": "adjust", "player": "A", "score": 1})
    expect(overlay.locator(".seat .figure small")).to_have_text(["pt", "life", "pts", "life"])
    looks_right(organiser_page, "table")
    click(organiser_page, "Close")
    overlay.close()
    one.win("Ana")

    two.daemon.kill()
    expect(organiser_page.locator("#notices .alarm")).to_contain_text("Table 2 is offline")
    looks_right(organiser_page, "offline")
    organiser_page.locator("#notices button").click()
    click(organiser_page, "Result, no-show or move")
    looks_right(organiser_page, "result")
    click(organiser_page, "Reis, Bo won")
    expect(organiser_page.locator("dialog")).to_be_hidden()
    # A restarted hub would give an unbooked final to whichever table it heard first.
    expect(organiser_page.locator('[data-table="1"]')).to_contain_text("Press OK to start")
    # The table finishes the match before the hub can tell it to stop.
    live_event.organiser.hub.kill()
    expect(organiser_page.locator("#stale")).to_contain_text("No connection to the hub")
    two.bus.messages.clear()
    two.start_daemon()
    two.bus.wait("state")
    two.win(SLY)
    live_event.organiser.start_hub()
    expect(organiser_page.locator("#stale")).to_be_empty()
    expect(organiser_page.locator("#flags")).to_contain_text(f"Table 2 reports a win for {SLY}")
    expect(organiser_page.locator("#notices .alarm")).to_have_count(0)
    expect(organiser_page).to_have_title("(1) ⚠ Organiser")
    expect(organiser_page.locator('[data-table="2"] .seat.acting')).to_contain_text("Reis, Bo")
    looks_right(organiser_page, "flag")
    click(organiser_page, "Keep the hub's")
    organiser_page.get_by_role("link", name="Log").click()
    for line in ("Sent table 1: undo.", "Entered a win for Reis, Bo", "Dismissed: Table 2"):
        expect(organiser_page.locator("#log")).to_contain_text(line)

    phone.get_by_role("link", name="Bracket").click()
    expect(phone.locator(".tie.live p")).to_have_text(["Ana", "Reis, Bo"])
    looks_right(phone, "bracket")
    phone.locator("a.tie").first.click()
    expect(phone.locator("h1")).to_have_text("Ana wins")
    expect(phone.get_by_role("img", name="Life through the match").locator("path")).to_have_count(2)
    expect(phone.locator(".timeline")).to_contain_text("Undone: Corrected")
    looks_right(phone, "match")
