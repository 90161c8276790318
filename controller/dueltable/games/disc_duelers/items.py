"""Crates, and the items that come out of them."""

from collections.abc import Sequence

from dueltable.errors import Refusal, quote
from dueltable.games.disc_duelers.state import Deck, Match, Task
from dueltable.games.disc_duelers.tasks import Question, TaskHandler
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.protocol import REVEAL
from dueltable.phrases import alphabetical, counted

FEWEST_CRATES, MOST_CRATES = 3, 6
REAL_ITEM = "item"
"""The task of asking which card was drawn from the players' own deck."""


def drop_first_crates(match: WorkingMatch) -> None:
    players = match.lineup.players
    count = min(max(FEWEST_CRATES, len(players) // 2), MOST_CRATES)
    names = (players[(match.lineup.first + drop) % len(players)].name for drop in range(count))
    match.advance(crates=count)
    match.instruct(f"Drop {count} crates from a foot up, one each: {', '.join(names)}")


def drop_again(match: WorkingMatch, count: int) -> None:
    """It falls to the right-hand neighbour, or to the team that played before."""
    side = (match.sides[match.last_to_play] - 1) % (max(match.sides) + 1)
    crates = "the crate" if count == 1 else f"{count} crates"
    match.instruct(f"{match.side_name(side)}: drop {crates} again")


def open_crates(match: WorkingMatch, openers: Sequence[int], fallen: int = 0) -> None:
    if match.lineup.mode.refills_crates:
        fallen += len(openers)
    else:
        match.advance(crates=match.course.crates - len(openers))
    if fallen:
        drop_again(match, fallen)
    for slot in openers:
        draw_items(match, slot, 1)
        match.trigger(slot, "crate")


def draw_items(match: WorkingMatch, slot: int, count: int) -> None:
    if match.lineup.options.draft == "by-hand":
        match.say("item", f"{match.label(slot)} draws {counted(count, 'item')}")
        match.new_tasks += [Task(REAL_ITEM, slot)] * count
        return
    drawn, match.items = match.draw(match.items, count)
    if not drawn:
        match.say("item", f"There is no item left for {match.label(slot)}")
    for item in drawn:
        match.say(REVEAL, f"{match.label(slot)} finds {match.lineup.items[item].name}")
        give_item(match, slot, item)


def give_item(match: WorkingMatch, slot: int, item: int) -> None:
    disc = match.discs[slot]
    match.set_items(slot, (*disc.items, item))
    match.say("item", disc=match.id_of(slot), item=match.lineup.items[item].name)
    if disc.life:
        match.new_tasks.append(Task("discard", slot))
    else:
        match.discard_items(slot, [item])


def item_question(match: Match, player: int, text: str, items: Sequence[int]) -> Question:
    held = [match.lineup.items[item] for item in items]
    details = {item.name: item.detail for item in held}
    return Question(player, text, {name: name for name in details}, details=details)


def held_item(match: Match, slot: int, name: str) -> int:
    for item in match.discs[slot].items:
        if match.lineup.items[item].name.casefold() == name.casefold():
            return item
    raise Refusal("no-such-card", f"{match.id_of(slot)} does not hold {quote(name)}.")


def _which_to_discard(match: Match, task: Task) -> Question | None:
    held, limit = match.discs[task.disc].items, match.item_limit(task.disc)
    if len(held) <= limit:
        return None
    text = f"{match.label(task.disc)} carries only {limit}. Discard which item?"
    return item_question(match, match.owner(task.disc), text, held)


def _discard(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    for name in picked:
        match.discard_items(task.disc, [held_item(match, task.disc, name)])
        match.say("discard", f"{match.label(task.disc)} discards {name}")
        # What it gave up may have been what let it carry more.
        match.new_tasks.append(task)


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


def _take_the_drawn(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    disc = match.id_of(task.disc)
    if not picked:
        match.say(
            "draw", f"{match.label(task.disc)} has no new item that the table knows", disc=disc
        )
        return
    item = next(item for item in _unheld(match) if match.lineup.items[item].name in picked)
    match.items = Deck(*(tuple(card for card in pile if card != item) for pile in match.items))
    match.say("draw", f"{match.label(task.disc)} finds {picked[0]}", disc=disc)
    give_item(match, task.disc, item)


HANDLERS = {
    "discard": TaskHandler(_discard, _which_to_discard),
    REAL_ITEM: TaskHandler(_take_the_drawn, _which_was_drawn),
}
