"""Mosquitto's files for a venue: its own broker's, and a bridge for each table."""

import hashlib
import hmac
import os
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote as percent_encoded

from dueltable.bus.address import LOOPBACK, BrokerAddress
from dueltable.errors import DuelTableError, UsageError, quote
from dueltable.table_file.loader import checked_table_id
from dueltable.text_files import read_text
from dueltable.tools.install.accounts import environment_file, password_line
from dueltable.tools.install.contents import filled


def bridge_file(folder: Path, table_id: str) -> Path:
    return folder / "tables" / percent_encoded(table_id, safe="").replace(".", "%2E") / "venue.conf"


def write_venue(folder: Path, broker: BrokerAddress, table_ids: Sequence[str]) -> None:
    """Passwords follow from the folder's key, so writing it again for more tables changes none."""
    for table_id in table_ids:
        if any(letter.isspace() or letter in ':"' for letter in checked_table_id(table_id)):
            raise UsageError(
                f"Mosquitto cannot bridge the id {quote(table_id)}: it has a space, a colon or a "
                "quote. Change it in that table's file."
            )
    if twice := next((each for each in table_ids if table_ids.count(each) > 1), None):
        raise UsageError(f"The id {quote(twice)} is given twice. Each table needs its own.")
    try:
        _write(folder.absolute(), broker, table_ids)
    except OSError as error:
        raise DuelTableError(f"{error.filename}: cannot be written: {error.strerror}.") from None


def _write(folder: Path, broker: BrokerAddress, table_ids: Sequence[str]) -> None:
    key_file = folder / "key"
    if not key_file.exists():
        _save(key_file, secrets.token_hex(), private=True)
    key = read_text(key_file).strip().encode()

    def account(name: str) -> BrokerAddress:
        password = hmac.new(key, name.encode(), hashlib.sha256).hexdigest()[:32]
        return replace(broker, username=name, password=password)

    accounts, rights = [account("hub")], []
    for table_id in table_ids:
        accounts.append(login := account(f"table-{table_id}"))
        names = {"ACCOUNT": str(login.username), "TABLE": f"dueltable/{table_id}"}
        rights.append(filled("mosquitto/venue-table.acl", **names))
        bridge = filled(
            "mosquitto/venue-bridge.conf",
            ADDRESS=f"{broker.host}:{broker.port}",
            PASSWORD=str(login.password),
            CLIENT=f"dueltable-{secrets.token_hex(6)}",
            **names,
        )
        _save(bridge_file(folder, table_id), bridge, private=True)
    listener = f"{broker.port} {LOOPBACK}" if broker.host == LOOPBACK else str(broker.port)
    settings = filled("mosquitto/venue.conf", LISTENER=listener, FOLDER=str(folder))
    _save(folder / "venue.conf", settings)
    _save(folder / "venue.acl", filled("mosquitto/venue.acl", TABLES="".join(rights)))
    # Mosquitto reads this after giving up root. It holds only hashes, of random passwords.
    _save(folder / "venue.passwd", "".join(map(password_line, accounts)))
    _save(folder / "hub.env", environment_file(accounts[0]), private=True)


def _save(path: Path, text: str, *, private: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    mode = 0o600 if private else 0o644
    with open(path, "w", encoding="utf-8", opener=lambda p, flags: os.open(p, flags, mode)) as file:
        file.write(text)
