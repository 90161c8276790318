from playwright.sync_api import expect

from live import START
from services.phones.browser import fits_the_screen


def test_a_phone_shows_the_lessons_and_this_modes_help(web_table, phone):
    web_table.bus.do(START | {"players": [{"name": f"Player {s}", "discs": 2} for s in "AB"]})
    ana = phone(web_table.link("A"))
    expect(ana.locator("#lessons")).to_contain_text("Moves avoid discs")
    ana.get_by_text("How to play").tap()
    expect(ana.locator("#help").get_by_text("The last player with a disc wins")).to_be_visible()
    expect(ana.locator("#help")).not_to_contain_text("gates")
    assert fits_the_screen(ana)
    web_table.bus.do({"do": "lessons", "on": False})
    expect(ana.locator("#lessons")).to_be_empty()
