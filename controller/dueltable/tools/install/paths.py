"""Where an installed table keeps its files. The templates in `config/` name the same places."""

from pathlib import Path, PurePosixPath

MACHINE = Path("/")

TABLE = PurePosixPath("/etc/dueltable/table.toml")
DATA = PurePosixPath("/var/lib/dueltable")
BACKUPS = PurePosixPath("/var/backups/dueltable")
LAUNCHER = PurePosixPath("/usr/local/bin/dueltable")

UNITS = PurePosixPath("/etc/systemd/system")
TARGET = UNITS / "dueltable.target"
SHUTDOWN_UNITS = (UNITS / "shut-down-dueltable.path", UNITS / "shut-down-dueltable.service")
LOGIN = UNITS / "login-dueltable.service"
EVERY_SERVICE = UNITS / "dueltable-.service.d/dueltable.conf"
USERS = PurePosixPath("/etc/sysusers.d/dueltable.conf")
OWNERS = PurePosixPath("/etc/tmpfiles.d/dueltable.conf")
UDEV_RULES = PurePosixPath("/etc/udev/rules.d/70-dueltable.rules")

MOSQUITTO = PurePosixPath("/etc/mosquitto")
BROKER_SETTINGS = MOSQUITTO / "conf.d/dueltable.conf"
PASSWORDS = MOSQUITTO / "dueltable.passwd"
ACL = MOSQUITTO / "dueltable.acl"

SERVICES = ("daemon", "bridge", "display", "web", "camera")


def unit(service: str) -> PurePosixPath:
    return UNITS / f"dueltable-{service}.service"


def account(name: str) -> PurePosixPath:
    return TABLE.parent / f"{name}.env"


def under(root: Path, place: PurePosixPath | str) -> Path:
    return root / PurePosixPath(place).relative_to("/")
