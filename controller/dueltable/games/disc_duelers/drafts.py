"""Choosing characters: pass-left, deal-three, the open draft, or naming those drafted by hand."""

from typing import Literal

from dueltable.errors import Refusal, quote
from dueltable.games.disc_duelers.commands import Pick
from dueltable.games.disc_duelers.naming import find_player
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Deck, Draft, Lineup, Match, Turn
from dueltable.games.protocol import REVEAL
from dueltable.phrases import alphabetical

Style = Literal["pass-left", "deal-three", "open", "by-hand"]


def style_of(lineup: Lineup) -> Style:
    return "by-hand" if lineup.options.draft == "by-hand" else lineup.mode.draft


def is_secret(lineup: Lineup) -> bool:
    return style_of(lineup) in ("pass-left", "deal-three")


def drafters(lineup: Lineup) -> list[int]:
    return sorted({slot.owner for slot in lineup.slots if slot.card is None})


def check_enough(lineup: Lineup) -> None:
    players, (dealt, keep) = len(drafters(lineup)), lineup.mode.draft_sizes(len(lineup.players))
    needs = {"pass-left": players * dealt, "deal-three": players - 1 + dealt, "open": dealt}
    needed, have = needs.get(style_of(lineup), players * keep), len(lineup.dealt_from)
    if players and have < needed:
        raise Refusal(
            "bad-setup",
            f"This draft needs {needed} characters, and the card set has {have} that it can use. "
            'Add more, use the house set, or name each player\'s "discs".',
        )


def choices_of(match: Match, player: int) -> tuple[int, ...]:
    """The cards from which that player may pick now."""
    draft = match.draft
    assert draft is not None
    if is_secret(match.lineup):
        return draft.hands[player]
    in_turn = style_of(match.lineup) == "by-hand" or player == match.turn.player
    return draft.hands[0] if in_turn and _lacks(match, player) else ()


def deal(play: Play) -> None:
    lineup, count = play.lineup, len(play.lineup.players)
    if not drafters(lineup):
        return
    play.draft = Draft(((),) * count, ((),) * count, (None,) * count)
    if is_secret(lineup):
        _deal_hands(play)
        return
    size = lineup.mode.draft_sizes(count).deal if style_of(lineup) == "open" else None
    pool, play.characters = play.draw(play.characters, size or len(lineup.dealt_from))
    by_name = tuple(sorted(pool, key=lambda card: alphabetical(str(lineup.characters[card].name))))
    play.draft = play.draft._replace(hands=(by_name, *play.draft.hands[1:]))
    _to_next_picker(play, lineup.first)


def _deal_hands(play: Play) -> None:
    """To as many of those who lack cards as the deck allows. The others wait for the rejects."""
    assert play.draft is not None
    size, hands = play.lineup.mode.draft_sizes(len(play.sides)).deal, []
    for player in range(len(play.sides)):
        hand: tuple[int, ...] = ()
        if _lacks(play, player) and sum(map(len, play.characters)) >= size:
            hand, play.characters = play.draw(play.characters, size)
        hands.append(hand)
    play.draft = play.draft._replace(hands=tuple(hands))


def pick(play: Play, command: Pick) -> None:
    if play.draft is None:
        raise Refusal("no-draft", "No draft is going on.")
    player = find_player(play, command.by)
    name = play.lineup.players[player].name
    if command.seat not in (None, command.by):
        raise Refusal("not-your-seat", f"Only {name} picks for seat {command.by}.")
    if not (offered := choices_of(play, player)):
        raise Refusal("not-your-turn", f"{name} has no pick to make now.")
    names = {str(play.lineup.characters[card].name).casefold(): card for card in offered}
    if (card := names.get(command.card.casefold())) is None:
        raise Refusal("no-card", f"{quote(command.card)} is not among the cards on offer.")
    if is_secret(play.lineup):
        _lock_in(play, play.draft, player, card)
    else:
        _take_openly(play, play.draft, player, card)


def _take_openly(play: Play, draft: Draft, player: int, card: int) -> None:
    pool = tuple(other for other in draft.hands[0] if other != card)
    kept = tuple((*own, card) if n == player else own for n, own in enumerate(draft.kept))
    play.draft = draft._replace(hands=(pool, *draft.hands[1:]), kept=kept)
    _field(play, player, kept[player])
    name = play.lineup.players[player].name
    play.say("draft", f"{name} takes {play.lineup.characters[card].name}")
    _to_next_picker(play, player + (style_of(play.lineup) == "open"))


def _to_next_picker(play: Play, start: int) -> None:
    count = len(play.sides)
    for player in ((start + step) % count for step in range(count)):
        if _lacks(play, player):
            play.turn = Turn(player)
            return
    _close(play)


def _lock_in(play: Play, draft: Draft, player: int, card: int) -> None:
    picks = tuple(card if n == player else own for n, own in enumerate(draft.picks))
    holders = [n for n, hand in enumerate(draft.hands) if hand]
    if any(picks[holder] is None for holder in holders):
        play.draft = draft._replace(picks=picks)
        play.say("locked", seat=play.lineup.players[player].seat)
        return
    hands = list(draft.hands)
    for giver, taker in zip(holders, holders[1:] + holders[:1], strict=True):
        hands[taker] = tuple(other for other in draft.hands[giver] if other != picks[giver])
    pairs = zip(draft.kept, picks, strict=True)
    kept = tuple(own if picked is None else (*own, picked) for own, picked in pairs)
    play.draft = Draft(tuple(hands), kept, (None,) * len(picks))
    if _lacks(play, player):
        play.say(REVEAL, "The hands pass to the left")
    elif any(_lacks(play, other) for other in range(len(picks))):
        _discard_hands(play)
        _deal_hands(play)
        play.say(REVEAL, "The next players are dealt their cards")
    else:
        for drafter in drafters(play.lineup):
            _field(play, drafter, kept[drafter])
        play.say(REVEAL, "The characters are shown")
        _close(play)


def _lacks(match: Match, player: int) -> bool:
    slots = match.lineup.players[player].slots
    assert match.draft is not None
    drafts = match.lineup.slots[slots[0]].card is None
    return drafts and len(match.draft.kept[player]) < len(slots)


def _field(play: Play, player: int, cards: tuple[int, ...]) -> None:
    for slot, card in zip(play.lineup.players[player].slots, cards, strict=False):
        life = play.lineup.characters[card].life
        play.change(slot, card=card, life=life, ready=True, status="table")


def _discard_hands(play: Play) -> None:
    assert play.draft is not None
    rejects = tuple(card for hand in play.draft.hands for card in hand)
    play.characters = Deck(play.characters.cards, play.characters.discards + rejects)


def _close(play: Play) -> None:
    """Rejects are shuffled back in, since a rotating roster draws on all that are not in play."""
    _discard_hands(play)
    cards, play.chance = play.chance.shuffle(play.characters.cards + play.characters.discards)
    play.characters, play.draft, play.turn = Deck(cards), None, Turn(play.lineup.first)
