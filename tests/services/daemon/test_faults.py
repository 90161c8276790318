"""A fault in a game's rules changes nothing and gives nothing away."""

import asyncio
import contextlib

from dueltable.services.daemon.inbox import Arrival
from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.storage.data_folder import TableFiles
from dueltable.table.config import TableConfig
from dueltable.table.step import Command, Tick
from dueltable.table_file.model import TableFile
from table import toy


def test_its_words_go_to_the_daemons_log_and_not_onto_the_bus(monkeypatch, tmp_path, caplog):
    game, now = toy.install(monkeypatch), 0

    def take(topic, given):
        return asyncio.run(journalled.take([Arrival(topic, given, "{}", str(given))]))

    journalled = JournalledTable(
        TableConfig.of(TableFile()), TableFiles(tmp_path, "main"), lambda: now
    )
    with contextlib.closing(journalled):
        players = [{"name": "Ana"}, {"name": "Bo", "bot": True}]
        begun = take("command", Command({"do": "start", "game": "toy", "players": players})).state
        monkeypatch.setattr(game, "prompts", lambda match: {}["Hidden Dagger"])
        now = 10
        (reply,) = take("command", Command({"do": "show", "player": "A", "fingers": 1})).replies
        (event,) = take("tick", Tick()).events
    assert journalled.state is begun
    assert "KeyError" in reply["error"]["message"] == event["text"]
    assert "Dagger" not in event["text"] and "Dagger" in caplog.text
