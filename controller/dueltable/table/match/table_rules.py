"""What the table adds to every game's rules: the clock, conceding, and a name given late."""

from collections.abc import Sequence
from dataclasses import replace

from dueltable.errors import Refusal
from dueltable.games.common.seats import acting_player
from dueltable.games.protocol import Event, Result
from dueltable.games.setup import Naming, unnamed
from dueltable.messages.wire import Json
from dueltable.phrases import series
from dueltable.table.match import concessions, time_limit
from dueltable.table.regulars import key_of
from dueltable.table.state import Step
from dueltable.validation import parse


def result_of(step: Step) -> Result | None:
    game = step.match.game
    stopped = step.forfeited or step.ran_out
    result = game.standing(step.game_state) if stopped else game.result(step.game_state)
    return concessions.ranked(step, result) if result and step.conceded else result


def apply(head: Step, command: Json) -> tuple[Step, Sequence[Event]]:
    """`head` as the command leaves it. `timeline.new_step` makes a step of that."""
    verb = command["do"]
    if head.forfeited:
        raise Refusal("match-over", "The match was conceded. Undo, or start another.")
    if head.ran_out and verb != "adjust":
        raise Refusal("match-over", "The match ended on time. Undo, or start another.")
    events: Sequence[Event]
    if verb == "time":
        after, events = time_limit.call(head)
    elif verb == "concede":
        after, events = concessions.concede(head, command)
    elif verb == "name-seat":
        after, events = name_late(head, command)
    else:
        game_state, events = head.match.game.apply(head.game_state, command)
        after = replace(head, game_state=game_state)
    if (after.forfeited or after.ran_out) and (result := result_of(after)):
        leaders = series(map(after.match.name_of, result.winners))
        words = f"{leaders} win{'s' * (len(result.winners) == 1)}" if leaders else "A draw"
        words += " on time" * after.ran_out
        events = [*events, Event("over", words, {"winners": list(result.winners)})]
    return after, events


def name_late(head: Step, command: Json) -> tuple[Step, list[Event]]:
    """For someone who was still typing when the match began."""
    asked, match = parse(Naming, command, "name-seat"), head.match
    acting_player(match.setup.seats, asked.player, command.get("seat"))
    was = match.name_of(asked.player)
    if asked.name is None or was != unnamed(asked.player) or match.setup.ref is not None:
        raise names_are_fixed()
    if key_of(asked.name) in (key_of(player.name) for player in match.setup.players):
        raise name_taken(asked.name)
    match, game = match.renamed(asked.player, asked.name), match.game
    game_state = game.restore(match.setup, game.save(head.game_state), game.state_version)
    told = Event("name", f"{was} is {asked.name}", {"seat": asked.player})
    return replace(head, match=match, game_state=game_state), [told]


def names_are_fixed() -> Refusal:
    return Refusal("match-unfinished", "Names are changed in the lobby, between matches.")


def name_taken(name: str) -> Refusal:
    return Refusal("name-taken", f"Another seat is called {name}. Add an initial or a number.")
