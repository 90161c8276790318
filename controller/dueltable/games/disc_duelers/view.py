"""The match as it is shown. Only a draft's hands and the decks' order are secret.

Keys that would be empty or zero are left out, so that a plain match stays a small message.
"""

from collections.abc import Iterable

from dueltable.games.disc_duelers.drafts import is_secret, style_of
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.modes.racing import next_gate
from dueltable.games.disc_duelers.powers import in_words
from dueltable.games.disc_duelers.state import Draft, Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.messages.wire import Json


def view(state: Match, seat: str | None) -> Json:
    lineup = state.lineup
    shown = {
        "phase": state.phase,
        "turn": None if state.phase == "over" else _turn(state),
        "players": [
            {
                "seat": player.seat,
                "name": player.name,
                "team": state.sides[index] + 1 if lineup.mode.in_teams else None,
                "score": state.scores[index],
                "out": bool(state.exits[index]),
                "discs": [_disc(state, slot) for slot in player.slots],
            }
            for index, player in enumerate(lineup.players)
        ],
    }
    extras = {
        "house_cards": lineup.house_cards,
        "crates": state.course.crates,
        "instructions": state.instructions_in_words,
        "asking": _asking(state),
    }
    shown |= mode_of(state).shown(state) | _unless_empty(extras)
    return shown | _draft(state, state.draft, seat) if state.draft else shown


def _unless_empty(values: Json) -> Json:
    return {key: value for key, value in values.items() if value}


def _turn(match: Match) -> Json:
    turn, actions = match.turn, match.actions
    return {
        "seat": match.lineup.players[turn.player].seat,
        "disc": None if turn.actor is None else match.id_of(turn.actor),
        "moves": turn.moves,
        "attacks": turn.attacks,
        "declared": turn.declared,
    } | _unless_empty({"shoots": "ranged" in actions, "shots": turn.shots, "bonus": turn.bonus})


def _asking(match: Match) -> Json | None:
    if (question := open_question(match)) is None:
        return None
    return {
        "kind": match.agenda[0].kind,
        "seat": match.lineup.players[question.player].seat,
        "options": list(question.options),
        "least": question.least,
        "most": question.most,
    }


def _disc(match: Match, slot: int) -> Json:
    disc, card, lineup = match.discs[slot], match.card(slot), match.lineup
    moves, attacks = match.printed_actions(slot)
    shown = {
        "id": match.id_of(slot),
        "name": card.name or match.id_of(slot),
        "life": disc.life,
        "max_life": match.full_life(slot),
        "moves": moves,
        "attacks": attacks,
        "ready": disc.ready,
        "status": disc.status,
    }
    if "gates" in lineup.mode.flick_keys:
        shown |= {"gates": disc.gates, "next_gate": next_gate(match, slot)}
    items = [lineup.items[item] for item in disc.items]
    return shown | _unless_empty(
        {
            "text": card.text,
            "copied": disc.copied is not None and in_words(lineup.characters[disc.copied].power),
            "items": [{"name": item.name, "text": item.detail} for item in items],
            "shield": disc.shield,
            "stunned": disc.skips,
            "repairing": disc.repairing,
            "paused": disc.paused and {"moves": disc.paused.moves, "attacks": disc.paused.attacks},
        }
    )


def _draft(match: Match, draft: Draft, seat: str | None) -> Json:
    def pile(title: str, cards: Iterable[int]) -> Json:
        characters = (match.lineup.characters[card] for card in cards)
        return {"title": title, "cards": [{"name": c.name, "text": c.detail} for c in characters]}

    seats, style = [player.seat for player in match.lineup.players], style_of(match.lineup)
    shown: Json = {
        "draft": {
            "style": style,
            "kept": {own: len(kept) for own, kept in zip(seats, draft.kept, strict=True)},
            "locked": [own for own, pick in zip(seats, draft.picks, strict=True) if pick],
        }
    }
    if style == "open":
        shown["shown"] = [pile("On the table", draft.hands[0])]
        shown["draft"]["pool"] = [
            {"name": c.name, "moves": c.moves, "attacks": c.attacks, "life": c.life, "text": c.text}
            for c in (match.lineup.characters[card] for card in draft.hands[0])
        ]
    if seat in seats and is_secret(match.lineup):
        own = seats.index(seat)
        piles = (pile("Kept", draft.kept[own]), pile("Hand", draft.hands[own]))
        shown["secrets"] = [each for each in piles if each["cards"]]
    return shown
