"""The one damage rule: in a flick, a disc takes at most 1 from discs and 1 from terrain.

House rules change those figures. Powers add to them, or cancel a kind.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from dueltable.games.disc_duelers.contacts import Contacts
from dueltable.games.disc_duelers.powers import Power
from dueltable.games.disc_duelers.state import Disc, Match


class FlickDamage(NamedTuple):
    damage: dict[int, int]
    victim: int | None
    """The rival that an attack struck first and hurt. Powers that act on a hit act on it."""
    by: Mapping[int, int] = MappingProxyType({})
    """For a disc that is hurt in return, the disc that retaliated or attacked out of turn."""


def damage_of(match: Match, contacts: Contacts) -> FlickDamage:
    actor, kind = contacts.actor, contacts.kind
    damage: dict[int, int] = {}
    by: dict[int, int] = {}
    own, side = match.power(actor), match.side(actor)
    options = match.lineup.options

    def deal(slot: int, cause: str, amount: int) -> bool:
        if amount <= 0 or _power_against(match, actor, slot).has(f"immune {cause}"):
            return False
        damage[slot] = damage.get(slot, 0) + amount
        return True

    first = contacts.struck[0] if contacts.struck else None
    victim = first if first is not None and match.side(first) != side else None
    if kind == "move":
        on_ball = match.lineup.mode.ball_hurts_movers and actor in contacts.on_ball
        if contacts.bumped or on_ball:
            deal(actor, "bump", options.hit_damage)
        if victim is not None:
            deal(victim, "powers", own.has("ram"))
        victim = None
    else:
        cause = "melee" if kind == "attack" else "ranged"
        for slot in contacts.struck:
            if slot == victim:
                in_return = _power_against(match, actor, slot).has("retaliate")
                if kind == "attack" and deal(actor, "powers", in_return):
                    by[actor] = slot
                bonus = own.has("bonus") + own.has(f"{cause}-bonus")
                if not deal(slot, cause, options.hit_damage + bonus):
                    victim = None
            elif options.friendly_fire or match.side(slot) != side:
                deal(slot, cause if slot == first else "collateral", options.hit_damage)
    for slot in contacts.on_terrain:
        bonus = own.has("terrain-bonus") * (match.side(slot) != side)
        deal(slot, "terrain", options.terrain_damage + bonus)
    if match.sides[match.turn.player] != match.sides[match.last_to_play]:
        # Out of turn, only a power gives an attack, so its defeats score as a power's do.
        by |= {slot: actor for slot in damage if kind != "move" and match.side(slot) != side}
    return FlickDamage(damage, victim, by)


def _power_against(match: Match, actor: int, slot: int) -> Power:
    ignored = slot != actor and match.power(actor).has("ignore-items")
    return match.power(slot, with_items=not ignored)


def fall_damage(match: Match, slot: int) -> int:
    if (settled := match.discs[slot].fall_costs) is not None:
        return settled
    actor = match.main_turn.actor
    if match.power(slot).has("immune fall"):
        return 0
    by_a_rival = actor is not None and match.side(actor) != match.side(slot)
    bonus = match.power(actor).has("fall-bonus") if by_a_rival and actor is not None else 0
    return match.lineup.options.fall_damage + bonus


def damage_taken(disc: Disc, amount: int) -> int:
    """How much of that damage gets through."""
    return amount - disc.shield if disc.life and amount > disc.shield and not disc.repairing else 0


def describe_damage(match: Match, contacts: Contacts, dealt: FlickDamage) -> list[str]:
    """Such as "B2 takes 2 and falls". The acting disc comes last."""
    phrases = []
    touched = sorted({*dealt.damage, *contacts.fallen})
    if contacts.actor in touched:
        touched.remove(contacts.actor)
        touched.append(contacts.actor)
    for slot in touched:
        disc, falls = match.discs[slot], slot in contacts.fallen
        if slot in contacts.spared and slot not in dealt.damage:
            fate = "falls unhurt"
        elif not (amount := damage_taken(disc, dealt.damage.get(slot, 0))):
            fate = "falls" if falls else "is shielded" if disc.shield else "takes nothing"
        elif amount >= disc.life:
            fate = f"takes {amount} and {match.lineup.mode.beaten}"
        else:
            fate = f"takes {amount} and falls" if falls else f"takes {amount}"
        phrases.append(f"{match.label(slot)} {fate}")
    return phrases
