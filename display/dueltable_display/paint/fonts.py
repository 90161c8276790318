"""Which font draws which character: FiraGO if it can, then Noto's symbols, then the system's."""

import io
import re
import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import pygame
import pygame.freetype
import pymupdf_fonts  # type: ignore[import-untyped]

_REGULAR, _BOLD, _SYMBOLS = "figo", "figbo", "symbol2"
_SYSTEM_FAMILIES = (
    "notosanscjksc",
    "notosanscjkjp",
    "wenquanyimicrohei",
    "droidsansfallback",
    "pingfangsc",
    "microsoftyahei",
    "malgungothic",
    "dejavusans",
    "notoemoji",
    "symbola",
    "segoeuisymbol",
    "nirmalaui",
    "arialunicodems",
    "freesans",
    "freeserif",
)
_STAND_IN = "□"
# Scripts whose letters join or reorder, by the first word of their Unicode names.
_SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}
_RIGHT_TO_LEFT = ("Arab", "Hebr")


class Run(NamedTuple):
    text: str
    face: str
    script: str

    def font(self, size: int) -> pygame.font.Font:
        return _font(self.face, self.script, size)


def printable(text: str) -> str:
    """One line without the control and zero-width characters that make SDL_ttf fail."""
    spaced = re.sub(r"[^\S\xa0]+", " ", unicodedata.normalize("NFC", text))
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(c for c in kept if not "\ufe00" <= c <= "\ufe0f").strip()


def runs(text: str, bold: bool) -> list[Run]:
    """Stretches of one font and script, from left to right."""
    if text and text.isascii():
        return [Run(text, _BOLD if bold else _REGULAR, "Latn")]
    found: list[Run] = []
    for character in text:
        run = _run_of(character, bold)
        if found and found[-1][1:] == run[1:]:
            run = run._replace(text=found.pop().text + run.text)
        elif (
            run.script in _RIGHT_TO_LEFT
            and len(found) > 1
            and found[-1].text == " "
            and found[-2][1:] == run[1:]
        ):
            found.pop()
            run = run._replace(text=f"{found.pop().text} {run.text}")
        found.append(run)
    return found


@lru_cache(maxsize=4096)
def _run_of(character: str, bold: bool) -> Run:
    script = unicodedata.name(character, "").partition(" ")[0]
    for face in _faces(bold, script):
        if (probe := _probe(face)) and probe.get_metrics(character)[0]:
            return Run(character, face, _SHAPED.get(script, "Latn"))
    return Run(_STAND_IN, _SYMBOLS, "Latn")


def _faces(bold: bool, script: str) -> Iterator[str]:
    yield _BOLD if bold else _REGULAR
    yield _SYMBOLS
    for family in (f"notosans{script.lower()}", *_SYSTEM_FAMILIES):
        if path := _system_font(family, bold):
            yield path


@cache
def _system_font(family: str, bold: bool) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about a missing font, or a missing fc-list
        return pygame.font.match_font(family, bold)


@cache
def _probe(face: str) -> pygame.freetype.Font | None:
    _start()
    try:
        probe = pygame.freetype.Font(_source(face), 16)
    except (OSError, pygame.error):
        return None
    return probe if probe.scalable else None


@lru_cache(maxsize=128)
def _font(face: str, script: str, size: int) -> pygame.font.Font:
    _start()
    font = pygame.font.Font(_source(face), size)
    if script != "Latn":
        font.set_script(script)
    if script in _RIGHT_TO_LEFT:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _source(face: str) -> io.BytesIO | str:
    return io.BytesIO(_packaged(face)) if face in (_REGULAR, _BOLD, _SYMBOLS) else face


@cache
def _packaged(face: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(face))


@cache
def _start() -> None:
    pygame.font.init()
    pygame.freetype.init()
    # pygame.quit() closes every font behind our back.
    for cached in (_font, _probe, _start):
        pygame.register_quit(cached.cache_clear)
