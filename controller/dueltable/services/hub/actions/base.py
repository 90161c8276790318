"""What actions have in common."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal, quote
from dueltable.games.protocol import ModeInfo
from dueltable.games.registry import DEFAULT_GAME, find_game
from dueltable.games.setup import SEATS
from dueltable.messages.wire import Json
from dueltable.services.hub.event_state import EventState, Rules
from dueltable.table.config import TableConfig
from dueltable.table.match.start import mode_of
from dueltable.table.state import TableState
from dueltable.table.step import Command, step
from dueltable.table_file.model import TableFile

Key = TypeVar("Key")
Record = TypeVar("Record")


class Action(BaseModel):
    model_config = ConfigDict(strict=True)

    def apply(self, event: EventState) -> str:
        raise NotImplementedError

    def check_tables(self, unavailable: Mapping[str, str]) -> None:
        """Refuses if it needs one of those tables. Each is given with the reason."""


class ChoosesRules(Action):
    game: str = DEFAULT_GAME
    mode: str | None = None
    options: Json = {}
    minutes: Annotated[float, Field(gt=0, le=1440)] | None = None

    def mode_info(self) -> ModeInfo:
        game = find_game(self.game)
        return mode_of(game, self.mode or game.modes[0].id)

    def rules(self) -> Rules:
        """Tried here first, or every table would refuse them in turn. Card files are a table's."""
        mode = self.mode_info()
        start = {
            "do": "start",
            "game": self.game,
            "mode": mode.id,
            "options": {key: value for key, value in self.options.items() if key != "cards"},
            "players": [{"name": seat} for seat in SEATS[: min(mode.player_counts)]],
        }
        config, empty = TableConfig.of(TableFile()), TableState(epoch="trial", salt="")
        if refusal := step(config, empty, Command(start), 0).refusal:
            raise refusal
        return Rules(self.game, mode.id, self.options, self.minutes)


def refuse(message: str) -> Refusal:
    return Refusal("refused", message)


def find(records: Mapping[Key, Record], key: Key, what: str) -> Record:
    if key not in records:
        raise refuse(f"There is no {what} {quote(key)}.")
    return records[key]


def in_words(counts: list[int]) -> str:
    *most, last = map(str, counts)
    return f"{', '.join(most)} or {last}" if most else last
