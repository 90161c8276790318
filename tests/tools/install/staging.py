"""Installs into a scratch folder. No test may install on the machine itself."""

import os
import sys
from pathlib import Path

from dueltable.tools.install import install as installing
from dueltable.tools.install.accounts import stored_account
from dueltable.tools.install.contents import Choices
from live import listens, wait_until
from system import needs_program

TABLE = """
[table]
id = "club"
[[panel]]
id = "shared"
buttons = { ok = 17 }
"""


class Stage:
    def __init__(self, folder):
        self.root = folder / "root"
        self.table_file = folder / "mine.toml"
        self.said = []

    def __truediv__(self, place):
        return self.root / place

    def site(self, **options):
        self.said.clear()
        return installing.Site(self.root, self.said.append, **options)

    def install(self, table=TABLE, site=None, python=sys.executable, program=(), **choices):
        self.table_file.write_text(table, encoding="utf-8")
        choices = Choices(Path(python), **choices)
        installing.install(site or self.site(), self.table_file, choices, program)

    def put(self, place, text=""):
        (self / place).parent.mkdir(parents=True, exist_ok=True)
        (self / place).write_text(text)
        return self / place

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def url(self, account):
        return stored_account(self.root, account).with_account()

    def start_mosquitto(self, lab):
        """With the staged settings, changed only to point into the stage."""
        settings = (self / "etc/mosquitto/conf.d/dueltable.conf").read_text()
        settings = settings.replace(" /etc/", f" {self.root}/etc/")
        file = lab.folder / "mosquitto.conf"
        file.write_text(settings + "user root\n" * (os.geteuid() == 0))
        process = lab.spawn(needs_program("mosquitto", "mosquitto"), "-c", file)
        wait_until(lambda: listens(stored_account(self.root, "daemon").port), "Mosquitto")
        return process
