"""Cards and fighters, as the rules use them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dueltable.games.battlecon.effect_parser import TRIGGERS, Effect, read_effects
from dueltable.messages.wire import Json


class Stats(NamedTuple):
    """Everything that adds up over an attack's cards. A flag is set while it is above 0."""

    priority: int = 0
    min_range: int = 0
    max_range: int = 0
    power: int = 0
    guard: int = 0
    soak: int = 0
    strikes: int = 0
    """Set by a base that has a range. Without it the attack never hits."""
    dodge: int = 0
    pierce: int = 0
    anchor: int = 0

    def covers(self, distance: int) -> bool:
        return bool(self.strikes) and self.min_range <= distance <= self.max_range

    def damage_to(self, victim: "Stats") -> int:
        return max(self.power - (0 if self.pierce else max(victim.soak, 0)), 0)

    def stunned_by(self, damage: int) -> bool:
        return damage >= max(self.guard, 1)

    @property
    def range_text(self) -> str:
        low, high = max(self.min_range, 1), self.max_range
        if not self.strikes or high < low:
            return "none"
        return str(low) if low == high else f"{low}-{high}"

    @property
    def text(self) -> str:
        attack = f"range {self.range_text}, power {max(self.power, 0)}"
        guard = f", guard {self.guard}" if self.guard > 0 else ""
        return f"Priority {self.priority}, {attack if self.strikes else 'no attack'}{guard}"


def total(parts: Iterable[Stats]) -> Stats:
    return Stats._make(map(sum, zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class Card:
    row: Json
    """A checked row of the card file."""

    @cached_property
    def name(self) -> str:
        return str(self.row["name"])

    @cached_property
    def stats(self) -> Stats:
        numbers = (self.row.get(column, 0) for column in Stats._fields[:5])
        strikes = self.row["kind"] in ("base", "overdrive") and "min_range" in self.row
        return Stats(*numbers)._replace(strikes=int(strikes))

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return read_effects(self.row.get("effects", ""))

    @cached_property
    def on(self) -> Mapping[str, tuple[Effect, ...]]:
        return {when: tuple(e for e in self.effects if e.trigger == when) for when in TRIGGERS}

    @cached_property
    def effects_text(self) -> str:
        return ". ".join(effect.text for effect in self.effects)

    @cached_property
    def numbers_text(self) -> str:
        stats = self.stats
        if self.row["kind"] in ("base", "overdrive"):
            return stats.text
        low, high = stats.min_range, stats.max_range
        changes = (
            (stats.priority, f"priority {stats.priority:+}"),
            (low == high != 0, f"range {low:+}"),
            (low not in (0, high), f"min range {low:+}"),
            (high not in (0, low), f"max range {high:+}"),
            (stats.power, f"power {stats.power:+}"),
            (stats.guard, f"guard {stats.guard:+}"),
        )
        return ", ".join(words for change, words in changes if change).capitalize()

    @cached_property
    def text(self) -> str:
        return ". ".join(filter(None, (self.numbers_text, self.effects_text)))


@dataclass(frozen=True, eq=False)
class Fighter:
    ability: Card
    """The fighter's own row, which joins every attack."""
    styles: Mapping[str, Card]
    bases: Mapping[str, Card]
    overdrive: Card | None

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def token(self) -> str:
        return str(self.ability.row.get("token", "Token"))

    @property
    def max_tokens(self) -> int:
        return int(self.ability.row.get("max_tokens", 0))

    @cached_property
    def summary(self) -> str:
        return str(self.ability.row.get("about", self.ability.text))

    @cached_property
    def ante_limit(self) -> int:
        """A second token is of no use to a fighter whose cards only ask "if anted"."""
        cards = (self.ability, *self.styles.values(), *self.bases.values(), self.overdrive)
        effects = [effect for card in cards if card for effect in card.effects]
        if any(effect.trigger == "ante" for effect in effects):
            return self.max_tokens
        return int(any(effect.condition == "anted" for effect in effects))

    def cards(self, attack: tuple[str, ...]) -> tuple[Card, ...]:
        """All that is in play with a style and a base, or with the overdrive alone."""
        if len(attack) == 2:
            return self.styles[attack[0]], self.bases[attack[1]], self.ability
        assert self.overdrive is not None
        return self.overdrive, self.ability
