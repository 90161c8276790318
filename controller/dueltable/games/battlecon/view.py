"""The match as a seat or the public sees it. A locked-in card still counts as in hand."""

from collections.abc import Mapping

from dueltable.games.battlecon import beat
from dueltable.games.battlecon.fighters import Card, Stats
from dueltable.games.battlecon.prompts import next_to_pick
from dueltable.games.battlecon.state import (
    FULL_LIFE,
    LAST_BEAT,
    PLAYERS,
    SEATS,
    SPACES,
    Match,
    Story,
)
from dueltable.games.battlecon.working_match import difference
from dueltable.messages.wire import Json


def view(match: Match, seat: str | None) -> Json:
    seen: Json = {
        "title": "BattleCON" + ": house set" * match.lineup.house,
        "phase": match.phase,
        "turn": _turn(match),
        "duel": match.duel,
        "beat": match.beat,
        "last_beat": LAST_BEAT,
        "wins_needed": match.lineup.wins_needed,
        "first": SEATS[match.first],
        "house_cards": match.lineup.house,
        "players": [_player(match, player) for player in PLAYERS],
        "reveal": match.story and _story(match, match.story),
        "shown": _piles(match),
    }
    if match.phase == "pick":
        seen["roster"] = [
            {"name": name, "about": f.ability.row.get("about", ""), "text": f.ability.text}
            for name, f in match.lineup.roster.items()
        ]
    if seat in SEATS:
        player = SEATS.index(seat)
        attack = match.sides[player].attack if match.phase in ("choose", "ante") else ()
        seen["locked_in"] = list(attack)
        seen["secrets"] = [_pile("Locked in", *match.cards(player)[:-1])] if attack else []
    return seen


def _turn(match: Match) -> Json | None:
    match match.phase:
        case "pick":
            return {"seat": SEATS[next_to_pick(match)]}
        case "choose":
            return {"seat": None}
        case "ante" | "resolve":
            return {"seat": SEATS[match.asked]}
    return None


def _player(match: Match, player: int) -> Json:
    side = match.sides[player]
    life = max(side.life, 0)
    shown = {
        "seat": SEATS[player],
        "name": match.lineup.names[player],
        "score": match.wins[player],
        "life": life,
        "max_life": FULL_LIFE,
        "space": side.space,
        "fighter": match.picks[player],
    }
    if match.phase == "pick":
        return shown | {"summary": match.picks[player] or "Yet to pick a fighter"}
    fighter, revealed = match.fighter(player), match.phase == "resolve"
    bonus = "" if revealed else difference(Stats(), side.stats)
    words = (
        f"{fighter.name}, {life} life, on space {side.space}",
        fighter.max_tokens and f"{side.tokens} {fighter.token}",
        side.anted and f"{side.anted} anted",
        bonus,
        side.stunned and "stunned",
    )
    return shown | {
        "summary": ", ".join(word for word in words if isinstance(word, str) and word),
        "ability": _card(fighter.ability),
        "styles": _hand(match, player, 0, fighter.styles),
        "bases": _hand(match, player, 1, fighter.bases),
        "overdrive": fighter.overdrive and _card(fighter.overdrive),
        "overdrive_ready": match.why_no_overdrive(player) is None,
        "token": fighter.token,
        "tokens": side.tokens,
        "max_tokens": side.max_tokens,
        "anted": side.anted,
        "locked": bool(side.attack),
        "hit_last_beat": side.hit_last_beat,
        "stats": side.stats._asdict(),
        "bonus": bonus,
        "yet_to_strike": revealed and beat.yet_to_strike(match, player),
    }


def _card(card: Card) -> Json:
    return card.row | {"text": card.text}


def _hand(match: Match, player: int, slot: int, cards: Mapping[str, Card]) -> list[Json]:
    return [
        card.row | {"text": card.text, "returns_in": match.returns_in(player, slot, name)}
        for name, card in cards.items()
    ]


def _story(match: Match, story: Story) -> Json:
    attacks = [
        {
            "seat": SEATS[player],
            "cards": list(attack),
            "priority": stats.priority,
            "range": stats.range_text,
            "distances": [apart for apart in range(1, len(SPACES)) if stats.covers(apart)],
            "power": max(stats.power, 0) if stats.strikes else None,
            "guard": max(stats.guard, 0),
        }
        for player, attack, stats in zip(PLAYERS, story.attacks, story.stats, strict=True)
    ]
    moments = [
        {
            "kind": moment.kind,
            "seat": None if moment.player is None else SEATS[moment.player],
            "text": moment.text,
            "amount": moment.amount,
            "spaces": list(moment.spaces),
            "lives": [max(life, 0) for life in moment.lives],
        }
        for moment in story.moments
    ]
    when = {"duel": story.duel, "beat": story.beat}
    return when | {"attacks": attacks, "moments": moments, "told": match.told}


def _pile(title: str, *cards: Card) -> Json:
    return {"title": title, "cards": [{"name": card.name, "text": card.text} for card in cards]}


def _piles(match: Match) -> list[Json]:
    if match.phase == "pick":
        return [_pile("Abilities", *(f.ability for f in match.lineup.roster.values()))]
    if match.phase == "over":
        return []
    names, piles = match.lineup.names, []
    if story := match.story:
        played = [
            {"name": f"{name}: {' '.join(attack)}", "text": stats.text}
            for name, attack, stats in zip(names, story.attacks, story.stats, strict=True)
        ]
        piles.append(
            {"title": "Revealed" if match.phase == "resolve" else "Last beat", "cards": played}
        )
    piles.append(_pile("Abilities", *(match.fighter(player).ability for player in PLAYERS)))
    for player, name in enumerate(names):
        fighter = match.fighter(player)
        hand = [
            card
            for slot, cards in enumerate((fighter.styles, fighter.bases))
            for card in cards.values()
            if not match.returns_in(player, slot, card.name)
        ]
        piles.append(_pile(f"{name} can play", *hand))
    return piles
