"""Reads the owner's pictures of characters, on a thread so that no file can hold up a frame.

It lists the folder, and never makes a path from a character's name.
"""

import logging
import threading
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Surface

from dueltable.portraits import pictures_in
from dueltable_display.paint.portraits import key_of
from dueltable_display.paint.theme import RAISED

log = logging.getLogger(__name__)

MOST_FILES = 200
MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 25
_SIDE = 192
_RESCAN_SECONDS = 10


class PortraitFiles:
    """A context manager. `pictures` is replaced whenever the folder has changed."""

    def __init__(self, folder: Path | None) -> None:
        self.pictures: Mapping[str, Surface] = {}
        self._folder = folder
        self._read: dict[tuple[Path, int, int], Surface | None] = {}
        self._closing = threading.Event()

    def __enter__(self) -> "PortraitFiles":
        if self._folder:
            threading.Thread(target=self._watch, name="portraits", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()

    def scan(self) -> None:
        files = self._files()
        if files[:MOST_FILES] == list(self._read):
            return
        if len(files) > MOST_FILES:
            log.warning("%s: only the first %d portraits are used.", self._folder, MOST_FILES)
        self._read = {
            file: self._read[file] if file in self._read else _picture(*file[:2])
            for file in files[:MOST_FILES]
        }
        self.pictures = {key_of(file[0].stem): each for file, each in self._read.items() if each}

    def _watch(self) -> None:
        self.scan()
        while not self._closing.wait(_RESCAN_SECONDS):
            self.scan()

    def _files(self) -> list[tuple[Path, int, int]]:
        """Each with its size and the time of its last change, which a chmod also moves."""
        found = []
        with suppress(OSError):
            for path in pictures_in(self._folder) if self._folder else ():
                with suppress(OSError):
                    status = path.stat()
                    found.append((path, status.st_size, status.st_ctime_ns))
        return found


def _picture(path: Path, size: int) -> Surface | None:
    try:
        if size > MOST_MEGABYTES * 10**6:
            raise ValueError(f"it is larger than {MOST_MEGABYTES} MB")
        return _decode(path)
    except Exception as error:  # Pillow's decoders raise errors of many kinds.
        log.warning("The portrait %r is not used: %s.", str(path), str(error).rstrip("."))
        return None


def _decode(path: Path) -> Surface:
    """With Pillow, which unlike SDL tells a picture's size before it decodes it."""
    from PIL import Image, ImageOps

    warnings.simplefilter("ignore", Image.DecompressionBombWarning)
    with Image.open(path, formats=("PNG", "JPEG")) as image:
        # A large JPEG is decoded at down to an eighth of its size.
        image.draft("RGB", (_SIDE, _SIDE))
        if image.width * image.height > MOST_MEGAPIXELS * 10**6:
            raise ValueError(f"it has more than {MOST_MEGAPIXELS} million pixels")
        ImageOps.exif_transpose(image, in_place=True)
        fitted = ImageOps.fit(image.convert("RGBA"), (_SIDE, _SIDE))
    picture = Surface(fitted.size, depth=32)
    picture.fill(RAISED)
    picture.blit(pygame.image.frombytes(fitted.tobytes(), fitted.size, "RGBA"))
    return picture
