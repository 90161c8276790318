"""Crates, and the items that come out of them."""

from collections.abc import Sequence

from dueltable.errors import Refusal, quote
from dueltable.games.disc_duelers.duties import Duty, Question
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Deck, Match, Task
from dueltable.games.protocol import REVEAL
from dueltable.phrases import alphabetical, counted

FEWEST_CRATES, MOST_CRATES = 3, 6
REAL_ITEM = "item"
"""The task of asking which card was drawn from the players' own deck."""


def drop_first_crates(play: Play) -> None:
    players = play.lineup.players
    count = min(max(FEWEST_CRATES, len(players) // 2), MOST_CRATES)
    names = (players[(play.lineup.first + drop) % len(players)].name for drop in range(count))
    play.advance(crates=count)
    play.instruct(f"Drop {count} crates from a foot up, one each: {', '.join(names)}")


def drop_again(play: Play, count: int) -> None:
    """It falls to the right-hand neighbour, or to the team that played before."""
    side = (play.sides[play.last_to_play] - 1) % (max(play.sides) + 1)
    crates = "the crate" if count == 1 else f"{count} crates"
    play.instruct(f"{play.side_name(side)}: drop {crates} again")


def open_crates(play: Play, openers: Sequence[int], fallen: int = 0) -> None:
    if play.lineup.mode.refills_crates:
        fallen += len(openers)
    else:
        play.advance(crates=play.course.crates - len(openers))
    if fallen:
        drop_again(play, fallen)
    for slot in openers:
        draw_items(play, slot, 1)
        play.trigger(slot, "crate")


def draw_items(play: Play, slot: int, count: int) -> None:
    if play.lineup.options.draft == "by-hand":
        disc = play.id_of(slot)
        play.say("item", f"{disc} draws {counted(count, 'item')}")
        play.fresh += [Task(REAL_ITEM, slot)] * count
        return
    drawn, play.items = play.draw(play.items, count)
    if not drawn:
        play.say("item", f"There is no item left for {play.id_of(slot)}")
    for item in drawn:
        play.say(REVEAL, f"{play.id_of(slot)} finds {play.lineup.items[item].name}")
        give_item(play, slot, item)


def give_item(play: Play, slot: int, item: int) -> None:
    disc = play.discs[slot]
    play.set_items(slot, (*disc.items, item))
    play.say("item", disc=play.id_of(slot), item=play.lineup.items[item].name)
    if disc.life:
        play.fresh.append(Task("discard", slot))
    else:
        play.discard_items(slot, [item])


def item_question(match: Match, player: int, text: str, items: Sequence[int]) -> Question:
    held = [match.lineup.items[item] for item in items]
    details = {item.name: item.detail for item in held}
    return Question(player, text, {name: name for name in details}, details=details)


def held_item(match: Match, slot: int, name: str) -> int:
    for item in match.discs[slot].items:
        if match.lineup.items[item].name.casefold() == name.casefold():
            return item
    raise Refusal("no-item", f"{match.id_of(slot)} does not hold {quote(name)}.")


def _which_to_discard(match: Match, task: Task) -> Question | None:
    held, limit = match.discs[task.disc].items, match.item_limit(task.disc)
    if len(held) <= limit:
        return None
    text = f"{match.label(task.disc)} carries only {limit}. Discard which item?"
    return item_question(match, match.owner(task.disc), text, held)


def _discard(play: Play, task: Task, picked: Sequence[str]) -> None:
    for name in picked:
        play.discard_items(task.disc, [held_item(play, task.disc, name)])
        play.say("discard", f"{play.id_of(task.disc)} discards {name}")
        # What it gave up may have been what let it carry more.
        play.fresh.append(task)


def _unheld(match: Match) -> list[int]:
    """Discards too, since the players shuffle their own deck."""
    cards = (*match.items.cards, *match.items.discards)
    return sorted(cards, key=lambda item: (alphabetical(match.lineup.items[item].name), item))


def _which_was_drawn(match: Match, task: Task) -> Question | None:
    if not match.discs[task.disc].life:
        return None
    text = f"Draw an item for {match.label(task.disc)}. Which is it?"
    question = item_question(match, match.owner(task.disc), text, _unheld(match))
    return question._replace(least=0, anyone=True)


def _take_the_drawn(play: Play, task: Task, picked: Sequence[str]) -> None:
    disc = play.id_of(task.disc)
    if not picked:
        play.say("draw", f"{disc} has no new item that the table knows", disc=disc)
        return
    item = next(item for item in _unheld(play) if play.lineup.items[item].name in picked)
    play.items = Deck(*(tuple(card for card in pile if card != item) for pile in play.items))
    play.say("draw", f"{disc} finds {picked[0]}", disc=disc)
    give_item(play, task.disc, item)


DUTIES = {
    "discard": Duty(_discard, _which_to_discard),
    REAL_ITEM: Duty(_take_the_drawn, _which_was_drawn),
}
