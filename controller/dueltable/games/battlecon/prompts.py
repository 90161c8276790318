"""What each seat is asked.

A card keeps its number all match, and the overlay shows those numbers, so that an attack can be
chosen in two presses on a panel that shows nothing.
"""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Literal

from dueltable.games.battlecon import beat
from dueltable.games.battlecon.fighters import Card, Stats, total
from dueltable.games.battlecon.lineup import free_fighters
from dueltable.games.battlecon.state import OVERDRIVE_COST, PLAYERS, SEATS, Match, distance
from dueltable.games.battlecon.working_match import changes
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json


def prompts(match: Match) -> list[Prompt]:
    match match.phase:
        case "pick":
            return [_fighter(match, next_to_pick(match))]
        case "choose":
            waited_for_first = sorted(PLAYERS, key=lambda p: bool(match.sides[p].attack))
            return [_attack(match, player) for player in waited_for_first]
        case "ante":
            return [_ante(match, match.asked)]
        case "resolve":
            return [_move(match, match.asked)]
    return []


def next_to_pick(match: Match) -> int:
    """People pick before bots, which might take the fighter that they came for."""
    return min((p for p in PLAYERS if not match.picks[p]), key=lambda p: match.lineup.bots[p])


def _command(verb: str, player: int, **more: object) -> Json:
    return {"do": verb, "player": SEATS[player], **more}


def _fighter(match: Match, player: int) -> Prompt:
    free = free_fighters(match)
    choices = [
        Choice(name, _command("pick", player, fighter=name), number, fighter.summary)
        for number, (name, fighter) in enumerate(match.lineup.roster.items(), 1)
        if name in free
    ]
    choices.append(Choice("Any fighter", _command("pick", player), "ok"))
    return Prompt(SEATS[player], f"{match.lineup.names[player]}: pick a fighter", choices)


def _attack(match: Match, player: int) -> Prompt:
    fighter, name = match.fighter(player), match.lineup.names[player]
    choices = [
        Choice(style.name, partial(_base, match, player, style), number, style.text)
        for number, style in enumerate(fighter.styles.values(), 1)
        if not match.returns_in(player, 0, style.name)
    ]
    if fighter.overdrive and not match.why_no_overdrive(player):
        confirm = partial(_overdrive, match, player, fighter.overdrive)
        number = len(fighter.styles) + 1
        choices.append(Choice("Overdrive", confirm, number, fighter.overdrive.text))
    now = f"Duel {match.duel}, beat {match.beat}. The distance is {distance(*match.sides)}"
    prompt = Prompt(SEATS[player], f"{name}: choose a style", choices, now, secret=True)
    if locked := " ".join(match.sides[player].attack):
        until = f"Choose a style to change it, until {match.lineup.names[1 - player]} locks in"
        prompt = replace(prompt, text=f"Locked in: {locked}", detail=until)
        return replace(prompt, waiting="locked in", optional=True, aside=True)
    return replace(prompt, waiting="choosing an attack")


def _base(match: Match, player: int, style: Card) -> Prompt:
    fighter = match.fighter(player)
    so_far = total((style.stats, fighter.ability.stats, match.sides[player].stats))
    choices = [
        Choice(
            base.name,
            _command("lock", player, style=style.name, base=base.name),
            number,
            ". ".join(filter(None, (total((so_far, base.stats)).text, base.effects_text))),
        )
        for number, base in enumerate(fighter.bases.values(), 1)
        if not match.returns_in(player, 1, base.name)
    ]
    text = f"{style.name}: choose a base"
    return Prompt(SEATS[player], text, choices, style.effects_text, secret=True)


def _overdrive(match: Match, player: int, card: Card) -> Prompt:
    # Two presses, like any other attack, so that an onlooker cannot count them.
    pay = Choice(f"Pay {OVERDRIVE_COST} life", _command("overdrive", player), "ok")
    return Prompt(SEATS[player], f"Overdrive: {card.name}?", [pay], card.text, secret=True)


def _ante(match: Match, player: int) -> Prompt:
    fighter = match.fighter(player)
    choices = [
        Choice(f"Ante {tokens}", _command("ante", player, tokens=tokens), tokens)
        for tokens in range(1, match.may_ante(player) + 1)
    ]
    choices.append(Choice("Pass", _command("ante", player, tokens=0), "ok"))
    text = f"{match.lineup.names[player]}: ante {fighter.token}?"
    return Prompt(SEATS[player], text, choices, fighter.ability.effects_text)


def _move(match: Match, player: int) -> Prompt:
    ways, names = beat.ways(match), match.lineup.names
    only_own = len({own.space for own, _ in ways}) == len(ways)
    only_foe = len({foe.space for _, foe in ways}) == len(ways) and not only_own
    aiming = beat.stage_of(match) in ("start", "before") and match.sides[player].stats.strikes
    choices: list[Choice] = []
    seen: Counter[tuple[int, int]] = Counter()
    for own, foe in ways:
        seen[own.space, foe.space] += 1
        command = _command("move", player, space=own.space, opponent=foe.space)
        if (way := seen[own.space, foe.space]) > 1:
            command["way"] = way
        space = own.space if only_own else foe.space if only_foe else None
        label = f"Space {space}" if space else changes(match, player, (own, foe)) or "No change"
        if aiming and space:
            label += f": {_reach(own.stats, distance(own, foe))}"
        choices.append(Choice(label, command, _key(space)))
    stage = beat.stage_of(match)
    due = ". ".join(effect.text for card in match.cards(player) for effect in card.on[stage])
    if only_own or only_foe:
        question = f"move {names[1 - player]} where?" if only_foe else "move where?"
    else:
        question = "choose what happens"
    return Prompt(SEATS[player], f"{names[player]}: {question}", choices, due)


def _reach(stats: Stats, apart: int) -> str:
    if stats.covers(apart):
        return "in range"
    return "too close" if apart < stats.min_range else "too far"


def _key(space: int | None) -> int | Literal["move"] | None:
    """A space is on its own number, and a panel has no 7."""
    return "move" if space == 7 else space
