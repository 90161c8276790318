"""When a bot uses an item or a power, and on whom."""

from collections.abc import Mapping
from random import Random

from pymunk import Vec2d

from dueltable.games.disc_duelers.powers import Effect
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.tasks import Question
from dueltable.games.disc_duelers.uses import usable
from dueltable.messages.wire import Json
from dueltable.sim.aim import rivals_of
from dueltable.sim.arena import RADIUS

NEAR = 152 + 2 * RADIUS
"""Six inches, from centre to centre."""
_ON_A_WHIM = 0.15
_STRIKING_DISTANCE = 350


def worth_using(match: Match, positions: Mapping[str, Vec2d], rng: Random) -> Json | None:
    actor = match.turn.actor
    if actor is None or match.turn.shots or not (options := usable(match)):
        return None
    here = positions[match.id_of(actor)]
    distances = [here.get_distance(positions[d]) for d in rivals_of(match) if d in positions]
    nearest = min(distances, default=float("inf"))
    can_strike = bool(match.turn.attacks) and nearest < _STRIKING_DISTANCE

    def missing(slot: int) -> int:
        return match.full_life(slot) - match.discs[slot].life

    allies = [s for s in match.on_table() if s != actor and match.side(s) == match.side(actor)]
    near = [slot for slot in allies if positions[match.id_of(slot)].get_distance(here) <= NEAR]

    def pays_off(effect: Effect) -> bool:
        when = {
            "heal": missing(actor) >= effect.amount,
            "heal-ally": any(missing(slot) >= effect.amount for slot in allies),
            "heal-near": any(map(missing, near)),
            "hurt": bool(distances),
            "hurt-near": nearest <= NEAR,
            "shield": match.discs[actor].shield < effect.amount,
            "gain-attacks": can_strike and match.discs[actor].life > 1,
            "draw": len(match.discs[actor].items) < 2,
            "extra-turn": can_strike and not match.turn.extra,
            "skip-turn": bool(distances),
            "move-victim": bool(distances),
            "hurt-self": False,
        }
        return when.get(effect.word, rng.random() < _ON_A_WHIM)

    for option in options:
        if any(map(pays_off, option.effects)) if option.effects else can_strike:
            return option.command
    return None


def best_option(match: Match, question: Question, rng: Random) -> str:
    """The weakest disc is the one to heal or to finish off."""
    if question.of_discs and match.agenda[0].kind in ("heal-ally", "hurt", "move-victim"):
        return min(question.options, key=lambda d: match.discs[match.lineup.slot_by_id[d]].life)
    return rng.choice(list(question.options))
