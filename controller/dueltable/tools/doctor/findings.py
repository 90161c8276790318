"""What a check found, and the report that gathers them."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rich.table import Table
from rich.text import Text

from dueltable.messages.wire import Json

Status = Literal["ok", "skipped", "warning", "failure"]

_STYLES = {"ok": "green", "skipped": "dim", "warning": "bold yellow", "failure": "bold red"}


class Finding(NamedTuple):
    check: str
    status: Status
    summary: str
    remedy: str | None = None


class Check(NamedTuple):
    """A warning or a failure cannot be made without its remedy."""

    name: str

    def ok(self, summary: str) -> Finding:
        return Finding(self.name, "ok", summary)

    def skipped(self, summary: str) -> Finding:
        return Finding(self.name, "skipped", summary)

    def warning(self, summary: str, remedy: str) -> Finding:
        """The table can be played, but worse."""
        return Finding(self.name, "warning", summary, remedy)

    def failure(self, summary: str, remedy: str) -> Finding:
        return Finding(self.name, "failure", summary, remedy)


def is_fit(findings: Sequence[Finding]) -> bool:
    return all(finding.status != "failure" for finding in findings)


def as_json(table_id: str, findings: Sequence[Finding]) -> Json:
    return {"table": table_id, "ok": is_fit(findings), "checks": [f._asdict() for f in findings]}


def as_table(findings: Sequence[Finding]) -> Table:
    table = Table.grid(padding=(0, 2))
    for heading in ("status", "check", "words"):
        table.add_column(no_wrap=heading != "words", overflow="fold")
    for check, status, summary, remedy in findings:
        words = Text(summary).append(f"\nRemedy: {remedy}" if remedy else "", "bold")
        table.add_row(Text(status, _STYLES[status]), check, words)
    return table


def verdict(table_id: str, findings: Sequence[Finding]) -> str:
    counts = Counter[str](finding.status for finding in findings)
    failures, warnings = (
        f"{counts[name] or 'no'} {name}{'s' * (counts[name] != 1)}"
        for name in ("failure", "warning")
    )
    return f'Table "{table_id}": {failures}, {warnings}.'
