"""The league's page, in a real browser."""

from playwright.sync_api import expect

from services.phones.browser import fits_the_screen, tap
from stats.club import beats

MARKUP = "=<img src=x onerror=alert(1)>" + "W" * 60


def test_the_page_shows_each_league_with_names_as_text_and_gives_csv(web_table, phone):
    web_table.bus.do(*beats("Uma", "Vic", "duelists-club"), *beats(MARKUP, "Wyn"))
    page = phone(web_table.url)
    page.get_by_role("link", name="League and records").tap()
    expect(page.get_by_role("cell", name=MARKUP)).to_be_visible()
    expect(page.locator("#chart polyline").first).to_be_attached()
    assert page.locator("img").count() == 0 and fits_the_screen(page)
    tap(page, "Duelist's Club")
    expect(page.get_by_role("cell", name="Uma")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").tap()
    assert f",'{MARKUP},1,1," in download.value.path().read_text(encoding="utf-8-sig")
