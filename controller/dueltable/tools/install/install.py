"""Installing and removing: files first, then the commands that put them to work."""

import contextlib
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from dueltable.cards.library import CARDS_FOLDER, FolderLibrary, default_sets
from dueltable.errors import DuelTableError, UsageError
from dueltable.hardware.camera import extra
from dueltable.portraits import PORTRAITS, pictures_in
from dueltable.storage.backup import back_up
from dueltable.storage.data_folder import TableFiles
from dueltable.table_file.loader import parse_table, read_table_text
from dueltable.tools.install import changes, paths, prerequisites
from dueltable.tools.install.contents import Choices, File, contents

Command = Sequence[str]

_TARGET = paths.TARGET.name
_RELOAD = (("udevadm", "control", "--reload"), ("systemctl", "daemon-reload"))
_DEVICE_KINDS = [f"--subsystem-match={kind}" for kind in ("tty", "gpio", "usb-serial")]
_START: tuple[Command, ...] = (
    ("systemd-tmpfiles", "--create", str(paths.OWNERS)),
    *_RELOAD,
    ("udevadm", "trigger", "--action=add", *_DEVICE_KINDS),
    ("systemctl", "enable", "mosquitto.service", _TARGET),
    # The owner may pull the plug as soon as the overlay shows, with pip's files still unwritten.
    ("sync",),
    ("systemctl", "restart", "mosquitto.service"),
    ("systemctl", "restart", _TARGET),
    # A target counts as started even when its services have failed.
    ("systemctl", "start", paths.unit("daemon").name, paths.unit("bridge").name),
)
_REMOVED = (
    *map(paths.unit, paths.SERVICES),
    *paths.SHUTDOWN_UNITS,
    paths.LOGIN,
    *(paths.TARGET, paths.EVERY_SERVICE, paths.USERS, paths.OWNERS, paths.UDEV_RULES),
    *(paths.BROKER_SETTINGS, paths.PASSWORDS, paths.ACL, paths.LAUNCHER),
)


def run_command(command: Command) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise DuelTableError(f"{command[0]} cannot be run: {error.strerror}.") from None
    if done.returncode:
        raise DuelTableError(
            f"`{shlex.join(command)}` failed: {done.stderr.strip()}\n"
            "Mend that and run this command again. `dueltable doctor` may name the cause."
        )


@dataclass(frozen=True)
class Site:
    """Where the files go. Without `run`, commands are only listed."""

    root: Path
    say: Callable[[str], None]
    dry_run: bool = False
    run: Callable[[Command], None] | None = None

    def change(self, wanted: Mapping[PurePosixPath, File | None]) -> None:
        needed = list(changes.changes(self.root, wanted))
        backup = None if self.dry_run else changes.apply(self.root, needed)
        for change in needed:
            self.say(f"{change.verb:8}{paths.under(self.root, change.place)}")
        if backup:
            self.say(f"The earlier files are kept in {backup}.")
        if not needed:
            self.say("No file needs to change.")

    def command(self, *commands: Command) -> None:
        for command in commands:
            self.say(f"{'run' if self.run else 'not run':8}{shlex.join(command)}")
            if self.run:
                self.run(command)


def site(staging: Path | None, say: Callable[[str], None], *, dry_run: bool) -> Site:
    if staging and staging.resolve() == paths.MACHINE.resolve():
        raise UsageError("--root is for a staging folder. Leave it out to change this machine.")
    if staging or dry_run:
        return Site(staging or paths.MACHINE, say, dry_run)
    if os.name != "posix" or os.geteuid() != 0:
        raise DuelTableError(
            "Changing the system's services needs root on Linux. Run this with sudo, or see what "
            "it would do with --dry-run."
        )
    return Site(paths.MACHINE, say, run=run_command)


