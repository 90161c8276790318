"""The match as the public or one seat sees it. Only `_secrets` gives out anything hidden."""

from collections.abc import Iterable

from dueltable.games.gladiator import combat
from dueltable.games.gladiator.cards import signed
from dueltable.games.gladiator.combat_prompts import standing
from dueltable.games.gladiator.rules import asked
from dueltable.games.gladiator.state import DRAFTS, Activation, Match, Pile
from dueltable.games.setup import SEATS
from dueltable.messages.wire import Json
from dueltable.phrases import alphabetical, counted


def view(match: Match, seat: str | None) -> Json:
    lineup, seats = match.lineup, list(SEATS[: len(match.players)])
    players = [_player(match, who) for who in range(len(seats))]
    between_rounds = match.phase in ("market", "over") and match.attacker == match.starter
    round_now = match.rounds_played + (not between_rounds)
    fight = match.combat and _combat(match)
    row = _cards(match, match.row)
    shown = {
        "phase": match.phase,
        "turn": _turn(match),
        "round": round_now,
        "rounds": lineup.rounds,
        "target": lineup.target,
        "centre": match.centre,
        "house_cards": lineup.house,
        "asked": [SEATS[who] for who in asked(match)],
        "players": players,
        "combat": fight,
        "market": row,
        "decks": {"equipment": _pile(match.equipment), "techniques": _pile(match.techniques)},
        "shown": _piles(match, players, fight, row, round_now),
    }
    return shown | (_secrets(match, seats.index(seat)) if seat in seats else {})


def _turn(match: Match) -> Json | None:
    if match.phase == "over":
        return None
    if match.phase in (*DRAFTS, "start-roll"):
        return {"seat": None}
    return {"seat": SEATS[match.visit.player if match.visit else match.attacker]}


def _card(match: Match, name: str, uses: int | None = None) -> Json:
    card = match.card(name)
    shown = {"name": name, "text": card.says, "attack": card.attack, "defence": card.defence}
    if not card.effect:
        return shown
    uses = uses or card.uses
    text = f"{card.says} · {counted(uses, 'use')}"
    return shown | {"text": text, "effect": card.effect, "uses": uses}


def _cards(match: Match, names: Iterable[str]) -> list[Json]:
    return [_card(match, name) for name in names]


def _pile(pile: Pile) -> Json:
    return {"deck": len(pile.deck), "discard": len(pile.discard)}


def _player(match: Match, who: int) -> Json:
    player = match.players[who]
    equipment = [] if match.phase == "equipment-draft" else _cards(match, player.equipment)
    attack, defence = (sum(card[side] for card in equipment) for side in ("attack", "defence"))
    is_target = match.phase == "attack" and who != match.attacker
    summary = [counted(player.tokens, "token")]
    if equipment:
        summary += [f"attack {signed(attack)}, defence {signed(defence)}"]
        summary += [f"{len(player.hand)} in hand"]
    return {
        "seat": SEATS[who],
        "name": match.name(who),
        "score": player.tokens,
        "summary": " · ".join(summary + ["locked in"] * bool(player.pick)),
        "equipment": equipment,
        "attack": attack,
        "defence": defence,
        "hand_size": len(player.hand),
        "techniques": [_card(match, c.card, c.uses) | {"used": c.used} for c in player.face_up],
        "locked": bool(player.pick),
        "passing": player.passing,
        "dice": list(player.dice),
        "odds": round(100 * combat.odds(match, who)) if is_target else None,
    }


def _combat(match: Match) -> Json:
    fight, outcome = match.fight, match.fight.outcome
    played = [
        *(_played(match, a, "cancelled" if a.cancelled else "resolved") for a in fight.played),
        *(_played(match, a, "pending") for a in fight.pending),
    ]
    return {
        "attacker": _side(match, "attack"),
        "defender": _side(match, "defence"),
        "played": played,
        "outcome": outcome
        and {
            "won": outcome.won,
            "stolen": outcome.stolen,
            "cheered": [SEATS[who] for who in outcome.cheered],
        },
    }


def _side(match: Match, side: combat.Side) -> Json:
    who = combat.fighter(match, side)
    dice, bonus = match.players[who].dice, combat.bonus(match, side)
    total = sum(dice) + bonus if dice else None
    return {"seat": SEATS[who], "dice": list(dice), "bonus": bonus, "total": total}


def _played(match: Match, activation: Activation, status: str) -> Json:
    card, target = match.card(activation.card), activation.target
    note = {"cancelled": " (cancelled)", "pending": " (may yet be stopped)"}.get(status, "")
    return _card(match, card.name) | {
        "text": f"{match.name(activation.player)}: {card.says}{note}",
        "seat": SEATS[activation.player],
        "target": None if target is None else SEATS[target],
        "status": status,
    }


def _piles(
    match: Match, players: list[Json], fight: Json | None, row: list[Json], round_now: int
) -> list[Json]:
    """For a screen that does not know the game."""
    lineup = match.lineup
    goal = f"{counted(match.centre, 'token')} in the centre. First to {lineup.target} wins"
    piles = {"The arena": [{"name": f"Round {round_now} of {lineup.rounds}", "text": goal}]}
    market = {"Market (house set)" if lineup.house else "Market": row}
    if match.phase == "market":
        piles |= market
    if fight:
        title = "Last combat" if fight["outcome"] else "Combat"
        line = {"name": "Attack against defence", "text": standing(match)}
        piles[title] = [line, *_rolls(match), *fight["played"]]
    for player in players:
        piles[f"{player['seat']}: {player['name']}"] = player["equipment"] + player["techniques"]
    return _titled(piles | market)


def _rolls(match: Match) -> list[Json]:
    rolls = []
    for side in ("attack", "defence"):
        who = combat.fighter(match, side)
        if dice := match.players[who].dice:
            sum_up = f"{dice[0]} and {dice[1]}, with {signed(combat.bonus(match, side))}"
            name = f"{side.capitalize()} {combat.total(match, side)}"
            rolls.append({"name": name, "text": f"{match.name(who)} rolled {sum_up}"})
    return rolls


def _secrets(match: Match, who: int) -> Json:
    player = match.players[who]
    hand, pack = _cards(match, sorted(player.hand, key=alphabetical)), _cards(match, player.pack)
    piles = {
        "Your hand": hand,
        "Your equipment": _cards(match, player.equipment if match.phase == DRAFTS[0] else ()),
        "Locked in": _cards(match, [player.pick] if player.pick else ()),
    }
    return {"hand": hand, "pack": pack, "secrets": _titled(piles)}


def _titled(piles: dict[str, list[Json]]) -> list[Json]:
    return [
        {"title": title, "cards": [{"name": c["name"], "text": c["text"]} for c in cards]}
        for title, cards in piles.items()
        if cards
    ]
