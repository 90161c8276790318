"""Broker accounts. Each one's file is the only record of its password."""

import base64
import hashlib
import secrets
from pathlib import Path

from dueltable.bus.address import LOOPBACK, BrokerAddress
from dueltable.errors import DuelTableError, UsageError
from dueltable.services.runner.display_process import BROKER_VARIABLE
from dueltable.text_files import read_text
from dueltable.tools.install import paths

NAMES = (*paths.SERVICES, "device", "operator", "spectator")

_ROUNDS = 101
"""Mosquitto's own figure. The passwords are random, so stretching them further adds nothing."""


def stored_account(root: Path, name: str) -> BrokerAddress:
    path = paths.under(root, paths.account(name))
    for line in read_text(path).splitlines():
        variable, _, url = line.partition("=")
        if variable == BROKER_VARIABLE:
            try:
                address = BrokerAddress.parse(url.strip("\"' "))
            except UsageError:
                break
            if address.username == name and address.password:
                return address
    raise DuelTableError(
        f'{path}: does not hold the account "{name}". Delete it, and install again for a new one.'
    )


def kept_or_new(root: Path, name: str, port: int) -> BrokerAddress:
    exists = paths.under(root, paths.account(name)).exists()
    password = stored_account(root, name).password if exists else secrets.token_hex(16)
    return BrokerAddress(LOOPBACK, port, name, password)


def environment_file(account: BrokerAddress) -> str:
    """For systemd and for sh: the URL's quoting leaves nothing that either would expand."""
    return f"{BROKER_VARIABLE}={account.with_account()}\n"


def password_line(account: BrokerAddress) -> str:
    """Mosquitto 2's PBKDF2 format. `mosquitto_passwd` would salt it anew at every install."""
    password = (account.password or "").encode()
    salt = hashlib.sha256(f"{account.username}:".encode() + password).digest()[:12]
    key = hashlib.pbkdf2_hmac("sha512", password, salt, _ROUNDS)
    salt_text, key_text = (base64.b64encode(part).decode() for part in (salt, key))
    return f"{account.username}:$7${_ROUNDS}${salt_text}${key_text}\n"
