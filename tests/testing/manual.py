"""The code that the manual shows, for tests to run as it stands."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "table-football"


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language, heading=None):
    """Those after the heading, in order."""
    text = page(name).split(f"# {heading}\n")[1] if heading else page(name)
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
