"""What the table remembers of its teaching. It is no part of the match, so undo leaves it alone."""

from dataclasses import dataclass

from dueltable.messages.lessons import Lesson


@dataclass(frozen=True, slots=True)
class Teaching:
    wanted: bool = True
    """False once lessons have been turned off for every match."""
    match: str | None = None
    """The match that the fields below are about."""
    on: bool = False
    taught: tuple[str, ...] = ()
    showing: tuple[Lesson, ...] = ()
    turn: str = ""
    """The turn in which the lessons that are showing were given. The next one clears them."""
