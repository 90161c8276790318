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
from dueltable.games.disc_duelers.duties import Duty, Question, slots_of, unasked, which_discs
from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, DraftSizes, Mode, number_offer
from dueltable.games.disc_duelers.naming import on_table
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Match, Task, Turn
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
    return [slot for slot in match.course.order if match.discs[slot].status != "finished"]


def _new_round(play: Play) -> None:
    play.advance(round=play.course.round + 1)
    play.make_ready(_racing(play))
    _set_the_order(play)


def _set_the_order(play: Play) -> None:
    """A stable sort, so that ties keep the earlier order until the players say otherwise."""
    order = sorted(_racing(play), key=lambda slot: play.discs[slot].gates)
    play.advance(order=tuple(order))
    ties = (tuple(tied) for _, tied in groupby(order, lambda slot: play.discs[slot].gates))
    play.fresh += [Task("order", cards=tied) for tied in ties if len(tied) > 1]
    play.fresh.append(Task("start-round"))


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
        hears_late_news=True,
    )


def _put_in_order(play: Play, task: Task, picked: Sequence[str]) -> None:
    tied = iter(dict.fromkeys((*slots_of(play, picked), *task.cards)))
    play.advance(order=tuple(next(tied) if s in task.cards else s for s in play.course.order))


def _call_next(play: Play) -> None:
    for slot in _racing(play):
        if play.discs[slot].ready:
            if play.discs[slot].life:
                play.give_turn(play.owner(slot))
                return
            _repair(play, slot, "must repair")
    _new_round(play)


def _repair(play: Play, slot: int, does: str) -> None:
    play.say("repair", f"{play.label(slot)} {does}", disc=play.id_of(slot))
    play.heal(slot, play.full_life(slot))
    play.change(slot, ready=False, repairing=True, skips=False)


class Racing(Mode):
    info = ModeInfo("racing", "Racing", range(2, 7), _OFFERS)
    options = frozenset({"gates", "laps"})
    flick_keys = frozenset({"gates"})
    duties = MappingProxyType(
        {
            "order": Duty(_put_in_order, _who_is_last),
            "start-round": unasked(lambda play, task: _call_next(play)),
        }
    )
    has_setup_round = False
    beaten = "breaks down"
    after_a_fall = "near the exit, and past no new gate"

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(6, 3)

    def begin(self, play: Play) -> None:
        slots, first, count = play.lineup.slots, play.lineup.first, len(play.sides)
        order = sorted(
            range(len(slots)), key=lambda s: (slots[s].number, (slots[s].owner - first) % count)
        )
        play.advance(order=tuple(order))
        play.instruct("Line the discs up behind the finish line", "rearrange")

    def candidates(self, match: Match) -> list[int]:
        slot = next((slot for slot in _racing(match) if match.discs[slot].ready), None)
        if slot is None or match.owner(slot) != match.turn.player or not match.discs[slot].life:
            return []
        return [slot]

    def why_not(self, match: Match, slot: int) -> Refusal:
        on_table(match, match.id_of(slot))
        due = match.id_of(self.candidates(match)[0])
        return Refusal("not-your-turn", f"Discs race from last place to first: {due} is next.")

    def activate(self, play: Play, slot: int) -> None:
        play.change(slot, ready=False, repairing=False)

    def repair(self, play: Play, slot: int) -> None:
        _repair(play, slot, "repairs")
        play.turn = Turn(play.owner(slot))
        _call_next(play)

    def knock_out(self, play: Play, slot: int) -> None:
        """It stays on the track."""

    def after_turn(self, play: Play) -> None:
        _call_next(play)

    def flick_in_words(self, match: Match, flick: Flick, contacts: Contacts) -> list[str]:
        phrases = []
        for disc, count in Counter(flick.gates).items():
            slot = on_table(match, disc)
            left = race_length(match) - match.discs[slot].gates
            if count > left:
                raise Refusal("bad-command", f"{disc} has only {left} gates left to pass.")
            passed = gate_name(next_gate(match, slot)) if count == 1 else f"{count} gates"
            phrases.append(f"{disc} finishes" if count == left else f"{disc} passes {passed}")
        return phrases

    def after_flick(self, play: Play, flick: Flick, contacts: Contacts) -> None:
        for slot in slots_of(play, flick.gates):
            # Of two who finish in one flick, the first may already have won.
            if self.winners(play) is None:
                self._cross(play, slot, "")

    def pass_gate(self, play: Play, slot: int) -> None:
        if play.discs[slot].status != "fallen":
            on_table(play, play.id_of(slot))
        self._cross(play, slot, f"{play.id_of(slot)} passes {gate_name(next_gate(play, slot))}")
        racers = (play.discs[racer] for racer in _racing(play))
        unflicked = all(disc.ready or disc.repairing for disc in racers)
        if play.course.round and unflicked and play.turn.actor is None:
            # It was passed by the last flick of the round before, and is only told now.
            play.agenda = ()
            _set_the_order(play)

    def _cross(self, play: Play, slot: int, text: str) -> None:
        play.say("gate", text, disc=play.id_of(slot), gate=next_gate(play, slot))
        self.set_gates(play, slot, play.discs[slot].gates + 1)

    def set_gates(self, play: Play, slot: int, gates: int) -> None:
        length, side, finished = race_length(play), play.side(slot), play.course.finished
        if gates > length:
            raise Refusal("bad-command", f"The whole race has {length} gates, not {gates}.")
        play.change(slot, gates=gates)
        if gates == length and slot not in finished:
            play.change(slot, status="finished", ready=False)
            play.advance(finished=(*finished, slot))
            play.award(side, 1, f"{play.label(slot)} is number {len(finished) + 1} home", "finish")
        elif gates < length and slot in finished:
            order = tuple(dict.fromkeys((*play.course.order, slot)))
            play.change(slot, status="table")
            play.advance(finished=tuple(s for s in finished if s != slot), order=order)
            play.set_score(side, play.scores[play.owner(slot)] - 1)

    def winners(self, match: Match) -> list[int] | None:
        home: Counter[int] = Counter()
        for side in map(match.side, match.course.finished):
            home[side] += 1
            if home[side] >= min(FINISHERS, len(match.slots_of(side))):
                return match.members(side)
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
        return [*match.course.finished, *reversed(by_gates)]


class TeamRacing(Racing):
    info = ModeInfo("team-racing", "Team Racing", (9, 12, 15, 18, 21), _OFFERS)
    options = Racing.options | {"teams"}
    draft = "deal-three"
    in_teams = True

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(3, 1)

    def splits(self, players: int) -> Sequence[int]:
        return (players // _TEAM,)
