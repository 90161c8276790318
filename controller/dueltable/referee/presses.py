"""From the players' presses, and what the sensors heard, to the flicks that they can mean.

Up to three things happen to a disc in one flick: another strikes it, it meets terrain, and it
falls. A disc that is pressed n times had at least n of them. The sensors supply any more.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, count, product
from typing import Any, NamedTuple

from dueltable.games.flicking import BALL, CRATE, FLICKED, SHOT, SOME_DISC, TERRAIN, ActiveTurn
from dueltable.messages.wire import Json
from dueltable.referee.evidence import Press
from dueltable.referee.sounds import Sound

STRUCK, ON_TERRAIN, FELL = "C", "T", "F"
"""Each is named as the sound that it makes."""
_UNEXPLAINED, _UNHEARD, _UNPRESSED = 3, 2, 1
"""What counts against a candidate: a sound with no cause, and a fact with no sound or press."""
_MOST_CANDIDATES = 512
_FACT_KEYS = ("goal", "side", "foul", "gates")


class Pressed(NamedTuple):
    discs: Mapping[str, int]
    """How often each was pressed, in the order of their first presses."""
    facts: Json


class Candidate(NamedTuple):
    cost: int
    flick: Json


def tally(presses: Iterable[Press]) -> Pressed:
    """When two people tell of the same thing, each on their own panel or phone, it counts once."""
    seen: Counter[tuple[str, str]] = Counter()
    most: Counter[str] = Counter()
    discs: Counter[str] = Counter()
    facts: Json = {}
    defaults: Json = {}
    for press in presses:
        what = press.disc or repr(press.facts)
        seen[press.by, what] += 1
        if seen[press.by, what] <= most[what]:
            continue
        most[what] += 1
        if press.disc:
            discs[press.disc] += 1
        for key, value in (press.facts or {}).items():
            if key == "defaults":
                defaults |= value
            elif key in ("contacts", "fell"):
                facts[key] = _once([*facts.get(key, ()), *value])
            else:
                facts[key] = [*facts.get(key, ()), *value] if key == "gates" else value
    return Pressed(discs, defaults | facts)


def candidates(
    turn: ActiveTurn, kind: str, pressed: Pressed, sounds: Sequence[Sound]
) -> list[Candidate]:
    """The flicks of that kind which fit best. More than one means that nothing tells them apart."""
    heard = _Heard.of(sounds)
    counts = dict(pressed.discs)
    if kind == "attack" and heard.blocks_before_a_clack and counts:
        counts.setdefault(turn.actor, 0)
    reported = {piece for pair in pressed.facts.get("contacts", ()) for piece in pair}
    options = [
        _fates(_possible(turn, kind, disc), times, struck=disc not in (turn.actor, *reported))
        for disc, times in counts.items()
    ]
    costs = []
    for _, fates in zip(range(_MOST_CANDIDATES), product(*options), strict=False):
        by_disc = dict(zip(counts, fates, strict=True))
        costs.append((_cost(turn, kind, pressed, heard, by_disc), by_disc))
    least = min(cost for cost, _ in costs)
    return [
        Candidate(cost, _as_flick(turn, kind, by_disc, pressed.facts))
        for cost, by_disc in costs
        if cost == least
    ]


class _Heard(NamedTuple):
    clacks: int
    blocks: int
    trays: int
    blocks_before_a_clack: int
    """Only the flicked piece was moving then."""

    @classmethod
    def of(cls, sounds: Sequence[Sound]) -> "_Heard":
        kinds = "".join(sound.kind for sound in sounds)
        before, clack, after = kinds.partition(STRUCK)
        # A tray that rang before the first clack was a hand fetching a disc.
        trays = (after if clack else before).count(FELL)
        early = before.count(ON_TERRAIN) if clack else 0
        return cls(kinds.count(STRUCK), kinds.count(ON_TERRAIN), trays, early)


def _possible(turn: ActiveTurn, kind: str, disc: str) -> str:
    """Only what can matter: terrain does a moving or a shooting disc no harm."""
    if disc != turn.actor:
        return STRUCK + ON_TERRAIN + FELL
    return {"move": STRUCK + FELL, "attack": ON_TERRAIN + FELL}.get(kind, FELL)


def _fates(possible: str, least: int, *, struck: bool) -> list[str]:
    sizes = range(min(least, len(possible)), len(possible) + 1)
    fates = ("".join(fate) for size in sizes for fate in combinations(possible, size))
    return [fate for fate in fates if STRUCK in fate or not struck]


def _cost(
    turn: ActiveTurn, kind: str, pressed: Pressed, heard: _Heard, fates: Mapping[str, str]
) -> int:
    everything, own = "".join(fates.values()), fates.get(turn.actor, "")
    on_terrain, falls = everything.count(ON_TERRAIN), everything.count(FELL)
    late_blocks = heard.blocks - heard.blocks_before_a_clack
    others_on_terrain = on_terrain - own.count(ON_TERRAIN)
    trays = max(heard.trays - len(pressed.facts.get("fell", ())), 0)
    unheard = max(on_terrain - heard.blocks, others_on_terrain - late_blocks, 0)
    unheard += max(falls - trays, 0) + (STRUCK in own and not heard.clacks)
    # A mover, a shot or the ball may have rung a block, and a shot may have fallen.
    unexplained = max(trays - falls - (kind == "ranged"), 0)
    if kind == "attack" and not turn.ball:
        unexplained += bool(heard.blocks_before_a_clack and ON_TERRAIN not in own)
        unexplained += bool(late_blocks and on_terrain <= bool(heard.blocks_before_a_clack))
    unpressed = sum(max(len(fate) - pressed.discs.get(disc, 0), 0) for disc, fate in fates.items())
    return _UNEXPLAINED * unexplained + _UNHEARD * unheard + _UNPRESSED * unpressed


def _as_flick(turn: ActiveTurn, kind: str, fates: Mapping[str, str], facts: Json) -> Json:
    flicked = SHOT if kind == "ranged" else turn.actor
    struck = [disc for disc, fate in fates.items() if STRUCK in fate and disc != turn.actor]
    # Only the first disc struck differs from the rest, so who passed the blow on does not matter.
    contacts = [[flicked, disc] for disc in struck[:1]]
    contacts += [[struck[0] if kind == "ranged" else flicked, disc] for disc in struck[1:]]
    if STRUCK in fates.get(turn.actor, "") and not struck:
        contacts.append([turn.actor, SOME_DISC])
    contacts += [[disc, TERRAIN] for disc, fate in fates.items() if ON_TERRAIN in fate]
    crates = (f"{CRATE}-{number}" for number in count(1))
    for pair in facts.get("contacts", ()):
        named = [flicked if piece == FLICKED else piece for piece in pair]
        contacts.append([next(crates) if piece == CRATE else piece for piece in named])
    fell = [*(disc for disc, fate in fates.items() if FELL in fate), *facts.get("fell", ())]
    flick = {"do": "flick", **facts, "kind": kind}
    if gates := facts.get("gates"):
        # A press beyond the finish adds nothing.
        ahead = Counter({disc: len(each) for disc, each in turn.gates_ahead.items()})
        flick["gates"] = list((Counter[str](gates) & ahead).elements())
    return flick | {"contacts": _once(contacts), "fell": _once(fell)}


def presses_for(flick: Json, actor: str, by: str = "") -> list[Press]:
    """Those that would tell all of it."""
    discs = [Press(by, disc) for disc in _things_that_happened(flick, actor)]
    return discs + [Press(by, None, facts) for facts in _facts_of(flick, actor)]


def fits(flick: Json, actor: str, pressed: Pressed) -> bool:
    """Whether it holds all that was pressed, with the same disc struck first."""
    held = tally(presses_for(flick, actor))
    if any(times > held.discs.get(disc, 0) for disc, times in pressed.discs.items()):
        return False
    order = [disc for disc in held.discs if disc in pressed.discs and disc != actor]
    if order[:1] != [disc for disc in pressed.discs if disc != actor][:1]:
        return False
    return all(
        not Counter(map(repr, value)) - Counter(map(repr, held.facts.get(key, ())))
        if isinstance(value, list)
        else key == "kind" or held.facts.get(key) == value
        for key, value in pressed.facts.items()
    )


def _things_that_happened(flick: Json, actor: str) -> Iterator[str]:
    """A disc's id for each."""
    kind, contacts = flick["kind"], flick.get("contacts", ())
    blows = [pair for pair in contacts if all(_is_disc(p) or p in (SHOT, SOME_DISC) for p in pair)]
    struck = [piece for pair in blows for piece in pair if _is_disc(piece)]
    on_terrain = [p for pair in contacts if TERRAIN in pair for p in pair if _is_disc(p)]
    yield from (disc for disc in _once(struck) if disc != actor or kind == "move")
    yield from (disc for disc in _once(on_terrain) if disc != actor or kind == "attack")
    yield from filter(_is_disc, flick.get("fell", ()))


def _facts_of(flick: Json, actor: str) -> Iterator[Json]:
    for pair in flick.get("contacts", ()):
        for thing, other in (pair, pair[::-1]):
            if thing == BALL and other in (actor, SHOT):
                yield {"contacts": [[FLICKED, BALL]]}
            elif thing == BALL and _is_disc(other):
                yield {"contacts": [[BALL, other]]}
            elif thing.startswith(CRATE) and _is_disc(other):
                yield {"contacts": [[other, CRATE]]}
    yield from ({"fell": [piece]} for piece in flick.get("fell", ()) if not _is_disc(piece))
    yield from ({key: flick[key]} for key in _FACT_KEYS if flick.get(key))


def _is_disc(piece: str) -> bool:
    return piece not in (TERRAIN, BALL, SHOT, SOME_DISC) and not piece.startswith(CRATE)


def _once(values: Sequence[Any]) -> list[Any]:
    return [value for index, value in enumerate(values) if value not in values[:index]]
