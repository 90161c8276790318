"""Where the table may look for a card file that `start` names."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from dueltable.cards.files import SUFFIXES, meant_for, read_cards
from dueltable.cards.lists import SheetError
from dueltable.cards.rows import CardSet, format_of
from dueltable.errors import DuelTableError, UsageError, quote, suggest
from dueltable.games.cards import HOUSE
from dueltable.games.registry import find_game
from dueltable.phrases import alphabetical

CARDS_FOLDER = "cards"
MOST_LISTED = 30
LARGEST_OFFERED = 1024 * 1024
"""The lobby reads files that nobody asked for, and must not keep the players waiting."""


@dataclass(frozen=True)
class PathLibrary:
    """Any path, for commands that a user runs on their own files."""

    also_in: Sequence[Path] = ()
    """Where to look for a name that the working folder lacks."""

    def __call__(self, game_id: str, name: str) -> CardSet:
        try:
            paths = [folder / Path(name).expanduser() for folder in (Path(), *self.also_in)]
            path = next((path for path in paths if path.exists()), paths[0].resolve())
        except (OSError, ValueError, RuntimeError):
            raise SheetError(f"{quote(name)} is not a usable file name.") from None
        return read_cards(game_id, path, name)

    def survey(self, game_id: str) -> dict[str, str | None]:
        """Nothing, so that a simulation goes the same way in any folder."""
        return {}


@dataclass(frozen=True)
class FolderLibrary:
    """A daemon's: whoever can reach the bus may name a file, so only a few can be named."""

    table_folder: Path | None
    data_folder: Path

    @property
    def folders(self) -> list[Path]:
        beside = [self.table_folder, self.table_folder / CARDS_FOLDER] if self.table_folder else []
        return [folder.resolve() for folder in (*beside, self.data_folder / CARDS_FOLDER)]

    def __call__(self, game_id: str, name: str) -> CardSet:
        return read_cards(game_id, self.find(name), name)

    def survey(self, game_id: str) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for name in self._present():
            with suppress(SheetError, OSError):
                about = (path := self.find(name)).stat()
                version = about.st_mtime_ns, about.st_ctime_ns, about.st_size
                if about.st_size > LARGEST_OFFERED:
                    found[name] = "It is over 1 MiB, so only the table file can choose it."
                elif not (fault := _fault(game_id, path, version)):
                    found[name] = None
                elif game_id in _meant_for(path, version):
                    found[name] = fault
        return found

    def _present(self) -> list[str]:
        """Those of the folders that are meant for cards come first."""
        folders = self.folders
        paths = (path for folder in folders[::-1] for path in _card_files(folder))
        names = (path.name for path in paths if path.resolve().parent in folders)
        return list(dict.fromkeys(names))[:MOST_LISTED]

    def find(self, name: str) -> Path:
        """The refusal is the same whether or not a file that is out of bounds exists."""
        folders = self.folders
        for base in (*folders, self.data_folder):
            with suppress(OSError, ValueError, RuntimeError):
                path = (base / name).resolve()
                if path.parent in folders and _is_card_file(path):
                    return path
        raise SheetError(
            f"There is no card file {quote(name)} beside the table file, or in the data folder's "
            f"{CARDS_FOLDER}/. {suggest(name, [HOUSE, *self._present()])}"
        )


@lru_cache(maxsize=8 * MOST_LISTED)
def _fault(game_id: str, path: Path, version: object) -> str | None:
    """Remembered until the file changes, since the lobby asks at every step."""
    try:
        read_cards(game_id, path, path.name)
    except SheetError as error:
        return str(error).splitlines()[0].removeprefix(f"{path.name}: ")
    return None


@lru_cache(maxsize=MOST_LISTED)
def _meant_for(path: Path, version: object) -> list[str]:
    return meant_for(path)


def _is_card_file(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def _card_files(folder: Path) -> list[Path]:
    try:
        paths = filter(_is_card_file, folder.iterdir())
        return sorted(paths, key=lambda path: alphabetical(path.name))
    except OSError:
        return []


def default_sets(
    named: Mapping[str, str], card_library: FolderLibrary, table_name: str
) -> dict[str, CardSet]:
    """The files of a table file's [cards], by game. Raises UsageError."""
    sets = {}
    for game_id, name in named.items():
        try:
            format_of(find_game(game_id))
            if name != HOUSE:
                sets[game_id] = card_library(game_id, name)
        except DuelTableError as error:
            raise UsageError(f"{table_name}: [cards]: {quote(game_id)}: {error}") from None
    return sets
