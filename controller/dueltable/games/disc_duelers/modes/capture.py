"""Point Capture, with its Rotating Roster, and Team Play: defeats score, and discs come back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.mode_settings import DraftSizes
from dueltable.games.disc_duelers.modes.classic import ReadyCycle
from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, Mode, number_offer
from dueltable.games.disc_duelers.state import Match, Task, Turn
from dueltable.games.disc_duelers.tasks import Question, TaskHandler, any_of, automatic, which_discs
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.protocol import REVEAL, ModeInfo, Offer

_ROSTER_DRAW = 3
_SPLITS = dict.fromkeys(range(7, 17), (2,)) | {9: (3,), 12: (3, 4), 15: (3,), 16: (4,)}
_OFFERS = (
    *USUAL_OFFERS,
    number_offer("target", "Points to win", 7, 11),
    Offer("rotating_roster", "Rotating roster", (("off", False), ("on", True))),
)


def _draw_replacements(match: WorkingMatch, task: Task) -> None:
    cards, match.characters = match.draw(match.characters, _ROSTER_DRAW)
    if cards:
        match.say(REVEAL)
        match.new_tasks.append(Task("replace", task.disc, cards=cards))


def _which_replacement(match: Match, task: Task) -> Question | None:
    if match.discs[task.disc].life:
        # A correction has taken the defeat back.
        return None
    cards = [match.lineup.characters[card] for card in task.cards]
    details = {str(card.name): card.detail for card in cards}
    text = f"Who replaces {match.label(task.disc)}?"
    return Question(match.owner(task.disc), text, {n: n for n in details}, details=details)


def _replace(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    fallen, deck = match.discs[task.disc].card, match.characters
    if not picked:
        match.characters = deck._replace(discards=(*deck.discards, *task.cards))
        return
    chosen = next(card for card in task.cards if match.lineup.characters[card].name in picked)
    rejects = [card for card in task.cards if card != chosen]
    # `start` may have written the card out, or named it for two discs.
    if fallen in match.lineup.dealable and [disc.card for disc in match.discs].count(fallen) == 1:
        rejects.append(fallen)
    match.characters = deck._replace(discards=(*deck.discards, *rejects))
    match.say(
        "replace", f"{picked[0]} replaces {match.label(task.disc)}", disc=match.id_of(task.disc)
    )
    match.change(task.disc, card=chosen, spent=())


_ROSTER_HANDLERS = {
    "roster": automatic(_draw_replacements),
    "replace": TaskHandler(_replace, _which_replacement),
}


def _respawn(match: WorkingMatch, slot: int, where: str) -> None:
    match.change(slot, life=match.full_life(slot), status="table")
    match.say("respawn", f"{match.label(slot)} returns", disc=match.id_of(slot))
    match.instruct(f"Put {match.label(slot)} {where}")


class _ScoresDefeats(Mode):
    options = frozenset({"target", "rotating_roster"})

    def knock_out(self, match: WorkingMatch, slot: int) -> None:
        match.change(slot, status="defeated")

    def after_defeats(
        self, match: WorkingMatch, slots: Sequence[int], by: Mapping[int, int]
    ) -> None:
        active = match.sides[match.last_to_play]
        scorers = Counter(active for slot in slots if match.side(slot) != active)
        in_return = (match.side(by[s]) for s in slots if s in by and match.side(s) == active)
        scorers.update(side for side in in_return if side != active)
        for side, points in scorers.items():
            match.award(side, points, f"{match.side_name(side)} scores {points}")
        if match.lineup.options.rotating_roster:
            match.new_tasks += [Task("roster", slot) for slot in slots]

    def winners(self, match: Match) -> list[int] | None:
        """Two sides that reach the target in one blow draw."""
        leaders = super().winners(match)
        return [] if leaders and len({match.sides[p] for p in leaders}) > 1 else leaders


class PointCapture(_ScoresDefeats, ReadyCycle):
    info = ModeInfo(
        "point-capture",
        "Point Capture",
        range(2, 7),
        _OFFERS,
        about="Each defeat scores, and beaten discs return",
    )
    handlers = MappingProxyType(_ROSTER_HANDLERS)

    def in_cycle(self, match: Match, player: int) -> Sequence[int]:
        return () if player in match.withdrawn else match.lineup.players[player].slots

    def candidates(self, match: Match) -> list[int]:
        return [slot for slot in self.in_cycle(match, match.turn.player) if match.discs[slot].ready]

    def why_not(self, match: Match, slot: int) -> Refusal:
        if match.owner(slot) == match.turn.player:
            message = f"{match.id_of(slot)} is not ready: the rest of its team must act first."
            return Refusal("unready", message)
        return super().why_not(match, slot)

    def activate(self, match: WorkingMatch, slot: int) -> None:
        super().activate(match, slot)
        if match.discs[slot].status == "defeated":
            _respawn(match, slot, "on any edge")


def _who_is_in_the_zone(match: Match, task: Task) -> Question | None:
    if max(match.sides) != 1:
        return None
    side = match.sides[match.turn.player]
    text = f"Which of {match.side_name(side)}'s discs lie within 3 in of the far edge?"
    slots = [slot for slot in match.on_table() if match.side(slot) == side]
    return any_of(which_discs(match, match.turn.player, text, slots), "None")._replace(anyone=True)


def _score_the_zone(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    if picked:
        side = match.sides[match.turn.player]
        text = f"{match.side_name(side)} scores {len(picked)} in the zone: {', '.join(picked)}"
        match.award(side, len(picked), text)


def _next_team(match: WorkingMatch, task: Task) -> None:
    side = (match.sides[match.turn.player] + 1) % (max(match.sides) + 1)
    if side == match.sides[match.lineup.first]:
        match.advance(round=match.course.round + 1)
    match.make_ready(match.slots_of(side))
    for slot in match.slots_of(side):
        if match.discs[slot].status == "defeated" and match.owner(slot) not in match.withdrawn:
            _respawn(match, slot, "on its team's side")
    match.give_turn(match.members(side)[0])


class TeamPlay(_ScoresDefeats):
    info = ModeInfo(
        "team",
        "Team Play",
        tuple(_SPLITS),
        _OFFERS,
        about="One disc each, in teams of a large group",
    )
    options = _ScoresDefeats.options | {"teams"}
    handlers = MappingProxyType(
        _ROSTER_HANDLERS
        | {
            "zone": TaskHandler(_score_the_zone, _who_is_in_the_zone),
            "next-team": automatic(_next_team),
        }
    )
    draft = "deal-three"
    in_teams = True
    after_a_fall = "on their own team's side"

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(3, 1)

    def splits(self, players: int) -> Sequence[int]:
        return _SPLITS[players]

    def candidates(self, match: Match) -> list[int]:
        side = match.sides[match.turn.player]
        return [s for s in match.on_table() if match.side(s) == side and match.discs[s].ready]

    def may_cut_in(self, match: Match) -> list[int]:
        return [] if match.turn.bonus else self.candidates(match)

    def left_paused(self, match: Match) -> list[int]:
        waiting = self.candidates(match) if match.turn.actor is None else []
        return waiting if all(match.discs[slot].paused for slot in waiting) else []

    def after_turn(self, match: WorkingMatch) -> None:
        if waiting := self.candidates(match):
            match.turn = Turn(match.owner(waiting[0]))
        else:
            match.new_tasks += (Task("zone"), Task("next-team"))
