"""What a task on the agenda does, and what it may first have to ask."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from dueltable.games.disc_duelers.state import Match, Task
from dueltable.games.disc_duelers.working_match import WorkingMatch


class Question(NamedTuple):
    player: int
    text: str
    options: Mapping[str, str]
    """Each answer, with its label."""
    least: int = 1
    most: int = 1
    default: Sequence[str] | None = None
    """What stands if play goes on without an answer."""
    default_label: str = ""
    """Set if OK gives the default."""
    detail: str = ""
    details: Mapping[str, str] = MappingProxyType({})
    """A second line for each answer."""
    anyone: bool = False
    """It is about a fact on the table, and nobody's choice."""
    of_discs: bool = False
    offer: str = ""
    """Set if the answer is nearly always the default: the label of a choice that asks it."""
    allows_late_reports: bool = False
    """It stays open while the players report a goal, gate or crate in the turn just ended."""


class TaskHandler(NamedTuple):
    do: Callable[[WorkingMatch, Task, Sequence[str]], None]
    """Given what was picked. It must bear an empty answer, for when there was nothing to ask."""
    ask: Callable[[Match, Task], Question | None] = lambda match, task: None


def automatic(do: Callable[[WorkingMatch, Task], None]) -> TaskHandler:
    return TaskHandler(lambda match, task, picked: do(match, task))


def which_discs(match: Match, player: int, text: str, slots: Iterable[int]) -> Question:
    options = {match.id_of(slot): match.label(slot) for slot in slots}
    return Question(player, text, options, of_discs=True)


def any_of(question: Question, none: str) -> Question:
    """The same question, with any number of answers."""
    return question._replace(least=0, most=len(question.options), default=(), default_label=none)


def slots_of(match: Match, picked: Iterable[str]) -> list[int]:
    return [match.lineup.slot_by_id[disc] for disc in picked]
