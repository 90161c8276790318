"""The review of a list of players, in real Chromium."""

from playwright.sync_api import expect

from services.hub.browsing import LAPTOP, SLY, click, looks_right


def test_a_doubtful_list_is_reviewed_before_anyone_is_entered(live_event, visit):
    organiser_page = visit("/organiser", **LAPTOP)
    organiser_page.get_by_label("Password").fill(live_event.organiser.password)
    click(organiser_page, "Log in")
    box, review = (
        organiser_page.locator("#enter textarea"),
        organiser_page.locator("#enter .review"),
    )
    entered = organiser_page.locator("#players h2")

    sheet = f"Name,Your name,Paid\nAl,Ana,5\n{SLY},Bo,5\n,Total,10\n".encode()
    file = {"name": "form.csv", "mimeType": "text/csv", "buffer": sheet}
    organiser_page.get_by_label("spreadsheet").set_input_files(file)
    expect(review.get_by_role("button")).to_contain_text([SLY, "Ana, Bo"])
    looks_right(organiser_page, "columns")
    click(organiser_page, "Your name")
    expect(box).to_have_value("Ana\nBo")
    expect(review).to_contain_text('"Total" is left out')
    click(organiser_page, "Enter these players")
    expect(entered).to_have_text("2 entered")
    expect(review).to_be_hidden()

    box.fill("Players:\n1. Cy\n2. Dev (late)\n3.\n\nWaitlist:\n1. Edie")
    organiser_page.get_by_role("button", name="Enter these players").dblclick(delay=100)
    expect(review).to_contain_text('"Edie" is left out')
    expect(box).to_have_value("Cy\nDev (late)")
    expect(entered).to_have_text("2 entered")
    looks_right(organiser_page, "review")
    box.fill("Cy\nDev\nEdie")
    click(organiser_page, "Enter these players")
    expect(organiser_page.locator("#players li .name")).to_have_text(
        ["Ana", "Bo", "Cy", "Dev", "Edie"]
    )
