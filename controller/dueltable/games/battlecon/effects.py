"""What effects do. Each takes the owner's side and the opponent's, and gives what could follow."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import permutations

from dueltable.games.battlecon.effect_parser import FLAGS, MOVES, Action, Effect
from dueltable.games.battlecon.fighters import Card, Stats, total
from dueltable.games.battlecon.state import FULL_LIFE, SPACES, Side, Sides, distance

FAR = 3
_ENDS = (SPACES[0], SPACES[-1])
_CONDITIONS: dict[str | None, Callable[[Side, Side], bool]] = {
    None: lambda own, foe: True,
    "adjacent": lambda own, foe: distance(own, foe) == 1,
    "far": lambda own, foe: distance(own, foe) >= FAR,
    "cornered": lambda own, foe: own.space in _ENDS,
    "foe cornered": lambda own, foe: foe.space in _ENDS,
    "ahead": lambda own, foe: own.life > foe.life,
    "behind": lambda own, foe: own.life < foe.life,
    "hit last beat": lambda own, foe: own.hit_last_beat,
    "anted": lambda own, foe: own.anted > 0,
    "first": lambda own, foe: own.active,
    "second": lambda own, foe: foe.active,
    "missed": lambda own, foe: not own.landed,
    "untouched": lambda own, foe: not own.was_hit,
    "stunned": lambda own, foe: own.stunned,
}
_FIELDS = {"range": ("min_range", "max_range"), "reach": ("max_range",)}


def holds(effect: Effect, own: Side, foe: Side) -> bool:
    return _CONDITIONS[effect.condition](own, foe)


def outcomes(cards: Sequence[Card], trigger: str, sides: Sides) -> list[Sides]:
    """Every different way in which the owner can order those cards and make their moves."""
    found: set[Sides] = set()
    for order in permutations(card.on[trigger] for card in cards if card.on[trigger]):
        found.update(_carry_out((effect for effects in order for effect in effects), sides))
    return sorted(found)


def without_moving(cards: Sequence[Card], trigger: str, sides: Sides) -> Sides:
    for card in cards:
        for effect in card.on[trigger]:
            if holds(effect, *sides):
                for action in effect.actions:
                    sides = sides if action.verb in MOVES else _change(action, *sides)
    return sides


def turned_over(cards: Sequence[Card], own: Side, foe: Side) -> Sides:
    """Adds up an attack, with what its reveal and its antes do."""
    stats = total((own.stats, *(card.stats for card in cards)))
    sides = without_moving(cards, "reveal", (own._replace(stats=stats), foe))
    for _ in range(own.anted):
        sides = without_moving(cards, "ante", sides)
    return sides


@cache
def landings(move: Action, own: int, foe: int) -> tuple[tuple[int, int], ...]:
    """Moving is compulsory, by any listed distance that fits. If none fits, nobody moves."""
    if move.verb == "teleport":
        return tuple((space, foe) for space in SPACES if space != foe)
    moves_foe = move.verb in ("push", "pull", "move foe")
    mover, other = (foe, own) if moves_foe else (own, foe)
    closer = 1 if other > mover else -1
    headings = {"advance": (1,), "pull": (1,), "retreat": (-1,), "push": (-1,)}
    ends = {
        mover + closer * heading * length
        for heading in headings.get(move.verb, (1, -1))
        for length in range(move.amount, move.most + 1)
    }
    legal = sorted(end for end in ends if end in SPACES and (other - end) * closer > 0)
    return tuple((own, end) if moves_foe else (end, foe) for end in legal or [mover])


def _carry_out(effects: Iterable[Effect], sides: Sides) -> set[Sides]:
    ways = {sides}
    for effect in effects:
        affected = {way for way in ways if holds(effect, *way)}
        ways -= affected
        for action in effect.actions:
            affected = {after for way in affected for after in _act(action, *way)}
        ways |= affected
    return ways


def _act(action: Action, own: Side, foe: Side) -> list[Sides]:
    if action.verb not in MOVES:
        return [_change(action, own, foe)]
    return [
        (own._replace(space=here), foe if foe.stats.anchor else foe._replace(space=there))
        for here, there in landings(action, own.space, foe.space)
    ]


def _change(action: Action, own: Side, foe: Side) -> Sides:
    match action.verb:
        case "heal":
            healed = max(min(own.life + action.amount, FULL_LIFE), own.life)
            return own._replace(life=healed), foe
        case "lose":
            return _drained(own, action.amount), foe
        case "foe loses":
            return own, _drained(foe, action.amount)
        case "gain":
            return own._replace(tokens=min(own.tokens + action.amount, own.max_tokens)), foe
        case "spend tokens":
            return own._replace(tokens=0), foe
        case "stun foe":
            return own, foe._replace(stunned=not foe.active)
    times = {None: 1, "token": own.tokens, "space": distance(own, foe) - 1}[action.per]
    bonus = _bonus(action.verb, 1 if action.verb in FLAGS else action.amount * times)
    side = foe if action.on_foe else own
    if action.next_beat:
        side = side._replace(carried=total((side.carried, bonus)))
    else:
        side = side._replace(stats=total((side.stats, bonus)))
    return (own, side) if action.on_foe else (side, foe)


def _bonus(stat: str, amount: int) -> Stats:
    return Stats(**dict.fromkeys(_FIELDS.get(stat, (stat,)), amount))


def _drained(side: Side, amount: int) -> Side:
    """Only damage can take a fighter's last life."""
    return side._replace(life=max(side.life - amount, min(side.life, 1)))