def install(
    site: Site,
    table_file: Path,
    choices: Choices,
    program_paths: Sequence[Path],
    earlier_data: Path | None = None,
) -> None:
    """`earlier_data` is where the table was calibrated and played before it was installed."""
    text = read_table_text(table_file)
    table = parse_table(text, str(table_file))
    card_library = FolderLibrary(
        table_file.parent, earlier_data or paths.under(site.root, paths.DATA)
    )
    card_files = [
        card_library.find(table.cards[g])
        for g in default_sets(table.cards, card_library, str(table_file))
    ]
    with _file_errors():
        wanted: dict[PurePosixPath, File | None] = {**contents(site.root, table, text, choices)}
        found = [
            *prerequisites.broker_conflicts(site.root, choices.port),
            *prerequisites.out_of_reach(program_paths),
        ]
        if table.camera and not extra.is_installed():
            found.append(extra.MISSING)
        if site.run or site.root == paths.MACHINE:
            found += prerequisites.missing_software(site.root)
        if found and site.run:
            raise DuelTableError("\n".join([*found, "Nothing was changed."]))
        unwanted = [unit for unit in map(paths.unit, paths.SERVICES) if unit not in wanted]
        for unit in unwanted:
            if paths.under(site.root, unit).exists():
                site.command(("systemctl", "stop", unit.name))
        site.change(wanted | dict.fromkeys(unwanted))
    site.command(("systemd-sysusers", str(paths.USERS)))
    if choices.operator:
        site.command(("usermod", "-aG", "dueltable,dueltable-settings", "--", choices.operator))
    if earlier_data:
        _bring_journal(site, TableFiles(earlier_data, table.table.id))
    _bring_cards(site, card_files)
    _bring_portraits(site, table_file.parent / PORTRAITS)
    site.command(*_START)
    for obstacle in found:
        site.say(f"A real install would stop here: {obstacle}")
    if choices.with_display and prerequisites.desktop_holds_screen(site.root):
        site.say(f"The desktop keeps the overlay off the screen. {prerequisites.CONSOLE_REMEDY}")


def _bring_cards(site: Site, files: Sequence[Path]) -> None:
    """The installed daemon cannot see the folder that the table file came from."""
    folder = paths.under(site.root, paths.DATA) / CARDS_FOLDER
    with _file_errors():
        for file in files:
            site.say(f"{'copy':8}{file} to {folder}")
            if not site.dry_run and file.parent != folder.resolve():
                folder.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / file.name)
    if files:
        site.command(("chown", "-R", "dueltable-daemon:dueltable", str(paths.DATA)))


def _bring_portraits(site: Site, source: Path) -> None:
    """Pictures that only the installed folder has are kept."""
    folder = paths.under(site.root, paths.TABLE.parent) / PORTRAITS
    with _file_errors():
        if source.resolve() == folder.resolve() or not (files := pictures_in(source)):
            return
        site.say(f"{'copy':8}the pictures in {source} to {folder}")
        if site.dry_run:
            return
        # The overlay has an account of its own, which must read them whatever the umask.
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o755)
        for file in files:
            shutil.copyfile(file, folder / file.name).chmod(0o644)


def _bring_journal(site: Site, earlier: TableFiles) -> None:
    installed = TableFiles(paths.under(site.root, paths.DATA), earlier.table_id)
    with _file_errors():
        if installed.journal.exists() or not earlier.journal.exists():
            return
        site.say(f"{'copy':8}{earlier.journal}, with its calibration, to {installed.folder}")
        if not site.dry_run:
            installed.folder.mkdir(mode=0o750, parents=True, exist_ok=True)
            if not back_up(earlier, installed.journal) or not installed.journal.exists():
                raise DuelTableError(
                    f"{earlier.journal}: cannot be copied. Try `dueltable doctor`."
                )
    site.command(("chown", "-R", "dueltable-daemon:dueltable", str(paths.DATA)))


def uninstall(site: Site) -> None:
    """Matches, the table file and the passwords stay, for the next install."""
    with _file_errors():
        if not any(paths.under(site.root, place).exists() for place in _REMOVED[:-1]):
            raise DuelTableError(f"No table is installed in {site.root}.")
        if paths.under(site.root, paths.TARGET).exists():
            site.command(("systemctl", "disable", "--now", _TARGET))
        site.change(dict.fromkeys(_REMOVED))
    site.command(*_RELOAD, ("systemctl", "try-restart", "mosquitto.service"))


@contextlib.contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = " Run this with sudo." if isinstance(error, PermissionError) else ""
        raise DuelTableError(f"{error.filename or 'A file'}: {error.strerror}.{advice}") from None
