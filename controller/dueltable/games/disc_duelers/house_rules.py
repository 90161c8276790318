"""The options that change the game's figures, which a table may also have as its own defaults."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.disc_duelers.cards import MAX_LIFE, USUAL_LIFE
from dueltable.games.disc_duelers.mode_settings import ModeSettings
from dueltable.games.disc_duelers.power_parser import MOST, read_effects
from dueltable.games.protocol import Offer
from dueltable.games.setup import SEATS, Name
from dueltable.messages.wire import Json
from dueltable.validation import parse

MAX_TEAM = 50
_MOST_TRAPS = 20


def _effects(words: str) -> str:
    try:
        read_effects(words)
    except ValueError as error:
        raise ValueError(f"cannot be read. {error}") from None
    return words


def _by_seat(handicap: dict[str, int]) -> dict[str, int]:
    for seat in sorted(handicap.keys() - set(SEATS)):
        raise ValueError(f'goes by seat, such as "A", and {quote(seat)} is none.')
    return handicap


_Amount = Annotated[int, Field(ge=0, le=MOST)]
_Handicap = dict[str, Annotated[int, Field(ge=-MOST, le=MOST)]]
_Trap = Annotated[str, Field(max_length=400), AfterValidator(_effects)]


class HouseRules(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    life: Annotated[int, Field(ge=1, le=MAX_LIFE)] = USUAL_LIFE
    team_size: Annotated[int, Field(ge=1, le=MAX_TEAM)] | None = None
    hit_damage: _Amount = 1
    terrain_damage: _Amount = 1
    fall_damage: _Amount = 1
    heal_on_defeat: _Amount = 1
    handicap: Annotated[_Handicap, AfterValidator(_by_seat)] = {}
    """For a seat, the life that each of its discs has more or less."""
    traps: Annotated[dict[Name, _Trap], Field(max_length=_MOST_TRAPS)] = {}
    """For a block of terrain, the effects on a disc that touches it."""


def house_rules_of(mode: ModeSettings) -> set[str]:
    """Those that mean something in that mode."""
    unused = {"team_size": mode.in_teams, "heal_on_defeat": not mode.heals_on_defeat}
    return {rule for rule in HouseRules.model_fields if not unused.get(rule)}


def usual_options(mode: ModeSettings, seats: Sequence[str], of_the_table: Json) -> Json:
    """Those of a table's own rules that hold in such a match."""
    for key in sorted(of_the_table.keys() - HouseRules.model_fields.keys()):
        advice = suggest(key, HouseRules.model_fields)
        raise Refusal("bad-setup", f"There is no house rule {quote(key)}. {advice}")
    rules = parse(HouseRules, of_the_table, "house rules", "bad-setup")
    usual = {key: value for key, value in of_the_table.items() if key in house_rules_of(mode)}
    if "handicap" in usual:
        usual["handicap"] = {seat: life for seat, life in rules.handicap.items() if seat in seats}
    return usual


def house_offers(mode: ModeSettings, seats: Sequence[str]) -> list[Offer]:
    def offer(option: str, label: str, usual: int, values: Sequence[int]) -> Offer:
        return Offer(option, label, [(str(n), n) for n in dict.fromkeys((usual, *values))])

    offers = [
        offer("life", "Life", USUAL_LIFE, (2, 3, 4, 7, 10)),
        offer("team_size", "Discs each", mode.draft_sizes(len(seats)).keep, range(1, 7)),
        offer("hit_damage", "Hit damage", 1, range(4)),
        offer("terrain_damage", "Terrain damage", 1, range(4)),
        offer("fall_damage", "Fall damage", 1, range(6)),
        offer("heal_on_defeat", "Healing on a defeat", 1, range(4)),
    ]
    lives = [("none", 0), *((f"{n:+} life", n) for n in (1, 2, 3, -1, -2))]
    handicaps = [Offer(f"handicap.{seat}", f"Handicap for {seat}", lives) for seat in seats]
    return [each for each in offers if each.option in house_rules_of(mode)] + handicaps
