"""Takes secrets out of text that is to be given to strangers.

A hand has no shape by which it could be found. So of what a service that holds hands has logged,
only words that stand in our own source are kept.
"""

import ast
import functools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

REMOVED = "[removed]"

_SECRET_SHAPES = (
    # What follows a secret's name.
    r"(?i)((?<![a-z])(?:pass(?:word|wd)?|token|secret|seed|salt|key|code|hand)s?[\"']?\s*[=:]\s*).+",
    # A URL's account, and then whatever follows its host.
    r"(://).+(?=@)",
    r"(\w:)[^\s/]\S*(?=@)",
    r'(://[^\s/?#]+[/?#])\S*[^\s"]',
    r"()(?<![\w-])(?=[\w-]*\d)[\w-]{32}(?![\w-])",
    r"()[0-9a-fA-F]{24,}",
)
_FRAME = re.compile(r'\s*File "[^"]+\.py", line \d+,? in [\w<>]+$')
_EXCEPTION = re.compile(r"[\w.]*(Error|Exception|ExceptionGroup)(?=:|$)")
_PYTHONS_LINES = ("Traceback (most recent call last):", "Fatal Python error: Aborted")
_SHORTEST_OPENING = 4


def scrub(text: str, known: Iterable[str] = ()) -> str:
    """For text with no game in it. `known` are passwords, which may have any shape."""
    for secret in sorted(filter(None, known), key=len, reverse=True):
        text = text.replace(secret, REMOVED)
    for shape in _SECRET_SHAPES:
        text = re.sub(shape, rf"\1{REMOVED}", text)
    return text


def fixed_words(line: str) -> str:
    """A log line without the values in it. Of a traceback, the places and the error's class."""
    line = line.lstrip("|+ ")
    if line in _PYTHONS_LINES or _FRAME.match(line):
        return line
    if exception := _EXCEPTION.match(line):
        return f"{exception[0]}: {REMOVED}"
    for parts in _sentences():
        if _fits(line, parts):
            return REMOVED.join(parts)
    return REMOVED


def _fits(line: str, parts: tuple[str, ...]) -> bool:
    if len(parts) == 1 or not line.startswith(parts[0]):
        return line == parts[0]
    for part in parts[:-1]:
        if part not in line:
            return False
        line = line[line.index(part) + len(part) :]
    return line.endswith(parts[-1])


@functools.cache
def _sentences() -> list[tuple[str, ...]]:
    """The fixed parts of each sentence that the services can write, the longest first."""
    import dueltable
    import dueltable_display

    ours = Path(dueltable.__file__).parent
    folders = [ours / name for name in ("bus", "cli", "services", "storage", "table_file")]
    found = {
        parts
        for folder in (*folders, Path(dueltable_display.__file__).parent)
        for file in folder.rglob("*.py")
        for parts in _texts(ast.parse(file.read_bytes()))
        if parts[0][:1].isupper() and len(parts[0]) >= _SHORTEST_OPENING
        if "".join(parts).count(" ") >= 2
    }
    return sorted(found, key=lambda parts: (-len("".join(parts)), parts))


def _texts(tree: ast.AST) -> Iterator[tuple[str, ...]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            text = "".join(
                str(v.value) if isinstance(v, ast.Constant) else "%s" for v in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            text = node.value
        else:
            continue
        yield tuple(re.split("%[srd]", text))
