import os
from urllib.parse import urlsplit

import pytest

from live import Lab
from services.phones.browser import chromium, open_phone
from services.phones.phones import WebTable


@pytest.fixture(scope="package")
def _running_table(tmp_path_factory):
    environment = {name: value for name, value in os.environ.items() if name != "DUELTABLE_BROKER"}
    with Lab(tmp_path_factory.mktemp("venue")) as lab:
        broker = lab.mosquitto().url
        table = lab.service("run", "--headless", "--broker", broker, "--web", "0", env=environment)
        yield WebTable(lab, broker)
        assert "Traceback" not in table.errors()


@pytest.fixture
def web_table(_running_table):
    """One `dueltable run --web` serves all of these tests, each from an empty lobby."""
    _running_table.clear()
    return _running_table


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser, web_table):
    """Opens a link on a new phone, which must meet no error and ask no other server."""
    pages = []
    yield lambda url, **options: pages.append(open_phone(browser, url, **options)) or pages[-1]
    for page in pages:
        page.context.close()
        assert page.faults == []
        assert {urlsplit(url).netloc for url in page.fetched} == {urlsplit(web_table.url).netloc}
