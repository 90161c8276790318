"""A working copy of a match while one command takes effect, and the changes that rules share."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Protocol

from dueltable.games.common.working_copy import EventLog
from dueltable.games.disc_duelers.cards import MAX_ACTIONS
from dueltable.games.disc_duelers.damage import damage_taken
from dueltable.games.disc_duelers.powers import Ability
from dueltable.games.disc_duelers.state import (
    NOBODY,
    Deck,
    Handling,
    Instruction,
    Match,
    Task,
    Turn,
)
from dueltable.games.protocol import Event

_INTERRUPTIONS = ("move-ally", "move-victim", "extra-turn", "move-now", "attack-now", "turn-now")


class DefeatRules(Protocol):
    """The part of a mode that damage calls on."""

    def knock_out(self, match: "WorkingMatch", slot: int) -> None: ...

    def after_defeats(
        self, match: "WorkingMatch", slots: Sequence[int], by: Mapping[int, int]
    ) -> None: ...


class WorkingMatch(Match, EventLog):
    def __init__(self, match: Match, defeat_rules: DefeatRules) -> None:
        Match.__init__(self, *_fields_of(match))
        EventLog.__init__(self)
        self._defeat_rules = defeat_rules
        self.new_tasks: list[Task] = []
        """They will go before those on the agenda."""

    def finish(self) -> tuple[Match, list[Event]]:
        return Match(*_fields_of(self)), self.events

    def instruct(self, text: str, kind: Handling = "", *discs: str) -> None:
        if (instruction := Instruction(text, kind, discs)) not in self.instructions:
            self.instructions += (instruction,)

    def change(self, slot: int, **changes: Any) -> None:
        discs = [*self.discs]
        discs[slot] = discs[slot]._replace(**changes)
        self.discs = tuple(discs)

    def advance(self, **changes: Any) -> None:
        self.course = self.course._replace(**changes)

    def give_turn(self, player: int) -> None:
        self.turn = Turn(player)
        self.say("turn", seat=self.lineup.players[player].seat)

    def make_ready(self, slots: Iterable[int]) -> None:
        for slot in slots:
            if not self.discs[slot].ready:
                self.change(slot, ready=True)

    def set_score(self, side: int, score: int) -> None:
        pairs = zip(self.sides, self.scores, strict=True)
        self.scores = tuple(score if own == side else old for own, old in pairs)

    def award(self, side: int, points: int, text: str, kind: str = "point") -> None:
        player = self.members(side)[0]
        self.set_score(side, self.scores[player] + points)
        self.say(kind, text, seat=self.lineup.players[player].seat, amount=points)

    def mark_fallen(self, slots: Iterable[int], spared: Container[int] = ()) -> None:
        for slot in slots:
            if slot in spared:
                self.change(slot, status="fallen", fall_costs=0)
                self.say("fall", disc=self.id_of(slot), amount=0)
            else:
                self.change(slot, status="fallen", fall_costs=None)
                self.say("fall", disc=self.id_of(slot))

    def heal(self, slot: int, amount: int) -> int:
        life = self.discs[slot].life
        if (healed := min(amount, self.full_life(slot) - life)) <= 0:
            return 0
        self.change(slot, life=life + healed)
        self.say("heal", disc=self.id_of(slot), amount=healed)
        return healed

    def hurt(self, damage: Mapping[int, int], by: Mapping[int, int] = MappingProxyType({})) -> None:
        """All of it lands first, so that no healing rescues a disc beaten in the same blow.

        `by` gives, for a disc that a power hurts, the disc with that power.
        """
        defeated = []
        for slot in sorted(damage):
            disc = self.discs[slot]
            if disc.shield and not disc.repairing:
                self.change(slot, shield=max(disc.shield - damage[slot], 0))
            if amount := damage_taken(disc, damage[slot]):
                survives = amount < disc.life
                self.change(slot, life=disc.life - amount if survives else 0)
                self.say("damage", disc=self.id_of(slot), amount=amount)
                if not survives:
                    defeated.append(slot)
        if not defeated:
            return
        actor = self.turn.actor
        for slot in defeated:
            self.trigger(slot, "defeat")
            self.knock_out(slot)
            self.say("defeat", disc=self.id_of(slot))
        self._defeat_rules.after_defeats(self, defeated, by)
        if actor is not None and any(self.side(slot) != self.side(actor) for slot in defeated):
            self.trigger(actor, "kill")

    def knock_out(self, slot: int) -> None:
        self.discard_items(slot, self.discs[slot].items)
        self.change(slot, life=0, shield=0, copied=None, skips=False, fall_costs=None, paused=None)
        self.change(slot, copied_actions=None)
        self._defeat_rules.knock_out(self, slot)

    def discard_items(self, slot: int, items: Iterable[int]) -> None:
        for item in items:
            self.take_item(slot, item)
            self.items = self.items._replace(discards=(*self.items.discards, item))

    def take_item(self, slot: int, item: int) -> None:
        self.set_items(slot, tuple(held for held in self.discs[slot].items if held != item))

    def set_items(self, slot: int, items: tuple[int, ...]) -> None:
        """The life and actions that an item gives come and go with it, but never the last life."""
        full, before = self.full_life(slot), self.allowance(slot)
        self.change(slot, items=items)
        if life := self.discs[slot].life:
            self.change(slot, life=max(life + self.full_life(slot) - full, 1))
        self.recount_actions(slot, before)

    def recount_actions(self, slot: int, before: tuple[int, int]) -> None:
        """A turn that it has begun gains or loses as much as its allowance has."""
        moves, attacks = (new - old for new, old in zip(self.allowance(slot), before, strict=True))

        def recounted(turn: Turn) -> Turn:
            if turn.actor != slot or turn.bonus:
                return turn
            return turn._replace(
                moves=min(max(turn.moves + moves, 0), MAX_ACTIONS),
                attacks=min(max(turn.attacks + attacks, 0), MAX_ACTIONS),
            )

        self.turn, self.suspended = recounted(self.turn), tuple(map(recounted, self.suspended))
        if paused := self.discs[slot].paused:
            self.change(slot, paused=recounted(paused))

    def draw(self, deck: Deck, count: int) -> tuple[tuple[int, ...], Deck]:
        """As many as there are, shuffling the discards back in at need."""
        if len(deck.cards) < count and deck.discards:
            shuffled, self.chance = self.chance.shuffle(deck.discards)
            deck = Deck(deck.cards + shuffled)
        return deck.cards[:count], deck._replace(cards=deck.cards[count:])

    def trigger(self, slot: int, moment: str, victim: int = NOBODY) -> None:
        for ability in self.power(slot).abilities:
            able = self.discs[slot].life or moment == "defeat"
            if ability.when != moment or not able or ability.written in self.discs[slot].spent:
                continue
            if ability.optional:
                self.new_tasks.append(Task("may", slot, other=victim, ability=ability.written))
            else:
                self.set_off(slot, ability, victim)

    def set_off(self, slot: int, ability: Ability, victim: int = NOBODY) -> None:
        if ability.once:
            self.change(slot, spent=(*self.discs[slot].spent, ability.written))
        self.new_tasks += [Task(word, slot, amount, victim) for word, amount in ability.effects]

    def interrupt(self, turn: Turn) -> None:
        """Tasks behind the mark "resume" wait until that bonus turn is over."""
        self.suspended += (self.turn._replace(declared=None, shots=0),)
        self.turn = turn
        self.new_tasks.append(Task("resume"))
        if len(self.suspended) == 1 and self.main_turn.actor is None:
            # Between turns, no turn's end is coming to settle its falls.
            self.new_tasks.append(Task("falls"))

    def halt(self, then: str) -> None:
        """Stop the turn and every bonus at once. Falls are still paid for."""
        self.turn = Turn(self.main_turn.player, self.main_turn.actor)
        if self.turn.actor is not None:
            self.advance(last_actor=self.turn.actor)
        self.suspended = self.agenda = ()
        kept = [task for task in self.new_tasks if task.kind not in _INTERRUPTIONS]
        self.new_tasks = [*kept, Task("falls"), Task(then)]


_fields_of = attrgetter(*(field.name for field in fields(Match)))
