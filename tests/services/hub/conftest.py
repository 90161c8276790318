import pytest

from live import Lab
from services.hub.live_event import Organiser, Players
from services.phones.browser import chromium, open_phone


@pytest.fixture(scope="module")
def live_event(tmp_path_factory):
    """A hub and two tables, shared by a module's tests: `.organiser` and `.tables`."""
    with Lab(tmp_path_factory.mktemp("event")) as lab:
        lab.broker = lab.mosquitto().url
        lab.tables = {name: Players(lab, lab.broker, name) for name in "12"}
        lab.organiser = Organiser(lab, lab.broker)
        for name in lab.tables:
            lab.organiser.sees_table(name, online=True)
        yield lab
        assert "Traceback" not in lab.organiser.hub.errors()


@pytest.fixture
def visit(live_event):
    pages = []

    def visit(path, **options):
        pages.append(open_phone(browser, live_event.organiser.url + path, **options))
        return pages[-1]

    with chromium() as browser:
        yield visit
    assert [fault for page in pages for fault in page.faults] == []
