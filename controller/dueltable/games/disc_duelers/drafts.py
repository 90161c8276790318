"""Choosing characters: pass-left, deal-three, the open draft, at random, or by hand."""

from typing import Literal

from dueltable.errors import Refusal, quote
from dueltable.games.common.seats import acting_player
from dueltable.games.disc_duelers.commands import Pick
from dueltable.games.disc_duelers.state import Deck, Draft, Lineup, Match, Turn
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.protocol import REVEAL
from dueltable.phrases import alphabetical

Style = Literal["pass-left", "deal-three", "open", "by-hand", "random"]


def style_of(lineup: Lineup) -> Style:
    draft = lineup.options.draft
    return draft if draft in ("by-hand", "random") else lineup.mode.draft


def is_secret(lineup: Lineup) -> bool:
    return style_of(lineup) in ("pass-left", "deal-three")


def drafters(lineup: Lineup) -> list[int]:
    return sorted({slot.owner for slot in lineup.slots if slot.card is None})


def check_enough(lineup: Lineup) -> None:
    players, (dealt, keep) = len(drafters(lineup)), lineup.draft_sizes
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


def deal(match: WorkingMatch) -> None:
    lineup, count = match.lineup, len(match.lineup.players)
    if not drafters(lineup):
        return
    if style_of(lineup) == "random":
        for player in drafters(lineup):
            team, match.characters = match.draw(match.characters, len(lineup.players[player].slots))
            _field(match, player, team)
        return
    match.draft = Draft(((),) * count, ((),) * count, (None,) * count)
    if is_secret(lineup):
        _deal_hands(match)
        return
    size = lineup.draft_sizes.deal if style_of(lineup) == "open" else None
    pool, match.characters = match.draw(match.characters, size or len(lineup.dealt_from))
    by_name = tuple(sorted(pool, key=lambda card: alphabetical(str(lineup.characters[card].name))))
    match.draft = match.draft._replace(hands=(by_name, *match.draft.hands[1:]))
    _to_next_picker(match, lineup.first)


def _deal_hands(match: WorkingMatch) -> None:
    """To as many of those who lack cards as the deck allows. The others wait for the rejects."""
    assert match.draft is not None
    size, hands = match.lineup.draft_sizes.deal, []
    for player in range(len(match.sides)):
        hand: tuple[int, ...] = ()
        if _lacks(match, player) and sum(map(len, match.characters)) >= size:
            hand, match.characters = match.draw(match.characters, size)
        hands.append(hand)
    match.draft = match.draft._replace(hands=tuple(hands))


def pick(match: WorkingMatch, command: Pick) -> None:
    if match.draft is None:
        raise Refusal("wrong-phase", "No draft is going on.")
    player = acting_player(match.lineup.seats, command.by, command.seat)
    name = match.lineup.players[player].name
    if not (offered := choices_of(match, player)):
        raise Refusal("not-your-turn", f"{name} has no pick to make now.")
    names = {str(match.lineup.characters[card].name).casefold(): card for card in offered}
    if (card := names.get(command.card.casefold())) is None:
        raise Refusal("no-such-card", f"{quote(command.card)} is not among the cards on offer.")
    if is_secret(match.lineup):
        _lock_in(match, match.draft, player, card)
    else:
        _take_openly(match, match.draft, player, card)


def _take_openly(match: WorkingMatch, draft: Draft, player: int, card: int) -> None:
    pool = tuple(other for other in draft.hands[0] if other != card)
    kept = tuple((*own, card) if n == player else own for n, own in enumerate(draft.kept))
    match.draft = draft._replace(hands=(pool, *draft.hands[1:]), kept=kept)
    _field(match, player, kept[player])
    name = match.lineup.players[player].name
    match.say("draft", f"{name} takes {match.lineup.characters[card].name}")
    _to_next_picker(match, player + (style_of(match.lineup) == "open"))


def _to_next_picker(match: WorkingMatch, start: int) -> None:
    count = len(match.sides)
    for player in ((start + step) % count for step in range(count)):
        if _lacks(match, player):
            match.turn = Turn(player)
            return
    _close(match)


def _lock_in(match: WorkingMatch, draft: Draft, player: int, card: int) -> None:
    picks = tuple(card if n == player else own for n, own in enumerate(draft.picks))
    holders = [n for n, hand in enumerate(draft.hands) if hand]
    if any(picks[holder] is None for holder in holders):
        match.draft = draft._replace(picks=picks)
        match.say("locked", seat=match.lineup.players[player].seat)
        return
    hands = list(draft.hands)
    for giver, taker in zip(holders, holders[1:] + holders[:1], strict=True):
        hands[taker] = tuple(other for other in draft.hands[giver] if other != picks[giver])
    pairs = zip(draft.kept, picks, strict=True)
    kept = tuple(own if picked is None else (*own, picked) for own, picked in pairs)
    match.draft = Draft(tuple(hands), kept, (None,) * len(picks))
    if _lacks(match, player):
        match.say(REVEAL, "The hands pass to the left")
    elif any(_lacks(match, other) for other in range(len(picks))):
        _discard_hands(match)
        _deal_hands(match)
        match.say(REVEAL, "The next players are dealt their cards")
    else:
        for drafter in drafters(match.lineup):
            _field(match, drafter, kept[drafter])
        match.say(REVEAL, "The characters are shown")
        _close(match)


def _lacks(match: Match, player: int) -> bool:
    slots = match.lineup.players[player].slots
    assert match.draft is not None
    drafts = match.lineup.slots[slots[0]].card is None
    return drafts and len(match.draft.kept[player]) < len(slots)


def _field(match: WorkingMatch, player: int, cards: tuple[int, ...]) -> None:
    for slot, card in zip(match.lineup.players[player].slots, cards, strict=False):
        match.change(slot, card=card, ready=True, status="table")
        match.change(slot, life=match.full_life(slot))


def _discard_hands(match: WorkingMatch) -> None:
    assert match.draft is not None
    rejects = tuple(card for hand in match.draft.hands for card in hand)
    match.characters = Deck(match.characters.cards, match.characters.discards + rejects)


def _close(match: WorkingMatch) -> None:
    """Rejects are shuffled back in, since a rotating roster draws on all that are not in play."""
    _discard_hands(match)
    cards, match.chance = match.chance.shuffle(match.characters.cards + match.characters.discards)
    match.characters, match.draft, match.turn = Deck(cards), None, Turn(match.lineup.first)
