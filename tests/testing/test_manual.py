"""The manual's links lead somewhere, and its commands and flags exist."""

import re
import tomllib

import pytest
import typer.main

from dueltable.cli.main import app
from testing.manual import EXAMPLE, ROOT

PAGES = [ROOT / "README.md", EXAMPLE / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[2:]]
    assert [path for path in paths if f"({path})" not in text_of(PAGES[0])] == []


@each_page
def test_every_command_and_its_flags_exist(page):
    program = typer.main.get_command(app)
    for line in re.findall(r"(?:^|`|bin/|sudo |\) )dueltable ([^`#\n]+)", text_of(page), re.M):
        command, words = program, line.split()
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if word.startswith("-")} <= flags, line


def test_the_readme_asks_for_the_python_that_the_package_does():
    needed = tomllib.loads(text_of(ROOT / "pyproject.toml"))["project"]["requires-python"]
    assert f"Python {needed.removeprefix('>=')} or later" in text_of(PAGES[0])
