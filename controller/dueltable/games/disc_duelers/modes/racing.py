"""Racing and Team Racing: gates in order, the last disc first, and repairs in place of defeat.

Gate 0 is the start and the finish. A disc's `gates` counts those that it has passed since.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from types import MappingProxyType

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts
from dueltable.games.disc_duelers.lookup import on_table
from dueltable.games.disc_duelers.mode_settings import DraftSizes
from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, Mode, number_offer
from dueltable.games.disc_duelers.state import Match, Task, Turn
from dueltable.games.disc_duelers.tasks import (
    Question,
    TaskHandler,
    automatic,
    slots_of,
    which_discs,
)
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.protocol import ModeInfo
from dueltable.messages.wire import Json

FINISHERS = 2
_TEAM = 3
_OFFERS = (
    *USUAL_OFFERS,
    number_offer("gates", "Gates, with the finish", 4, 2, 3, 5, 6, 8),
    number_offer("laps", "Laps", 1, 2, 3),
)


def race_length(match: Match) -> int:
    return match.lineup.options.gates * match.lineup.options.laps


def next_gate(match: Match, slot: int) -> int:
    return (match.discs[slot].gates + 1) % match.lineup.options.gates


def gate_name(gate: int) -> str:
    return f"gate {gate}" if gate else "the finish line"


def _racing(match: Match) -> list[int]:
    """In this round's order."""
    gone = ("finished", "defeated")
    return [slot for slot in match.course.order if match.discs[slot].status not in gone]


def _new_round(match: WorkingMatch) -> None:
    match.advance(round=match.course.round + 1)
    match.make_ready(_racing(match))
    _set_the_order(match)


def _set_the_order(match: WorkingMatch) -> None:
    """A stable sort, so that ties keep the earlier order until the players say otherwise."""
    order = sorted(_racing(match), key=lambda slot: match.discs[slot].gates)
    match.advance(order=tuple(order))
    ties = (tuple(tied) for _, tied in groupby(order, lambda slot: match.discs[slot].gates))
    match.new_tasks += [Task("order", cards=tied) for tied in ties if len(tied) > 1]
    match.new_tasks.append(Task("start-round"))


def _who_is_last(match: Match, task: Task) -> Question:
    goal = gate_name(next_gate(match, task.cards[0]))
    question = which_discs(match, match.turn.player, f"Who is furthest from {goal}?", task.cards)
    return question._replace(
        least=0,
        most=len(task.cards) - 1,
        default=(),
        default_label="As before",
        detail=f"Press them from the back. As before: {', '.join(question.options)}",
        anyone=True,
        allows_late_reports=True,
    )


