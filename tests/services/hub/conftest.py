import pytest

from live import Lab
from services.hub.hall import Organiser, Players
from services.phones.browser import chromium, open_phone


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """A hub and two tables, shared by a module's tests: `hall.organiser`, `hall.tables`."""
    with Lab(tmp_path_factory.mktemp("hall")) as lab:
        lab.broker = lab.mosquitto().url
        lab.tables = {name: Players(lab, lab.broker, name) for name in "12"}
        lab.organiser = Organiser(lab, lab.broker)
        for name in lab.tables:
            lab.organiser.sees_table(name, online=True)
        yield lab
        assert "Traceback" not in lab.organiser.hub.errors()


@pytest.fixture
def visit(hall):
    pages = []

    def visit(path, **options):
        pages.append(open_phone(browser, hall.organiser.url + path, **options))
        return pages[-1]

    with chromium() as browser:
        yield visit
    assert [fault for page in pages for fault in page.faults] == []
