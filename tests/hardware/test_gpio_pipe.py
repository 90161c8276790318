import os
import tempfile
from pathlib import Path

from dueltable.hardware import gpio


def test_lgpios_pipe_is_private_and_is_not_left_for_the_next_user(tmp_path, monkeypatch):
    def import_lgpio():
        os.chdir(os.environ.get("LG_WD", "."))
        os.mkfifo(".lgd-nfy0")
        return Path.cwd().stat().st_mode & 0o777

    tmp_path.chmod(0o1777)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(gpio, "_open_pins", import_lgpio)
    assert gpio._pin_factory() == 0o700
    assert list(tmp_path.iterdir()) == []
