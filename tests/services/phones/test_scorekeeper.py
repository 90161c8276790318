"""Keeping score from phones, in Chromium."""

from playwright.sync_api import expect

from services.phones.browser import chromium, fits_the_screen, open_phone, tap


def test_either_phone_enters_damage_for_either_player(web_table):
    players = [{"name": "Ana"}, {"name": "Bo"}]
    web_table.bus.do({"do": "start", "game": "duel", "mode": "scorekeeper", "players": players})
    with chromium() as browser:
        ana, bo = (open_phone(browser, web_table.link(seat)) for seat in "AB")
        tap(ana, "Bo -3")
        expect(bo.locator(".glance")).to_contain_text("Bo takes 3, and has 2")
        expect(bo.locator("#sketch")).to_have_text("Round 1")
        tap(bo, "Bo -2")
        expect(ana.locator(".prompt")).to_contain_text("ends the duel")
        assert fits_the_screen(ana)
        tap(ana, "End the round")
        expect(bo.locator(".outcome h2")).to_have_text("Ana wins")
        assert ana.faults == bo.faults == []
