"""What the set-up does to the table file."""

from dueltable.table_file.loader import parse_table
from dueltable.tools.calibrate.saving import write_changes


def mode_after_saving(path, source):
    path.write_text("[camera]\n")
    path.chmod(0o644)
    old, new = (parse_table(f"[camera]\n{line}", "t") for line in ("", f"source = {source}"))
    write_changes(path, old, new, with_backup=False)
    assert source in path.read_text()
    return path.stat().st_mode & 0o777


def test_only_a_file_that_gains_a_password_is_closed_to_others(tmp_path):
    assert mode_after_saving(tmp_path / "t.toml", "2") == 0o644
    assert mode_after_saving(tmp_path / "t.toml", '"rtsp://ana:secret@127.0.0.1/live"') == 0o640
