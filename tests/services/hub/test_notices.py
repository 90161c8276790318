"""What a hub that is never run would show, on a clock that the test moves."""

import asyncio
import contextlib
import json

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.messages.wire import encode
from dueltable.services.hub import bookings
from dueltable.services.hub.notices import STUCK_SECONDS, UNANSWERED_SECONDS, notices
from dueltable.services.hub.pages.feed import Feed
from dueltable.services.hub.pages.login import Login
from dueltable.services.hub.pages.routes import Site
from dueltable.services.hub.service import Hub
from dueltable.services.hub.store import Store
from dueltable.services.hub.tables import Table
from dueltable.services.web.address import WebAddress
from services.hub.offline_event import OfflineEvent

ASKING = {"seq": 2, "match": "m", "prompts": [{"kind": "ruling", "text": "Who was hit?"}]}


@pytest.fixture
def hub(tmp_path):
    """Never run, so it connects to nothing."""
    with contextlib.closing(Store(tmp_path)) as store:
        hub = Hub(store, BrokerAddress())
        hub.event = OfflineEvent(2, "swiss", tables=1).event
        hub.table_bus.tables["0"] = Table("0")
        yield hub


def told(hub, now, *, instance="a"):
    if instance:
        beat = {"online": True, "instance": instance}
        hub.table_bus.tables["0"].take_health("daemon", beat, now, retained=False)
    return [(notice["loud"], notice["text"]) for notice in notices(hub, now, now)]


def test_the_crowds_code_is_shown_only_if_phones_could_use_it(hub, tmp_path):
    site = Site(hub, Login(tmp_path))
    assert asyncio.run(site._qr_code(None)).status == 204
    site.address = WebAddress("hub.example", 8090)
    assert b"<svg" in asyncio.run(site._qr_code(None)).body


def test_an_open_feed_is_the_crowds_once_its_login_has_lapsed(hub, tmp_path):
    now = [0.0]
    login = Login(tmp_path, lambda: now[0])
    feed = Feed(hub, login.accepts)
    opening = {"token": login.attempt(login.password, "laptop")}
    update = next(updates := feed._updates_for(opening))
    assert json.loads(update)["hello"]["organiser"] and "notices" in json.loads(update)

    now[0] += 24 * 3600
    hub.problem = "The disk is full."
    feed.refresh()
    update = next(updates)
    assert not json.loads(update)["hello"]["organiser"] and b"disk is full" not in update
    assert next(updates) == b""


def test_a_table_stuck_on_a_question_is_loud(hub):
    hub.table_bus.tables["0"].take_state(encode(ASKING), 10)
    assert told(hub, 9 + STUCK_SECONDS) == []
    assert told(hub, 11 + STUCK_SECONDS) == [(True, "Table 0 is stuck on a question: Who was hit?")]


def test_a_silent_table_is_loud_and_its_match_is_named(hub):
    assert told(hub, 0) == []
    ((loud, text),) = told(hub, 7, instance=None)
    assert loud and text.startswith("Table 0 is offline. It has Ana v Bo")


def test_an_offer_that_nobody_takes_suggests_a_no_show(hub):
    ((loud, text),) = told(hub, UNANSWERED_SECONDS + 1)
    assert not loud and "no-show" in text


def test_a_restarted_table_is_no_twin_but_two_that_take_turns_are(hub):
    assert told(hub, 0) == told(hub, 2, instance="b") == told(hub, 4, instance="b") == []
    assert 'Two tables have the id "0"' in told(hub, 5)[0][1]


def test_a_shelved_match_is_not_said_to_be_lost(hub):
    ((_, booking),) = bookings.under_way(hub.event)
    bookings.began(hub.event, booking, "m", 0)
    shelved = {"seq": 3, "match": None, "prompts": [], "shelved": [{"match": "m"}]}
    hub.table_bus.tables["0"].take_state(encode(shelved), 0)
    ((loud, text),) = told(hub, 600)
    assert loud and text.startswith("Table 0 has shelved Ana v Bo")
