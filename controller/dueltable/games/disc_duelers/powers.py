"""The vocabulary in which cards say what they do, such as "ranged, on hit: heal 1"."""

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
    "rage-moves-each": "+{n} move{s} for each damage on it",
    "rage-attacks-each": "+{n} attack{s} for each damage on it",
    "start-items": "starts with {n} item{s}",
    "carry": "carries {n} more item{s}",
    "no-items": "cannot open crates",
    "ignore-items": "ignores the items of discs that it strikes",
} | {f"immune {kind}": f"unhurt by {words}" for kind, words in IMMUNITIES.items()}
"""They hold all the time. On an item that is used, they hold for the rest of that turn."""

EFFECTS = {
    "heal": "heal {n}",
    "heal-ally": "heal an ally {n}",
    "heal-near": "heal allies within 6 in by {n}",
    "heal-all-near": "heal all discs within 6 in by {n}",
    "hurt": "deal {n} to {rival}",
    "hurt-near": "deal {n} to rivals within 6 in",
    "hurt-all-near": "deal {n} to all discs within 6 in",
    "hurt-self": "take {n}",
    "shield": "shield the next {n} damage",
    "gain-moves": "gain {n} move{s}",
    "gain-attacks": "gain {n} attack{s}",
    "move-now": "make {n} move{s} at once",
    "attack-now": "make {n} attack{s} at once",
    "turn-now": "make all its moves and attacks at once",
    "ready": "become ready",
    "ready-ally": "ready an ally",
    "move-ally": "an ally makes {n} move{s}",
    "move-victim": "make {n} move{s} with {rival}",
    "swap": "swap places with {disc}",
    "extra-turn": "take another turn",
    "skip-turn": "{rival} loses its next turn",
    "skip-near": "rivals within 6 in lose their next turn",
    "skip-self": "lose its next turn",
    "copy": "copy the power of {disc}",
    "copy-actions": "copy the moves and attacks of {disc}",
    "destroy-terrain": "remove a piece of terrain",
    "draw": "draw {n} item{s}",
    "steal": "take an item from {rival}",
    "give": "give an item to {disc}",
    "drop": "discard an item",
}
TRIGGERS = {
    "hit": "on a hit",
    "melee-hit": "on a melee hit",
    "ranged-hit": "on a hit with a shot",
    "struck": "when struck",
    "melee-struck": "when struck in melee",
    "ranged-struck": "when shot",
    "start": "as its turn begins",
    "end": "as its turn ends",
    "rival-end": "as a rival's turn ends",
    "kill": "on defeating a rival",
    "defeat": "when defeated",
    "crate": "on opening a crate",
}
USE = "use"
"""The moment of an ability that its player chooses to use."""
_ABOUT_ITEMS = frozenset(
    {"carry", "no-items", "ignore-items", "start-items", "draw", "steal", "give", "drop", "crate"}
)
_WHO_IS_MEANT = {"hit": "the victim", "struck": "the attacker"}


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
    optional: bool = False
    """Its player is asked each time, and may decline."""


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
    traits: dict[str, int] = {}
    abilities: list[Ability] = []
    for power in powers:
        for trait, amount in power.traits.items():
            traits[trait] = traits.get(trait, 0) + amount
        abilities += power.abilities
    return Power(traits, tuple(abilities))


def in_words(power: Power) -> str:
    parts = [_filled(TRAITS[word], amount) for word, amount in power.traits.items()]
    parts += [ability_in_words(ability) for ability in power.abilities]
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


def ability_in_words(ability: Ability) -> str:
    cost = _filled(f"for {{n}} {ability.action}{{s}}", ability.cost) if ability.cost else ""
    moment = ", ".join(filter(None, ("once" * ability.once, TRIGGERS.get(ability.when, cost))))
    does = "may " * ability.optional + effects_in_words(ability.effects, ability.when)
    return f"{moment}: {does}" if moment else does


def effects_in_words(effects: Iterable[Effect], when: str = USE) -> str:
    meant = _WHO_IS_MEANT.get(when.rpartition("-")[2])
    return " and ".join(_filled(EFFECTS[word], amount, meant) for word, amount in effects)


def _filled(words: str, amount: int, meant: str | None = None) -> str:
    rival, disc = meant or "a rival", meant or "another disc"
    return words.format(n=amount, s="s" * (abs(amount) != 1), rival=rival, disc=disc)
