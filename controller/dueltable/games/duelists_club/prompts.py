"""What each duelist is asked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dueltable.games.common.number_picker import number_picker
from dueltable.games.duelists_club.cards import BEATS
from dueltable.games.duelists_club.commands import HIGHEST_SCORE
from dueltable.games.duelists_club.state import SEATS, Answer, Match, Pile, Source
from dueltable.games.duelists_club.working_match import in_order
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

CYCLE = "Defensive beats aggressive, aggressive beats taunt, taunt beats defensive"
_SOURCES: dict[Source, str] = {"hand": "hand", "discard": "discard pile", "deck": "deck"}


def prompts(match: Match) -> list[Prompt]:
    """Those that the match waits for come first."""
    asked = [_prompt(match, player, task) for player in (0, 1) if (task := match.task(player))]
    return sorted(asked, key=lambda prompt: prompt.optional)


def _prompt(match: Match, player: int, task: str) -> Prompt:
    prompt = {"pick": _pick, "play": _play, "remove": _remove, "peek": _peek}[task](match, player)
    if (answer := match.sides[player].answer) is None:
        return prompt
    rival = match.lineup.names[1 - player]
    settled = task == "peek" and not match.lineup.peek_discards
    return replace(
        prompt,
        text=f"Locked in: {locked_in(task, answer)}",
        detail="" if settled else f"You may change it until {rival} has chosen",
        waiting="locked in",
        optional=True,
        aside=True,
    )


def locked_in(task: str, answer: Answer) -> str:
    if answer.card is None:
        return "keep the card" if task == "peek" else "remove nothing"
    return {"play": "", "peek": "discard ", "remove": "remove "}[task] + answer.card.name


def _command(verb: str, player: int, **keys: object) -> Json:
    return {"do": verb, "player": SEATS[player], **keys}


def _pick(match: Match, player: int) -> Prompt:
    choices = [
        Choice(
            duelist,
            _command("pick", player, duelist=duelist),
            detail=" · ".join(card.name for card in deck if card.rank == "mistress"),
        )
        for duelist, deck in match.lineup.decks.items()
    ]
    text = f"{match.lineup.names[player]}: choose a duelist"
    return Prompt(SEATS[player], text, choices, "House set" if match.lineup.house else "")


def _play(match: Match, player: int) -> Prompt:
    # As drawn, and copies too: the button that is pressed then tells an onlooker nothing.
    choices = [
        Choice(card.name, _command("play", player, card=card.name), detail=card.text)
        for card in match.sides[player].hand
    ]
    text = f"{match.lineup.names[player]}: play a card"
    return Prompt(SEATS[player], text, choices, CYCLE, secret=True, waiting="choosing a card")


def _remove(match: Match, player: int) -> Prompt:
    side = match.sides[player]
    choices = [
        Choice(
            f"From your {title}",
            partial(_remove_from, match, player, source),
            number,
            census(side.pile(source)),
        )
        for number, (source, title) in enumerate(_SOURCES.items(), 1)
        if side.pile(source)
    ]
    choices.append(Choice("Remove nothing", _command("pass", player), "ok"))
    text = f"{match.lineup.names[player]}: remove a card for good?"
    detail = f"You have {census(side.circulating)}"
    waiting = "choosing a card to remove"
    return Prompt(SEATS[player], text, choices, detail, secret=True, waiting=waiting)


def _remove_from(match: Match, player: int, source: Source) -> Prompt:
    pile = in_order(match.sides[player].pile(source))
    choices = [
        Choice(name, _command("remove", player, card=name, **{"from": source}), detail=text)
        for name, text in {card.name: card.text for card in pile}.items()
    ]
    text = f"Remove which card from your {_SOURCES[source]}?"
    detail = "The deck is shuffled afterwards" if source == "deck" else ""
    return Prompt(SEATS[player], text, choices, detail, secret=True)


def _peek(match: Match, player: int) -> Prompt:
    side = match.sides[player]
    top, again = side.deck[0], "You then peek again" if side.peeks > 1 else ""
    choices = [Choice("Go on", _command("pass", player), 1)]
    if match.lineup.peek_discards:
        choices = [
            Choice("Keep it", _command("pass", player), 1, "You draw it next"),
            Choice("Discard it", _command("discard", player), 2, again),
        ]
    text = f"{match.lineup.names[player]}: your next card is {top.name}"
    return Prompt(SEATS[player], text, choices, top.text, secret=True, waiting="peeking")


def census(pile: Pile) -> str:
    return ", ".join(f"{sum(card.type == kind for card in pile)} {kind}" for kind in BEATS)


def corrections(match: Match) -> list[Choice]:
    def whose() -> Prompt:
        choices = [
            Choice(name, _new_score(name, player, match.sides[player].score))
            for player, name in enumerate(match.lineup.names)
        ]
        return Prompt(None, "Adjust whose score?", choices)

    return [Choice("Adjust a score", whose)]


def _new_score(name: str, player: int, score: int) -> Callable[[], Prompt]:
    limits = 0, HIGHEST_SCORE
    return number_picker(lambda n: f"{name}'s score: {n}", SEATS[player], "score", score, limits)
