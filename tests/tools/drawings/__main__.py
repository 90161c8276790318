"""`PYTHONPATH=tests python -m tools.drawings docs/drawings` redraws them all."""

from pathlib import Path

import typer

from tools.drawings.catalogue import drawings


def redraw(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, svg in drawings().items():
        (folder / name).write_text(svg, encoding="utf-8", newline="\n")
        print(folder / name)


typer.run(redraw)
