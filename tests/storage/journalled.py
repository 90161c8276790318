"""A table on a real journal, with no bus."""

import asyncio
import contextlib
import sqlite3
import uuid

from dueltable.bus.client import Message
from dueltable.messages.wire import encode
from dueltable.services.daemon import inbox
from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.table.config import TableConfig
from dueltable.table.step import Opened
from dueltable.table_file.model import TableFile


@contextlib.contextmanager
def opened(files, card_library=None):
    """On leaving, any backup has been made."""
    journalled = JournalledTable(
        TableConfig.of(TableFile(), card_library=card_library), files, lambda: 0
    )
    with contextlib.closing(journalled):
        asyncio.run(journalled.take([inbox.Arrival("opened", Opened())]))
        yield journalled


def as_arrival(command):
    return inbox.read(Message("command", encode({"id": uuid.uuid4().hex} | command), False))


def do(journalled, *commands):
    """In one transaction."""
    replies = asyncio.run(journalled.take(list(map(as_arrival, commands)))).replies
    assert all(reply["ok"] for reply in replies), replies


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()
