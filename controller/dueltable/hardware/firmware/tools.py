"""The system's programs that building and flashing need, and how to get those that are missing."""

import shutil
import subprocess
from collections.abc import Sequence

from dueltable.errors import DuelTableError

_PROGRAMS = {
    "gcc-avr": "avr-gcc",
    "avrdude": "avrdude",
    "gcc": "cc",
    "pkg-config": "pkg-config",
}
_HEADERS = {
    "avr-libc": ("avr-gcc", "avr/version.h"),
    "libc6-dev": ("cc", "stdio.h"),
    "libelf-dev": ("cc", "libelf.h"),
    "libsimavr-dev": ("cc", "simavr/sim_avr.h"),
}

TO_BUILD = ("gcc-avr", "avr-libc")
TO_FLASH = (*TO_BUILD, "avrdude")
TO_EMULATE = (*TO_BUILD, "gcc", "libc6-dev", "libsimavr-dev", "libelf-dev", "pkg-config")


def missing(packages: Sequence[str]) -> list[str]:
    return [package for package in packages if not _is_installed(package)]


def require(packages: Sequence[str], purpose: str) -> None:
    if absent := missing(packages):
        raise DuelTableError(
            f"{purpose} needs tools that are not installed. "
            f"Run: sudo apt install {' '.join(absent)}"
        )


def _is_installed(package: str) -> bool:
    if package in _PROGRAMS:
        return shutil.which(_PROGRAMS[package]) is not None
    compiler, header = _HEADERS[package]
    if shutil.which(compiler) is None:
        return False
    probe = f"#include <{header}>\n".encode()
    return not subprocess.run([compiler, "-E", "-"], input=probe, capture_output=True).returncode


def run_tool(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise DuelTableError(f"{words[0]} failed:\n{done.stderr.strip()}")
    return done.stdout
