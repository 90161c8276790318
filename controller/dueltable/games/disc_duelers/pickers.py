"""Prompts that pick a disc: first its side, and then its own number."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from dueltable.games.disc_duelers.powers import NO_POWER
from dueltable.games.disc_duelers.state import Match
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

Then = Callable[[str], Json | Callable[[], Prompt]]
"""What follows once a disc's id is known."""

_BUTTONS = 6


def seat_in_turn(match: Match) -> str:
    return match.lineup.players[match.turn.player].seat


def numbered(choices: Sequence[Choice], first: int) -> list[Choice]:
    """They keep clear of the numbers before `first`, even of those whose disc is gone."""
    return [choice._replace(key=key) for key, choice in enumerate(choices, first)]


class Picker(NamedTuple):
    match: Match
    text: str
    among: Collection[int]
    then: Then
    details: Mapping[str, str] = MappingProxyType({})

    def discs(self, side: int) -> list[Choice]:
        """In a team of players, a disc's number is its place in the team."""
        return [
            self._disc(slot, number)
            for number, slot in enumerate(self.match.slots_of(side), 1)
            if slot in self.among
        ]

    def sides(self) -> list[Choice]:
        return [
            Choice(self.match.side_name(side), partial(self.page, side), side + 1)
            for side in sorted({self.match.side(slot) for slot in self.among})
        ]

    def page(self, side: int) -> Prompt:
        return Prompt(seat_in_turn(self.match), self.text, self.discs(side))

    def prompt(self) -> Prompt:
        """The side is skipped when only one is possible."""
        sides = {self.match.side(slot) for slot in self.among}
        if len(sides) == 1:
            return self.page(sides.pop())
        detail = "First choose whose disc it is"
        return Prompt(seat_in_turn(self.match), self.text, self.sides(), detail)

    def briefly(self) -> list[Choice]:
        """A side with only one possible disc stands for that disc."""
        by_side: dict[int, list[int]] = {}
        for slot in sorted(self.among):
            by_side.setdefault(self.match.side(slot), []).append(slot)
        if len(by_side) == 1:
            return self.discs(*by_side)
        return [
            choice if len(slots) > 1 else self._disc(slots[0], side + 1)
            for choice, (side, slots) in zip(self.sides(), sorted(by_side.items()), strict=True)
        ]

    def _disc(self, slot: int, number: int) -> Choice:
        match, disc = self.match, self.match.id_of(slot)
        label = match.label(slot)
        if match.lineup.mode.in_teams:
            label = f"{disc} {match.lineup.players[match.owner(slot)].name}"
        return Choice(label, self.then(disc), number, self.details.get(disc, ""))


def pick_disc(match: Match, text: str, among: Collection[int], then: Then) -> Prompt:
    return Picker(match, text, among, then).prompt()


def any_disc_choices(
    match: Match, text: str, then: Then, usual: Sequence[Choice] = (), rare: Sequence[Choice] = ()
) -> list[Choice]:
    """Every disc on the table in the fewest presses, and then the other choices."""
    picker, sides = Picker(match, text, match.on_table(), then), max(match.sides) + 1
    if match.lineup.mode.flick_keys:
        # In a sport or a race, damage is the rarer news.
        return numbered([Choice("Damage", picker.prompt), *usual, *rare], 1)
    if sides > 2 or match.lineup.mode.in_teams:
        return [*picker.sides(), *numbered([*usual, *rare], sides + 1)]
    own, rival = match.turn.player, 1 - match.turn.player

    def after(player: int) -> int:
        return max(_BUTTONS, len(match.lineup.players[player].slots) + 1)

    def own_page() -> Prompt:
        return Prompt(seat_in_turn(match), text, picker.discs(own) + numbered(rare, after(own)))

    has_own = any(slot in picker.among for slot in match.lineup.players[own].slots)
    rest = [Choice("Own disc", own_page)] if has_own or rare else []
    if not is_plain(match) and match.turn.actor is not None:
        actor = match.id_of(match.turn.actor)
        rest = [Choice(f"Itself ({actor})", then(actor)), *rest, *usual]
    return picker.discs(rival) + numbered(rest, after(rival))


def is_plain(match: Match) -> bool:
    """Nothing can happen but damage."""
    lineup = match.lineup
    cards = (lineup.characters[disc.card] for disc in match.discs)
    powerless = all(card.power is NO_POWER and not card.text for card in cards)
    return powerless and not (lineup.items or lineup.mode.flick_keys)


def by_alphabet(seat: str, text: str, choices: Sequence[Choice]) -> Prompt:
    """A long sorted list as ranges of names, so that any one takes few presses."""
    if len(choices) <= _BUTTONS:
        return Prompt(seat, text, choices)
    size = _BUTTONS
    while size * _BUTTONS < len(choices):
        size *= _BUTTONS
    size = size if size == _BUTTONS else -(-len(choices) // _BUTTONS)
    ranges = [
        Choice(f"{part[0].label} to {part[-1].label}", partial(by_alphabet, seat, text, part))
        if len(part) > 1
        else part[0]
        for part in (choices[start : start + size] for start in range(0, len(choices), size))
    ]
    return Prompt(seat, text, ranges)
