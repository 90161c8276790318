"""`dueltable send`, for a table that has no screen."""

import json
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

import typer

from dueltable.cli.options import BrokerOption, DataOption, keys_and_values
from dueltable.cli.services import daemons_broker
from dueltable.errors import DuelTableError, UsageError
from dueltable.phrases import series

_USUAL_TABLE = "main"


def send(
    verb: Annotated[str, typer.Argument(help="The command, such as undo or abandon.")],
    pairs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="Each value is JSON, or else text."),
    ] = None,
    broker: BrokerOption = None,
    data: DataOption = None,
    table_id: Annotated[
        str | None, typer.Option(help="Which table, if the data folder has several.")
    ] = None,
) -> None:
    """Send one command to the running table, as its operator, and print the result."""
    from dueltable.bus.send import send_once
    from dueltable.messages.results import Refused
    from dueltable.services.runner.loop import run_loop
    from dueltable.storage.data_folder import TableFiles, data_folder
    from dueltable.table_file.loader import checked_table_id

    command = keys_and_values(pairs, "Each key should look like disc=A1") | {"do": verb}
    folder = data_folder(data)
    table = _only_table(folder) if table_id is None else checked_table_id(table_id)
    address = daemons_broker(broker, TableFiles(folder, table, None))
    result = run_loop(send_once(address, table, command))
    print(json.dumps(result.dump()))
    if isinstance(result, Refused):
        raise DuelTableError(result.error.message)


def _only_table(folder: Path) -> str:
    from dueltable.storage.data_folder import JOURNAL_SUFFIX

    tables = sorted(unquote(path.stem) for path in folder.glob(f"*{JOURNAL_SUFFIX}"))
    if len(tables) > 1:
        raise UsageError(f"{folder} has the tables {series(tables)}. Name one with --table-id.")
    return tables[0] if tables else _USUAL_TABLE
