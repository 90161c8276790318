"""What would keep an installed table from starting, found before anything is changed."""

import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from dueltable.tools.install import paths

_HIDDEN_FROM_SERVICES = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
_ONCE_ONLY = ("password_file", "acl_file", "per_listener_settings", "allow_anonymous", "port")
_MOSQUITTO_PROGRAMS = ("/usr/sbin/mosquitto", "/usr/local/sbin/mosquitto")


def missing_software(root: Path) -> Iterator[str]:
    if not paths.under(root, "/run/systemd/system").is_dir():
        yield "systemd is not running here. Start the table with `dueltable run` instead."
    if not any(paths.under(root, program).exists() for program in _MOSQUITTO_PROGRAMS):
        yield "Mosquitto is not installed. Run: sudo apt install mosquitto"


def out_of_reach(program_paths: Iterable[Path]) -> Iterator[str]:
    """The services run as users of their own, who see no home folder."""
    for path in program_paths:
        if barrier := _barrier(path) or _barrier(path.resolve()):
            yield (
                f"The services could not read {path}, because {barrier}. From the source folder, "
                "run: sudo python3 -m venv --system-site-packages /opt/dueltable && "
                "sudo /opt/dueltable/bin/pip install -c constraints.txt . "
                "Then install with /opt/dueltable/bin/dueltable."
            )
            return


def _barrier(path: Path) -> str | None:
    for part in (path, *path.parents):
        if str(part) in _HIDDEN_FROM_SERVICES:
            return f"{part} is hidden from them"
        needed = stat.S_IXOTH if part.is_dir() else stat.S_IROTH
        if part.exists() and not part.stat().st_mode & needed:
            return f"{part} is closed to other users"
    return None


def broker_conflicts(root: Path, port: int) -> Iterator[str]:
    """Mosquitto refuses to start on a second password file, or a port that is named twice."""
    folder = paths.under(root, paths.MOSQUITTO)
    main, ours = folder / "mosquitto.conf", paths.under(root, paths.BROKER_SETTINGS)
    included = ["include_dir", str(paths.BROKER_SETTINGS.parent)]
    if main.exists() and included not in _settings(main):
        yield f"{main} would not read the table's settings. Add the line: {' '.join(included)}"
    for path in (main, *sorted(ours.parent.glob("*.conf"))):
        if path == ours or not path.exists():
            continue
        for words in _settings(path):
            agrees = words[1:] == ["false"]
            if words[0] == "persistence" and not agrees and path != main and path > ours:
                yield (
                    f"{path} turns persistence on again, so a power cut could stop the broker "
                    "for good. Put a # before that line."
                )
            if words[:2] == ["listener", str(port)] or (words[0] in _ONCE_ONLY and not agrees):
                yield (
                    f"{path} sets {words[0]}, which clashes with the table's accounts. "
                    "Put a # before that line."
                )


def _settings(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
    return [[word.rstrip("/") for word in line.split()] for line in lines if line.strip()]


def desktop_holds_screen(root: Path) -> bool:
    default = paths.under(root, paths.UNITS / "default.target")
    boots_to_console = default.is_symlink() and default.readlink().name != "graphical.target"
    has_desktop = paths.under(root, paths.UNITS / "display-manager.service").is_symlink()
    return has_desktop and not boots_to_console


CONSOLE_REMEDY = "Boot to the console: sudo systemctl set-default multi-user.target && sudo reboot"
