"""An organiser with a 360 px phone and an unsteady thumb, a player, and a projector."""

from playwright.sync_api import expect

from services.hub.browsing import NARROW, PROJECTOR, double_tap, looks_right

COUNT_BEEPS = """() => {
  window.beeps = 0;
  Object.assign(OscillatorNode.prototype, { start: () => beeps++, stop: () => {} });
}"""
MEASURE_BRACKET = """frame => {
  const sides = [...frame.querySelectorAll(".side")];
  return {
    fits: sides.every(
      (side) => side.offsetWidth <= frame.clientWidth && side.offsetHeight <= frame.clientHeight),
    pages: Math.round(frame.scrollHeight / frame.clientHeight),
    smallest: Math.min(...sides.map((side) => parseFloat(getComputedStyle(side).fontSize))),
  };
}"""


def test_slips_are_mended_on_the_page_and_a_second_tap_does_nothing(live_event, visit):
    organiser = live_event.organiser
    organiser.do("add-players", names=["Ana", "Bo", "Cleo", "Dev", "Edie", "Femi", "Gus"])
    organiser.do("begin", format="swiss", game="duel", seeded=True, rounds=1, title="Heats")
    page, player = visit("/organiser", **NARROW), visit("/#results", **NARROW)
    page.evaluate(COUNT_BEEPS)
    page.get_by_label("Password").fill(organiser.password)
    dialog, latest, mine = page.locator("dialog"), page.locator("#latest"), player.locator("#mine")

    def tap(within, label):
        double_tap(page, within.get_by_role("button", name=label).first)

    def row(text):
        return page.locator("li:visible", has_text=text).first

    def enter(first, places):
        event = organiser.get("/api/event")
        match = next(
            m for m in event["bracket"] + event["schedule"] if m["players"][0]["name"] == first
        )
        organiser.do("enter", fixture=match["id"], places=places)

    tap(page, "Log in")
    player.get_by_label("Find your match").select_option(label="Cleo")
    expect(mine).to_have_text("You are next for a table: Cleo v Femi")
    tap(row("Cleo"), "Drop out")
    tap(dialog, "Drop out")
    expect(mine).to_contain_text("You have dropped out.")
    expect(player.locator("#results li")).to_have_text(["–Cleo v Femi Round 1Femi wins (drop-out)"])
    looks_right(page, "360-dropped")
    looks_right(player, "360-own-results")
    tap(latest, "Undo")
    expect(latest).to_have_text("Undone: Cleo dropped out.Redo")
    expect(mine).to_contain_text("You are next")

    page.get_by_role("link", name="Matches").tap()
    tap(row("Cleo v Femi"), "Change")
    dialog.get_by_label("Femi’s score").fill("3")
    looks_right(page, "360-result")
    tap(dialog, "Femi won")
    expect(player.locator("#results li")).to_contain_text("Femi wins (entered) 0–3")
    looks_right(page, "360-matches")
    enter("Ana", [2, 1])
    enter("Bo", [1, 2])

    page.get_by_role("link", name="Tournament").tap()
    page.locator("#begin [name=game]").select_option("duel")
    page.locator("#begin [name=format]").select_option("single")
    page.get_by_label("Top cut").fill("4")
    looks_right(page, "360-top-cut")
    tap(page, "Begin")
    expect(latest).to_contain_text("Began Top 4")
    player.get_by_label("Tournament").select_option(label="Heats")
    expect(mine).to_contain_text("You have no more matches. You finished 7th.")
    looks_right(player, "360-earlier")
    heats = organiser.get("/api/event")["tournaments"][0]["id"]
    assert len(organiser.get(f"/api/standings.json?tournament={heats}")) == 7

    enter("Femi", [1, 2])
    enter("Bo", [2, 1])
    page.get_by_role("link", name="Matches").tap()
    tap(row("Femi v Dev"), "Change")
    enter("Femi", [2, 1])
    tap(dialog, "Femi won")
    expect(dialog.locator(".problem")).to_have_text(
        "That match is now Gus v Dev. Nothing was changed."
    )
    tap(dialog, "Close")

    enter("Gus", [1, 2])
    beeps = page.evaluate("beeps")
    enter("Femi", [1, 2])
    expect(page).to_have_title("(1) ⚠ Organiser")
    assert page.evaluate("beeps") == beeps + 1
    looks_right(page, "360-flag")
    token = page.evaluate("localStorage.token")
    tap(page, "Log out")
    expect(page.locator("#login")).to_be_visible()
    assert organiser.post("/api/action", {"do": "stop"}, Authorization=f"Bearer {token}")[0] == 401


def test_brackets_of_64_fit_a_projector(live_event, visit):
    organiser, page = live_event.organiser, visit("/#bracket", **PROJECTOR)
    organiser.do("drop-all")
    organiser.do("add-players", names=[f"Player No. {n}" for n in range(1, 65)])
    for format, matches, pages in (("single", 63, 1), ("double", 126, 2)):
        organiser.do("begin", format=format, game="duel", seeded=True)
        expect(page.locator(".tie")).to_have_count(matches)
        page.get_by_label("Find your match").select_option(label="Player No. 5")
        expect(page.locator("#mine")).to_contain_text("in line for a table")
        looks_right(page, f"projector-{format}")
        shown = page.locator("#bracket .window").evaluate(MEASURE_BRACKET)
        assert (shown["fits"], shown["pages"]) == (True, pages) and shown["smallest"] >= 18
        organiser.do("stop")
