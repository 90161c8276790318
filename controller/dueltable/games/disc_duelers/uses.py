"""What the acting disc may choose to use, an item or a power, and what that costs."""

from collections.abc import Sequence
from typing import NamedTuple

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.cards import PASSIVE
from dueltable.games.disc_duelers.commands import Use
from dueltable.games.disc_duelers.items import (
    held_item,
)
from dueltable.games.disc_duelers.lookup import acting_disc
from dueltable.games.disc_duelers.powers import USE, Ability, Effect, ability_in_words
from dueltable.games.disc_duelers.state import Match, Task
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.messages.wire import Json


class Usable(NamedTuple):
    name: str
    detail: str
    command: Json
    effects: Sequence[Effect]


def usable(match: Match) -> list[Usable]:
    """The items and abilities that the acting disc can pay for now."""
    actor = match.turn.actor
    if actor is None or match.turn.bonus:
        return []
    found = []
    for number, ability in enumerate(_chosen_abilities(match, actor), 1):
        unspent = ability.written not in match.discs[actor].spent
        if unspent and _can_pay(match, ability.action, ability.cost):
            words, command = ability_in_words(ability).capitalize(), {"do": "use", "power": number}
            found.append(Usable("its power", words, command, ability.effects))
    for item in (match.lineup.items[held] for held in match.discs[actor].items):
        if item.action != PASSIVE and _can_pay(match, item.action, item.cost):
            effects = [effect for ability in item.power.abilities for effect in ability.effects]
            found.append(Usable(item.name, item.detail, {"do": "use", "item": item.name}, effects))
    return found


def use(match: WorkingMatch, command: Use) -> None:
    actor = acting_disc(match)
    if match.turn.bonus:
        raise Refusal("bonus-turn", "A bonus gives flicks only. Use it in the disc's own turn.")
    if command.item is not None and command.power is None:
        _use_item(match, actor, held_item(match, actor, command.item))
    elif command.power is not None and command.item is None:
        _use_power(match, actor, command.power)
    else:
        raise Refusal("bad-command", 'use takes an "item" by name, or "power": 1.')


def _use_item(match: WorkingMatch, actor: int, held: int) -> None:
    item = match.lineup.items[held]
    if item.action == PASSIVE:
        raise Refusal("passive-item", f"{item.name} is always on, and is not used.")
    _pay(match, item.name, item.action, item.cost)
    match.say("use", f"{match.label(actor)} uses {item.name}", disc=match.id_of(actor))
    if item.wording and not (item.power.traits or item.power.abilities):
        match.instruct(f"By hand: {item.wording}", "rearrange")
    match.turn = match.turn._replace(boosts=(*match.turn.boosts, held))
    gains = [(f"gain-{actions}", item.power.has(actions)) for actions in ("moves", "attacks")]
    match.new_tasks += [Task(word, actor, amount) for word, amount in gains if amount]
    for ability in filter(_comes_with_the_item, item.power.abilities):
        match.set_off(actor, ability)
    if not item.reusable:
        match.discard_items(actor, [held])


def _use_power(match: WorkingMatch, actor: int, number: int) -> None:
    abilities, disc = _chosen_abilities(match, actor), match.id_of(actor)
    if not 1 <= number <= len(abilities):
        raise Refusal(
            "no-power", f"{disc} has {len(abilities)} powers to use, so none is {number}."
        )
    ability = abilities[number - 1]
    if ability.written in match.discs[actor].spent:
        raise Refusal("power-spent", f"{disc} may use that power only once.")
    _pay(match, "That power", ability.action, ability.cost)
    match.say("use", f"{match.label(actor)} uses its power", disc=disc)
    match.set_off(actor, ability)


def _comes_with_the_item(ability: Ability) -> bool:
    return ability.when == USE and not (ability.cost or ability.once)


def _chosen_abilities(match: Match, slot: int) -> list[Ability]:
    return [a for a in match.power(slot).abilities if a.when == USE and not _comes_with_the_item(a)]


def _can_pay(match: Match, action: str, cost: int) -> bool:
    return cost <= (match.turn.moves if action == "move" else match.turn.attacks)


def _pay(match: WorkingMatch, what: str, action: str, cost: int) -> None:
    if not _can_pay(match, action, cost):
        message = f"{what} costs {cost} {action}{'s' * (cost != 1)}, and too few are left."
        raise Refusal("no-actions", message)
    turn = match.turn
    moves, attacks = (cost, 0) if action == "move" else (0, cost)
    match.turn = turn._replace(
        moves=turn.moves - moves, attacks=turn.attacks - attacks, declared=None, shots=0
    )
