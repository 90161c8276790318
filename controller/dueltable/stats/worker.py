"""Works out the statistics for the daemon, in a process that cannot hold up a press.

It answers each line of its input with one line of JSON, and ends with its input.
"""

import sys
from pathlib import Path

from dueltable.errors import DuelTableError
from dueltable.messages.stats import Stats
from dueltable.messages.wire import MAX_BYTES, Json, encode
from dueltable.stats.matches import MatchReader
from dueltable.stats.report import report
from dueltable.table.regulars import listed

_LEADERS = 20
_COUNTING_SECONDS = 0.2
"""A new result waits no longer than this for the counting of old matches."""


def serve(journal: Path) -> None:
    reader = MatchReader(journal)
    for request in sys.stdin:
        answer: Json
        try:
            if request.strip() == "count":
                answer = {"uncounted": reader.count_more(_COUNTING_SECONDS)}
            else:
                answer = _report(reader)
        except DuelTableError as error:
            answer = {"problem": str(error)}
        sys.stdout.buffer.write(encode(answer) + b"\n")
        sys.stdout.buffer.flush()


def _report(reader: MatchReader) -> Json:
    archive = reader.read(with_present=True)
    stats = report(archive.finished, archive.present, archive.best_flick)
    everyone = max((league.size for league in stats.leagues), default=0)
    return {
        "messages": {
            "stats": _message(stats, _LEADERS, charts=False),
            "stats/full": _message(stats, everyone, charts=True),
        },
        "names": listed(*archive.names),
        "name_changes": archive.name_changes,
        "uncounted": stats.uncounted,
    }


def _message(stats: Stats, most: int, *, charts: bool) -> str:
    """Each league is cut to its best players, and to fewer if a message cannot hold them."""
    message = stats.dump()
    while True:
        for league in message["leagues"]:
            del league["players"][most:]
            for player in () if charts else league["players"]:
                player.pop("history", None)
        if len(payload := encode(message)) <= MAX_BYTES or not most:
            return payload.decode()
        most = most * 9 // 10
