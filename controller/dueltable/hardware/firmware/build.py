"""Compiles the firmware and its emulator into the user's cache, once for each set of sources."""

import contextlib
import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from dueltable.errors import DuelTableError
from dueltable.hardware.firmware import tools
from dueltable.hardware.firmware.config_header import config_header
from dueltable.hardware.firmware.tools import run_tool
from dueltable.package_data import shipped
from dueltable.table_file.pin_map import pin_map

CHIP = "atmega328p"
_C_FLAGS = ("-std=gnu11", "-O2", "-Wall", "-Wextra", "-Werror", "-DF_CPU=16000000UL")


class Image(NamedTuple):
    """One program in three formats."""

    elf: Path
    hex: Path
    bin: Path


def firmware_image() -> Image:
    def image_in(folder: Path) -> Image:
        return Image(*(folder / f"node.{suffix}" for suffix in Image._fields))

    def compile_into(folder: Path, sources: list[Path]) -> None:
        tools.require(tools.TO_BUILD, "Building the firmware")
        image = image_in(folder)
        flags = (*_C_FLAGS, f"-mmcu={CHIP}", "-flto", f"-I{folder}")
        run_tool("avr-gcc", *flags, *sources, "-o", image.elf)
        for form, path in (("ihex", image.hex), ("binary", image.bin)):
            run_tool("avr-objcopy", "-j", ".text", "-j", ".data", "-O", form, image.elf, path)

    return image_in(_built("node", compile_into))


def emulator_program() -> Path:
    def compile_into(folder: Path, sources: list[Path]) -> None:
        tools.require(tools.TO_EMULATE, "The emulator")
        # As system headers, simavr's own are not held to our warnings.
        includes = run_tool("pkg-config", "--cflags", "simavr").replace("-I/", "-isystem /").split()
        libraries = run_tool("pkg-config", "--libs", "simavr").split()
        flags = (*_C_FLAGS, f"-I{folder}", *includes)
        run_tool("cc", *flags, *sources, *libraries, "-o", folder / "emulator")

    return _built("emulator", compile_into) / "emulator"


def _built(part: str, compile_into: Callable[[Path, list[Path]], None]) -> Path:
    header = config_header(pin_map())
    files = sorted(shipped(f"firmware/{part}").glob("*.[ch]"))
    recipe = [header.encode(), *(path.read_bytes() for path in (*files, Path(__file__)))]
    digest = hashlib.sha256(b"\0".join(recipe)).hexdigest()[:16]
    folder = user_cache_path("dueltable") / "firmware" / f"{part}-{digest}"
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, part)).mkdir()
            (draft / "node_config.h").write_text(header, encoding="utf-8")
            compile_into(draft, [path for path in files if path.suffix == ".c"])
            # Another process may have finished the same build meanwhile.
            with contextlib.suppress(OSError):
                draft.rename(folder)
    except OSError as error:
        raise DuelTableError(
            f"The firmware cannot be built in {folder.parent}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that you can write."
        ) from None
    return folder
