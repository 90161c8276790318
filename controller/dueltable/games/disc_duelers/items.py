"""Crates, and the items that come out of them."""

from collections.abc import Sequence
from typing import NamedTuple

from dueltable.games.disc_duelers.cards import PASSIVE
from dueltable.games.disc_duelers.commands import Use
from dueltable.games.disc_duelers.duties import Duty, Question
from dueltable.games.disc_duelers.naming import acting_disc
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.powers import USE, Ability, Effect, ability_in_words
from dueltable.games.disc_duelers.state import Match, Task
from dueltable.games.protocol import REVEAL
from dueltable.messages.errors import Refusal, quote
from dueltable.messages.wire import Json

HANDS = 2
FEWEST_CRATES, MOST_CRATES = 3, 6


def drop_first_crates(play: Play) -> None:
    players = play.lineup.players
    count = min(max(FEWEST_CRATES, len(players) // 2), MOST_CRATES)
    names = (players[(play.lineup.first + drop) % len(players)].name for drop in range(count))
    play.advance(crates=count)
    play.instruct(f"Drop {count} crates from a foot up, one each: {', '.join(names)}")


def drop_again(play: Play, count: int) -> None:
    """It falls to the right-hand neighbour, or to the team that played before."""
    side = (play.sides[play.last_to_play] - 1) % (max(play.sides) + 1)
    crates = "the crate" if count == 1 else f"{count} crates"
    play.instruct(f"{play.side_name(side)}: drop {crates} again")


def open_crates(play: Play, openers: Sequence[int], fallen: int = 0) -> None:
    if play.lineup.mode.refills_crates:
        fallen += len(openers)
    else:
        play.advance(crates=play.course.crates - len(openers))
    if fallen:
        drop_again(play, fallen)
    for slot in openers:
        draw_items(play, slot, 1)
        play.trigger(slot, "crate")


def draw_items(play: Play, slot: int, count: int) -> None:
    drawn, play.items = play.draw(play.items, count)
    if not drawn:
        play.say("item", f"There is no item left for {play.id_of(slot)}")
    for item in drawn:
        play.say(REVEAL, f"{play.id_of(slot)} finds {play.lineup.items[item].name}")
        give_item(play, slot, item)


def give_item(play: Play, slot: int, item: int) -> None:
    disc, full = play.discs[slot], play.full_life(slot)
    play.change(slot, items=(*disc.items, item))
    play.say("item", disc=play.id_of(slot), item=play.lineup.items[item].name)
    if not disc.life:
        play.discard_items(slot, [item])
        return
    play.keep_damage(slot, full)
    play.fresh.append(Task("discard", slot))


def item_question(match: Match, player: int, text: str, items: Sequence[int]) -> Question:
    held = [match.lineup.items[item] for item in items]
    details = {item.name: item.detail for item in held}
    return Question(player, text, {name: name for name in details}, details=details)


def held_item(match: Match, slot: int, name: str) -> int:
    for item in match.discs[slot].items:
        if match.lineup.items[item].name.casefold() == name.casefold():
            return item
    raise Refusal("no-item", f"{match.id_of(slot)} does not hold {quote(name)}.")


def _which_to_discard(match: Match, task: Task) -> Question | None:
    held, limit = match.discs[task.disc].items, HANDS + match.power(task.disc).has("carry")
    if len(held) <= limit:
        return None
    text = f"{match.label(task.disc)} carries only {limit}. Discard which item?"
    return item_question(match, match.owner(task.disc), text, held)


def _discard(play: Play, task: Task, picked: Sequence[str]) -> None:
    for name in picked:
        play.discard_items(task.disc, [held_item(play, task.disc, name)])
        play.say("discard", f"{play.id_of(task.disc)} discards {name}")
        # What it gave up may have been what let it carry more.
        play.fresh.append(task)


DUTIES = {"discard": Duty(_discard, _which_to_discard)}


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


def use(play: Play, command: Use) -> None:
    actor = acting_disc(play)
    if play.turn.bonus:
        raise Refusal("bonus-turn", "A bonus gives flicks only. Use it in the disc's own turn.")
    if command.item is not None and command.power is None:
        _use_item(play, actor, held_item(play, actor, command.item))
    elif command.power is not None and command.item is None:
        _use_power(play, actor, command.power)
    else:
        raise Refusal("bad-command", 'use takes an "item" by name, or "power": 1.')


def _use_item(play: Play, actor: int, held: int) -> None:
    item = play.lineup.items[held]
    if item.action == PASSIVE:
        raise Refusal("passive-item", f"{item.name} is always on, and is not used.")
    _pay(play, item.name, item.action, item.cost)
    play.say("use", f"{play.id_of(actor)} uses {item.name}", disc=play.id_of(actor))
    if item.wording and not (item.power.traits or item.power.abilities):
        play.instruct(f"By hand: {item.wording}", "rearrange")
    play.turn = play.turn._replace(boosts=(*play.turn.boosts, held))
    gains = [(f"gain-{actions}", item.power.has(actions)) for actions in ("moves", "attacks")]
    play.fresh += [Task(word, actor, amount) for word, amount in gains if amount]
    for ability in filter(_comes_with_the_item, item.power.abilities):
        play.set_off(actor, ability)
    if not item.reusable:
        play.discard_items(actor, [held])


def _use_power(play: Play, actor: int, number: int) -> None:
    abilities, disc = _chosen_abilities(play, actor), play.id_of(actor)
    if not 1 <= number <= len(abilities):
        raise Refusal(
            "no-power", f"{disc} has {len(abilities)} powers to use, so none is {number}."
        )
    ability = abilities[number - 1]
    if ability.written in play.discs[actor].spent:
        raise Refusal("power-spent", f"{disc} may use that power only once.")
    _pay(play, "That power", ability.action, ability.cost)
    play.say("use", f"{disc} uses its power", disc=disc)
    play.set_off(actor, ability)


def _comes_with_the_item(ability: Ability) -> bool:
    return ability.when == USE and not (ability.cost or ability.once)


def _chosen_abilities(match: Match, slot: int) -> list[Ability]:
    return [a for a in match.power(slot).abilities if a.when == USE and not _comes_with_the_item(a)]


def _can_pay(match: Match, action: str, cost: int) -> bool:
    return cost <= (match.turn.moves if action == "move" else match.turn.attacks)


def _pay(play: Play, what: str, action: str, cost: int) -> None:
    if not _can_pay(play, action, cost):
        message = f"{what} costs {cost} {action}{'s' * (cost != 1)}, and too few are left."
        raise Refusal("no-actions", message)
    turn = play.turn
    moves, attacks = (cost, 0) if action == "move" else (0, cost)
    play.turn = turn._replace(
        moves=turn.moves - moves, attacks=turn.attacks - attacks, declared=None, shots=0
    )