def _put_in_order(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    tied = iter(dict.fromkeys((*slots_of(match, picked), *task.cards)))
    match.advance(order=tuple(next(tied) if s in task.cards else s for s in match.course.order))


def _call_next(match: WorkingMatch) -> None:
    for slot in _racing(match):
        if match.discs[slot].ready:
            if match.discs[slot].life:
                match.give_turn(match.owner(slot))
                return
            _repair(match, slot, "must repair")
    _new_round(match)


def _repair(match: WorkingMatch, slot: int, does: str) -> None:
    match.say("repair", f"{match.label(slot)} {does}", disc=match.id_of(slot))
    match.heal(slot, match.full_life(slot))
    match.change(slot, ready=False, repairing=True, skips=False)


class Racing(Mode):
    info = ModeInfo(
        "racing", "Racing", range(2, 7), _OFFERS, about="Flick through the gates, and finish first"
    )
    options = frozenset({"gates", "laps"})
    flick_keys = frozenset({"gates"})
    handlers = MappingProxyType(
        {
            "order": TaskHandler(_put_in_order, _who_is_last),
            "start-round": automatic(lambda match, task: _call_next(match)),
        }
    )
    has_setup_round = False
    beaten = "breaks down"
    after_a_fall = "near the exit, and past no new gate"

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(6, 3)

    def begin(self, match: WorkingMatch) -> None:
        slots, first, count = match.lineup.slots, match.lineup.first, len(match.sides)
        order = sorted(
            range(len(slots)), key=lambda s: (slots[s].number, (slots[s].owner - first) % count)
        )
        match.advance(order=tuple(order))
        match.instruct("Line the discs up behind the finish line", "rearrange")

    def candidates(self, match: Match) -> list[int]:
        slot = next((slot for slot in _racing(match) if match.discs[slot].ready), None)
        if slot is None or match.owner(slot) != match.turn.player or not match.discs[slot].life:
            return []
        return [slot]

    def why_not(self, match: Match, slot: int) -> Refusal:
        on_table(match, match.id_of(slot))
        due = match.id_of(self.candidates(match)[0])
        return Refusal("not-your-turn", f"Discs race from last place to first: {due} is next.")

    def activate(self, match: WorkingMatch, slot: int) -> None:
        match.change(slot, ready=False, repairing=False)

    def repair(self, match: WorkingMatch, slot: int) -> None:
        _repair(match, slot, "repairs")
        match.turn = Turn(match.owner(slot))
        _call_next(match)

    def knock_out(self, match: WorkingMatch, slot: int) -> None:
        """It stays on the track."""

    def after_turn(self, match: WorkingMatch) -> None:
        _call_next(match)

    def describe_flick(self, match: Match, flick: Flick, contacts: Contacts) -> list[str]:
        phrases = []
        for disc, count in Counter(flick.gates).items():
            slot = on_table(match, disc)
            left = race_length(match) - match.discs[slot].gates
            if count > left:
                raise Refusal("bad-command", f"{disc} has only {left} gates left to pass.")
            passed = gate_name(next_gate(match, slot)) if count == 1 else f"{count} gates"
            does = "finishes" if count == left else f"passes {passed}"
            phrases.append(f"{match.label(slot)} {does}")
        return phrases

    def after_flick(self, match: WorkingMatch, flick: Flick, contacts: Contacts) -> None:
        for slot in slots_of(match, flick.gates):
            # Of two who finish in one flick, the first may already have won.
            if self.winners(match) is None:
                self._cross(match, slot, "")

    def pass_gate(self, match: WorkingMatch, slot: int) -> None:
        if match.discs[slot].status != "fallen":
            on_table(match, match.id_of(slot))
        self._cross(match, slot, f"{match.label(slot)} passes {gate_name(next_gate(match, slot))}")
        racers = (match.discs[racer] for racer in _racing(match))
        unflicked = all(disc.ready or disc.repairing for disc in racers)
        if match.course.round and unflicked and match.turn.actor is None:
            # It was passed by the last flick of the round before, and is only told now.
            match.agenda = ()
            _set_the_order(match)

    def _cross(self, match: WorkingMatch, slot: int, text: str) -> None:
        match.say("gate", text, disc=match.id_of(slot), gate=next_gate(match, slot))
        self.set_gates(match, slot, match.discs[slot].gates + 1)

    def set_gates(self, match: WorkingMatch, slot: int, gates: int) -> None:
        length, side, finished = race_length(match), match.side(slot), match.course.finished
        if gates > length:
            raise Refusal("bad-command", f"The whole race has {length} gates, not {gates}.")
        match.change(slot, gates=gates)
        if gates == length and slot not in finished:
            match.change(slot, status="finished", ready=False)
            match.advance(finished=(*finished, slot))
            match.award(
                side, 1, f"{match.label(slot)} is number {len(finished) + 1} home", "finish"
            )
        elif gates < length and slot in finished:
            order = tuple(dict.fromkeys((*match.course.order, slot)))
            match.change(slot, status="table")
            match.advance(finished=tuple(s for s in finished if s != slot), order=order)
            match.set_score(side, match.scores[match.owner(slot)] - 1)

    def winners(self, match: Match) -> list[int] | None:
        home: Counter[int] = Counter()
        for side in map(match.side, match.course.finished):
            home[side] += 1
            if home[side] >= min(FINISHERS, len(match.slots_of(side))):
                return match.members(side)
        if home and not _racing(match):
            # So many have conceded that no team has two racers left.
            return match.members(match.side(match.course.finished[0]))
        return None

    def rank(self, match: Match, player: int) -> tuple[int, ...]:
        """By the disc that the side needs second, and then by its best."""
        places = self._places(match)
        own = sorted(places.index(slot) for slot in match.slots_of(match.sides[player]))
        return tuple(-place for place in reversed(own[:FINISHERS]))

    def shown(self, match: Match) -> Json:
        options = match.lineup.options
        return {
            "race": {
                "gates": options.gates,
                "laps": options.laps,
                "round": match.course.round + 1,
                "order": [match.id_of(slot) for slot in _racing(match)],
                "places": [match.id_of(slot) for slot in self._places(match)],
            }
        }

    def _places(self, match: Match) -> list[int]:
        """The leader first."""
        racing = _racing(match) if match.course.order else range(len(match.discs))
        by_gates = sorted(racing, key=lambda slot: match.discs[slot].gates)
        placed = [*match.course.finished, *reversed(by_gates)]
        return [*placed, *(slot for slot in range(len(match.discs)) if slot not in placed)]


class TeamRacing(Racing):
    info = ModeInfo(
        "team-racing",
        "Team Racing",
        (9, 12, 15, 18, 21),
        _OFFERS,
        about="A race for teams of three, with one disc each",
    )
    options = Racing.options | {"teams"}
    draft = "deal-three"
    in_teams = True

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(3, 1)

    def splits(self, players: int) -> Sequence[int]:
        return (players // _TEAM,)
