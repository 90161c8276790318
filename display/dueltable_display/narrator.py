"""Chooses what to say, and when. It is given only the public state, so it knows no secret."""

import re
import unicodedata

from dueltable.phrases import series
from dueltable_display.view import View

PAUSE_SECONDS = 0.25
"""A tune comes first."""
FURTHER_PRESS_SECONDS = 1.0
"""A flick that the players are telling is said once their presses stop."""
LONGEST_NAME, LONGEST_PHRASE = 20, 120


class Narrator:
    def __init__(self) -> None:
        self._view: View | None = None
        self._news = self._call = self._said = ""
        self._due = 0.0

    def forget(self) -> None:
        """The next state is taken as it is, with nothing to say of how it came about."""
        self._view, self._news, self._call = None, "", ""

    def follow(self, view: View, now: float) -> None:
        old, self._view = self._view, view
        if old is None or old is view or old.epoch != view.epoch:
            return
        if old.match != view.match:
            self._news, self._said = "", ""
            old = View(seq=0)
        if news := self._news_in(old, view):
            told_by_presses = view.ruling and view.ruling.by == "players" and not view.can_redo
            self._news = _speakable(news, view)
            self._due = now + (FURTHER_PRESS_SECONDS if told_by_presses else PAUSE_SECONDS)
        if (call := _call_in(old, view)) is not None:
            self._call = _speakable(call, view)
            self._due = max(self._due, now + PAUSE_SECONDS)

    def words(self, now: float) -> str:
        """What is to be said now, if anything."""
        if now < self._due or not (self._news or self._call):
            return ""
        parts = filter(None, (self._news, self._call))
        self._said = self._view.ruling.text if self._view and self._view.ruling else ""
        self._news = self._call = ""
        return " ".join(part if part[-1] in ".?" else f"{part}." for part in parts)

    def _news_in(self, old: View, new: View) -> str:
        if old.log == new.log or not old.match:
            return ""
        if new.can_redo and not old.can_redo:
            return "Undone"
        if new.ruling is None:
            has_flicks = any(player.discs for player in new.players)
            if has_flicks or new.over or new.can_redo:
                return ""
            if new.headline is None:
                return "".join(new.log[-1:])
            return "" if new.headline == old.headline else new.headline
        if new.ruling == old.ruling or (old.ruling and new.ruling.number < old.ruling.number):
            return ""
        if not (old.ruling and old.ruling.number == new.ruling.number):
            self._said = ""
        # After a further press, only what it added.
        said = _clauses(self._said)
        return ", ".join(clause for clause in _clauses(new.ruling.text) if clause not in said)


def _clauses(ruling: str) -> list[str]:
    """Without the "A1 attacks:" that everyone has just seen."""
    return ruling.split(": ", 1)[-1].split(", ")


def _call_in(old: View, new: View) -> str | None:
    """None if the last call stands, and empty if it no longer does."""
    if new.over:
        return None if old.over else _result(new)
    if new.match is None or new.correcting:
        return None
    asked, asked_before = _question(new), _question(old)
    if asked and (asked != asked_before or new.ruling != old.ruling):
        return asked
    seats, before = _awaited(new), _awaited(old)
    if asked or set(seats) <= set(before):
        return "" if asked_before and not asked else None
    if len(seats) == 1:
        return f"{_name(new, seats[0])}'s turn"
    return f"{'Both players' if len(new.players) == 2 else _names(new, seats)}, choose"


def _question(view: View) -> str:
    """The referee's or the rules' own. A later page of an answer is not asked anew."""
    prompt = next((p for p in view.prompts if not (p.aside or p.secret or p.optional)), None)
    if prompt is None or prompt.follow_up or view.correcting or view.over:
        return ""
    return prompt.text if prompt.is_question or "?" in prompt.text else ""


def _awaited(view: View) -> list[str]:
    if view.waiting:
        return [waiting.seat for waiting in view.waiting]
    prompts = (prompt for prompt in view.prompts if not (prompt.aside or prompt.optional))
    seat = view.turn.seat or next((prompt.seat for prompt in prompts), None)
    return [seat] if seat and not view.over and view.phase != "setup" else []


def _result(view: View) -> str:
    if view.abandoned:
        return "Match abandoned"
    if not view.winners:
        return "It is a draw"
    if len(view.winners) > 3:
        return f"{_name(view, view.winners[0])}'s team wins"
    return f"{_names(view, list(view.winners))} {'wins' if len(view.winners) == 1 else 'win'}"


def _name(view: View, seat: str) -> str:
    return next((player.name for player in view.players if player.seat == seat), f"Player {seat}")


def _names(view: View, seats: list[str]) -> str:
    return "Everyone" if len(seats) > 3 else series(_name(view, seat) for seat in seats)


def _speakable(phrase: str, view: View) -> str:
    spoken = {player.name: _spoken_name(player.name, player.seat) for player in view.players}
    if names := "|".join(map(re.escape, sorted(filter(None, spoken), key=len, reverse=True))):
        phrase = re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: spoken[found[0]], phrase)
    # Before another word, a lone A would be read as the article.
    return _cut(re.sub(r"\bPlayer A(?= )", "Player A,", plain(phrase)), LONGEST_PHRASE)


def _spoken_name(name: str, seat: str) -> str:
    """The voice is English, and would spell out other scripts letter by letter."""
    words = _cut(re.sub(r"[.,?]", "", plain(name)), LONGEST_NAME)
    return words if any(map(str.isalpha, words)) else f"Player {seat}"


def plain(text: str) -> str:
    """Latin letters, digits and a few stops. Brackets and control codes would steer the voice."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace(":", ",")
    kept = (
        each if each in "0123456789.,?'-" or unicodedata.name(each, "")[:5] == "LATIN" else " "
        for each in text
    )
    return " ".join("".join(kept).split())


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most + 1].rsplit(" ", 1)[0][:most]
