"""Where the owner keeps pictures of characters."""

from pathlib import Path

PORTRAITS = "portraits"
"""The folder, beside the table file."""


def pictures_in(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.glob("[!.]*"))
        if path.suffix.lower() in (".png", ".jpg", ".jpeg") and path.is_file()
    ]
