"""The vocabulary in which cards say what they do, such as "ranged, on hit: heal 1"."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

IMMUNITIES = {
    "melee": "melee attacks",
    "ranged": "ranged attacks",
    "collateral": "collateral hits",
    "bump": "bumping discs as it moves",
    "terrain": "terrain",
    "fall": "falls",
    "powers": "powers and retaliation",
}
TRAITS = {
    "ranged": "can shoot",
    "ranged-only": "attacks only by shooting",
    "chain": "shoots in up to {n} flicks",
    "bonus": "hits for {n:+}",
    "melee-bonus": "melee hits for {n:+}",
    "ranged-bonus": "shots hit for {n:+}",
    "terrain-bonus": "rivals that it drives into terrain take {n:+}",
    "fall-bonus": "rivals that fall in its turn take {n:+}",
    "ram": "a rival that it bumps on a move takes {n}",
    "retaliate": "a melee attacker takes {n}",
    "life": "{n:+} life",
    "moves": "{n:+} move{s}",
    "attacks": "{n:+} attack{s}",
    "rage-moves": "+{n} move{s} for every 2 damage on it",
    "rage-attacks": "+{n} attack{s} for every 2 damage on it",
    "carry": "carries {n} more item{s}",
    "no-items": "cannot open crates",
    "ignore-items": "ignores the items of discs that it strikes",
} | {f"immune {kind}": f"unhurt by {words}" for kind, words in IMMUNITIES.items()}
"""They hold all the time. On an item that is used, they hold for the rest of that turn."""

EFFECTS = {
    "heal": "heal {n}",
    "heal-ally": "heal an ally {n}",
    "heal-near": "heal allies within 6 in by {n}",
    "hurt": "deal {n} to {rival}",
    "hurt-near": "deal {n} to rivals within 6 in",
    "hurt-self": "take {n}",
    "shield": "shield the next {n} damage",
    "gain-moves": "gain {n} move{s}",
    "gain-attacks": "gain {n} attack{s}",
    "move-ally": "an ally makes {n} move{s}",
    "move-victim": "make {n} move{s} with {rival}",
    "swap": "swap places with {disc}",
    "extra-turn": "take another turn",
    "skip-turn": "{rival} loses its next turn",
    "copy": "copy the power of {disc}",
    "destroy-terrain": "remove a piece of terrain",
    "draw": "draw {n} item{s}",
    "steal": "take an item from {rival}",
}
TRIGGERS = {
    "hit": "on a hit",
    "start": "as its turn begins",
    "end": "as its turn ends",
    "kill": "on defeating a rival",
    "defeat": "when defeated",
    "crate": "on opening a crate",
}
USE = "use"
"""The moment of an ability that its player chooses to use."""
_ABOUT_ITEMS = frozenset({"carry", "no-items", "ignore-items", "draw", "steal", "crate"})


class Effect(NamedTuple):
    word: str
    amount: int


class Ability(NamedTuple):
    written: str
    when: str
    effects: tuple[Effect, ...]
    once: bool = False
    action: str = "move"
    cost: int = 0


class Power(NamedTuple):
    traits: Mapping[str, int]
    abilities: tuple[Ability, ...] = ()

    def has(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    @property
    def shoots(self) -> bool:
        return not self.traits.keys().isdisjoint(("ranged", "ranged-only", "chain"))

    @property
    def needs_items(self) -> bool:
        words = [w for a in self.abilities for w in (a.when, *(e.word for e in a.effects))]
        return not _ABOUT_ITEMS.isdisjoint([*self.traits, *words])


NO_POWER = Power({})


def combined(powers: Iterable[Power]) -> Power:
    traits: Counter[str] = Counter()
    abilities: list[Ability] = []
    for power in powers:
        traits.update(power.traits)
        abilities += power.abilities
    return Power(traits, tuple(abilities))


def in_words(power: Power) -> str:
    parts = [_filled(TRAITS[word], amount) for word, amount in power.traits.items()]
    parts += [ability_in_words(ability) for ability in power.abilities]
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


def ability_in_words(ability: Ability) -> str:
    cost = _filled(f"for {{n}} {ability.action}{{s}}", ability.cost) if ability.cost else ""
    moment = ", ".join(filter(None, ("once" * ability.once, TRIGGERS.get(ability.when, cost))))
    aimed = ability.when == "hit"
    does = " and ".join(_filled(EFFECTS[word], n, aimed=aimed) for word, n in ability.effects)
    return f"{moment}: {does}" if moment else does


def _filled(words: str, amount: int, *, aimed: bool = False) -> str:
    rival, disc = ("the victim",) * 2 if aimed else ("a rival", "another disc")
    return words.format(n=amount, s="s" * (abs(amount) != 1), rival=rival, disc=disc)
