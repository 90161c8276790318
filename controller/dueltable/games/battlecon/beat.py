"""A beat from its reveal to its end. It runs by itself until someone has a real choice."""

from dueltable.games.battlecon.duels import end_beat
from dueltable.games.battlecon.effects import outcomes, turned_over, without_moving
from dueltable.games.battlecon.state import (
    OVERDRIVE_COST,
    PLAYERS,
    SPACES,
    Match,
    Sides,
    Story,
    distance,
)
from dueltable.games.battlecon.working_match import WorkingMatch
from dueltable.games.protocol import REVEAL

_ATTACK = ("start", "before", "range", "hit", "wound", "damage", "hurt", "stun", "after")
_STEPS = (
    *((True, stage) for stage in _ATTACK),
    *((False, stage) for stage in _ATTACK),
    (True, "end"),
    (False, "end"),
)
"""Each says whether it is the active player's, and what happens in it."""
_END_OF_BEAT = 2 * len(_ATTACK)


def reveal(work: WorkingMatch) -> None:
    hidden = match = work.match._replace(phase="resolve", step=0)
    for player in (match.first, 1 - match.first):
        own, foe = turned_over(match.cards(player), *match.facing(player))
        if len(own.attack) == 1:
            life = max(own.life - OVERDRIVE_COST, 1)
            own = own._replace(life=life, overdrive_used=True)
        match = match.with_sides(player, own, foe)
    attacks = tuple(side.attack for side in match.sides)
    story = Story(match.duel, match.beat, attacks, tuple(side.stats for side in match.sides))
    work.match = match._replace(story=story)
    plays = []
    for player, (old, new) in enumerate(zip(hidden.sides, match.sides, strict=True)):
        cost = f" ({new.life - old.life:+} life)" if new.life != old.life else ""
        plays.append(f"{work.name(player)} plays {' '.join(new.attack)}{cost}")
    work.show(REVEAL, None, "; ".join(plays))
    _settle_order(work)
    resolve(work)


def resolve(work: WorkingMatch) -> None:
    while work.match.step < len(_STEPS):
        match = work.match
        player, stage = _whose(match)
        if _happens(match, player, stage):
            if stage in _RULES:
                _RULES[stage](work, player)
            elif any(card.on[stage] for card in match.cards(player)):
                only, *others = ways(match)
                if others:
                    work.match = match._replace(asked=player)
                    return
                work.show_changes(player, only)
        work.set(step=match.step + 1)
    end_beat(work)


def ways(match: Match) -> list[Sides]:
    """How the effects now due could come out, their owner's side first."""
    player, stage = _whose(match)
    return outcomes(match.cards(player), stage, match.facing(player))


def take(work: WorkingMatch, way: Sides) -> None:
    work.show_changes(work.match.asked, way)
    work.set(step=work.match.step + 1)
    resolve(work)


def stage_of(match: Match) -> str:
    return _STEPS[match.step][1]


def yet_to_strike(match: Match, player: int) -> bool:
    side = match.sides[player]
    range_check = _STEPS.index((side.active, "range"))
    return match.step <= range_check and not side.stunned and bool(side.stats.strikes)


def _whose(match: Match) -> tuple[int, str]:
    actives, stage = _STEPS[match.step]
    attacker = int(match.sides[1].active == actives)
    return (1 - attacker if stage == "hurt" else attacker), stage


def _happens(match: Match, player: int, stage: str) -> bool:
    own, foe = match.facing(player)
    if stage == "end":
        return True
    if stage == "hurt":
        return own.damage_taken > 0
    if stage == "damage":
        return foe.damage_taken > 0
    return own.landed if stage in ("hit", "wound", "stun") else not own.stunned


def _settle_order(work: WorkingMatch) -> None:
    match = work.match
    priorities = [side.stats.priority for side in match.sides]
    homes = [SPACES[0] if player == match.first else SPACES[-1] for player in PLAYERS]
    tests = {
        f"priority {max(priorities)} to {min(priorities)}": priorities,
        "tied, and hit last beat": [int(side.hit_last_beat) for side in match.sides],
        "tied, and nearer their own end": [-abs(match.sides[p].space - homes[p]) for p in PLAYERS],
        "tied, and first player": [int(player == match.first) for player in PLAYERS],
    }
    why, active = next((why, int(b > a)) for why, (a, b) in tests.items() if a != b)
    work.match = match.with_sides(active, match.sides[active]._replace(active=True))
    if priorities[0] == priorities[1] and all(_would_stun(match, p) for p in PLAYERS):
        work.set(step=_END_OF_BEAT)
        work.show("clash", None, "Clash! Each would stun the other, so both miss")
    else:
        work.show("order", active, f"{work.name(active)} goes first: {why}")


def _would_stun(match: Match, player: int) -> bool:
    own, foe = match.facing(player)
    if foe.stats.dodge or not own.stats.covers(distance(own, foe)):
        return False
    own, foe = without_moving(match.cards(player), "hit", (own._replace(landed=True), foe))
    if damage := own.stats.damage_to(foe.stats):
        own, foe = without_moving(match.cards(player), "damage", (own, foe))
        foe, own = without_moving(match.cards(1 - player), "hurt", (foe, own))
    return foe.stunned or foe.stats.stunned_by(damage)


def _check_range(work: WorkingMatch, player: int) -> None:
    own, foe = work.match.facing(player)
    name, apart = work.name(player), distance(own, foe)
    if not own.stats.strikes:
        return
    if not own.stats.covers(apart):
        why = f"range {own.stats.range_text}, distance {apart}"
        work.show("miss", player, f"{name} misses: {why}")
    elif foe.stats.dodge:
        work.show("miss", player, f"{name} misses: {work.name(1 - player)} dodges")
    else:
        own, foe = own._replace(landed=True), foe._replace(was_hit=True)
        work.match = work.match.with_sides(player, own, foe)


def _wound(work: WorkingMatch, player: int) -> None:
    own, foe = work.match.facing(player)
    damage = own.stats.damage_to(foe.stats)
    foe = foe._replace(life=foe.life - damage, damage_taken=damage)
    work.match = work.match.with_sides(player, own, foe)
    soaked = f" ({own.stats.power - damage} soaked)" if own.stats.power > damage else ""
    text = f"{work.name(player)} hits {work.name(1 - player)} for {damage}{soaked}"
    work.show("damage", 1 - player, text, damage)


def _check_stun(work: WorkingMatch, player: int) -> None:
    own, foe = work.match.facing(player)
    if own.active and (foe.stunned or foe.stats.stunned_by(foe.damage_taken)):
        work.match = work.match.with_sides(player, own, foe._replace(stunned=True))
        work.show("stun", 1 - player, f"{work.name(1 - player)} is stunned")


_RULES = {"range": _check_range, "wound": _wound, "stun": _check_stun}
