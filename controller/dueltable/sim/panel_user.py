"""Telling the table what happened as a player does: by reading the screen and pressing."""

from collections.abc import Iterator

from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts, contacts_of
from dueltable.games.disc_duelers.lookup import acting_disc
from dueltable.games.disc_duelers.pickers import is_plain
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.flicking import NOUNS
from dueltable.games.protocol import Prompt
from dueltable.messages.wire import Json
from dueltable.sim.aim import rivals_of
from dueltable.sim.table import NoSuchChoice, SimTable
from dueltable.sim.truth import RULES, TrueStep, as_shown
from dueltable.table.pages import on_buttons

TO_READ_A_QUESTION = 0.5
_PATIENCE = 3
"""How many presses deep a player looks for a short way to tell of a flick."""


def answer(table: SimTable, flick: TrueStep) -> None:
    table.advance(TO_READ_A_QUESTION)
    if _found_on_a_page(table, flick, "Something else"):
        return
    match = flick.before
    side = match.side(acting_disc(match))
    rivals = [d for d in flick.damage if match.side(match.lineup.slot_by_id[d]) != side]
    # With powers about, it matters who was hit first, so that is told by hand.
    rivals *= is_plain(match)
    by_seat = len({d[0] for d in rivals_of(match)}) > 1
    table.choose("No rival" if not rivals else f"Seat {rivals[0][0]}" if by_seat else rivals[0])
    if table.prompt["text"] == "What happened?":
        # Nobody turns pages in the hope of a flick that hurt three discs.
        if _found_on_a_page(table, flick, "More" if len(flick.damage) < 3 else None):
            return
        table.choose("Enter it by hand")
    enter(table, flick, told=rivals[0] if rivals and not by_seat else None)


def _found_on_a_page(table: SimTable, flick: TrueStep, turning: str | None) -> bool:
    while not _press_true_answer(table, flick):
        if all(choice["label"] != turning for choice in table.prompt["choices"]):
            return False
        table.choose(str(turning))
    return True


def _press_true_answer(table: SimTable, flick: TrueStep) -> bool:
    for choice in table.prompt["choices"]:
        command = {key: value for key, value in choice["command"].items() if key != "prompt"}
        if command["do"] == "flick" and flick.is_told_by(command, as_shown(table)):
            table.press(choice["button"])
            return True
    return False


def dismiss(table: SimTable) -> None:
    table.advance(TO_READ_A_QUESTION)
    table.choose("Not a flick")


def enter(table: SimTable, flick: TrueStep, told: str | None = None) -> None:
    """From the first page of the entry by hand, which may already hold one struck disc."""
    command, match = Flick.model_validate(flick.command), flick.before
    noun = NOUNS[str(command.kind)]
    if table.prompt["text"].startswith("What kind"):
        table.choose(noun.capitalize())
    elif noun not in table.prompt["text"].partition("?")[0]:
        raise NoSuchChoice(f"The table takes no {noun} now.")
    contacts = contacts_of(match, acting_disc(match), str(command.kind), command)
    _enter_damage(table, match, contacts, told)
    if contacts.ball_touched:
        _enter_ball(table, match, contacts, command)
    for slot in contacts.crates.values():
        table.choose("A crate opened")
        pick(table, match, match.id_of(slot))
    for disc in command.gates:
        table.choose("A gate")
        pick(table, match, disc)
    table.choose("That is all")


def _enter_damage(table: SimTable, match: Match, contacts: Contacts, told: str | None) -> None:
    harmed = dict.fromkeys([*sorted(contacts.on_terrain), *contacts.fallen])
    struck = contacts.struck[:1] if contacts.kind == "move" else contacts.struck
    shoved = [slot for slot in harmed if slot not in (contacts.actor, *struck)]
    if is_plain(match) and contacts.kind == "move" and harmed.keys().isdisjoint(struck) and shoved:
        struck = []
    for slot in (*struck, *shoved):
        if match.id_of(slot) != told:
            _press_disc(table, match.id_of(slot))
    facts = [("Hit terrain", sorted(contacts.on_terrain)), ("Fell off", contacts.fallen)]
    for label, slots in [*facts, ("No disc struck it", [] if is_plain(match) else shoved)]:
        for slot in slots:
            _press_disc(table, match.id_of(slot))
            table.choose(label)


def _enter_ball(table: SimTable, match: Match, contacts: Contacts, command: Flick) -> None:
    scorer = next(
        (player.name for player in match.lineup.players if player.seat == command.goal), ""
    )
    facts = {
        f"Goal for {scorer}": command.goal,
        "Fell off": contacts.ball_fell,
        "Touched again over the line": command.foul,
    }
    reached = [slot for slot in contacts.on_ball if slot != contacts.actor]
    for slot in reached:
        table.choose("The ball", "Reached a disc")
        pick(table, match, match.id_of(slot))
    for label in [label for label, true in facts.items() if true] or ["It only moved"] * (
        not reached
    ):
        table.choose("The ball", label)


def tally(table: SimTable, flick: TrueStep) -> None:
    """Blows that defeat a disc come last, since a defeat heals, and the actor's own last of all."""
    if not is_plain(flick.before):
        _tell(table, flick)
        return
    actor = table.state["turn"]["disc"]
    order = sorted(flick.damage, key=lambda d: (flick.damage[d] >= table.life(d), d == actor))
    for disc in order:
        for _ in range(flick.damage[disc]):
            turn = table.state["turn"]
            if not (turn and turn["disc"] == actor and table.life(disc)) or "asking" in table.state:
                break
            _press_disc(table, disc)


def _tell(table: SimTable, flick: TrueStep) -> None:
    """By the shortest way on the turn's own prompt, or else by hand."""
    if not flick.matters:
        return
    shown = as_shown(table)
    for buttons, command in _ways(RULES.prompts(shown)[0]):
        if command["do"] not in ("end-turn", "use") and flick.is_told_by(command, shown):
            table.press(*buttons)
            return
    table.press("back")
    table.choose("Enter a flick")
    enter(table, flick)


def _ways(prompt: Prompt) -> Iterator[tuple[tuple[str, ...], Json]]:
    """Each command within reach, and the presses that lead to it, fewest first."""
    pages: list[tuple[tuple[str, ...], Prompt]] = [((), prompt)]
    for pressed, page in pages:
        for button, choice in on_buttons(page).items():
            if isinstance(choice.then, dict):
                yield (*pressed, button), choice.then
            elif len(pressed) + 1 < _PATIENCE and choice.label != "Enter a flick":
                pages.append(((*pressed, button), choice.then()))


def give(table: SimTable, command: Json) -> None:
    """Press for a command that is no flick. A secret pick is made as on a phone."""
    match = as_shown(table)
    if command["do"] == "draft":
        table.rig.send(command)
    elif command["do"] == "answer":
        _answer_the_rules(table, match, command["choice"])
    elif command["do"] == "gate":
        if "asking" not in table.state and table.state["turn"]["disc"] not in (
            None,
            command["disc"],
        ):
            table.choose("Another disc passed")
            pick(table, match, command["disc"])
        elif not _press_offered(table, command):
            table.rig.send(command)
    elif not _press_offered(table, command):
        raise NoSuchChoice(f'"{table.prompt["text"]}" does not offer {command}.')


def _press_offered(table: SimTable, command: Json) -> bool:
    while True:
        buttons = {choice["label"]: choice["button"] for choice in table.prompt["choices"]}
        for choice in table.prompt["choices"]:
            if choice["command"] == command | {"prompt": table.prompt["id"]}:
                table.press(choice["button"])
                return True
        if "More" not in buttons:
            return False
        table.press(buttons["More"])


def _answer_the_rules(table: SimTable, match: Match, picked: list[str]) -> None:
    question = open_question(match)
    assert question is not None
    if question.default_label and set(picked) == set(question.default or ()):
        table.press("ok")
        return
    left = list(question.options)
    for option in picked:
        sides = [match.side(match.lineup.slot_by_id[d]) for d in left if question.of_discs]
        if len(set(sides)) > 1 and sides.count(side := sides[left.index(option)]) > 1:
            table.choose(match.side_name(side))
        table.choose(option if question.of_discs else question.options[option])
        left.remove(option)
    if len(picked) < question.most:
        table.press("ok")


def pick(table: SimTable, match: Match, disc: str) -> None:
    if table.prompt["detail"] == "First choose whose disc it is":
        table.choose(match.side_name(match.side(match.lineup.slot_by_id[disc])))
    table.choose(disc)


def _press_disc(table: SimTable, disc: str) -> None:
    match = as_shown(table)
    side = match.side(match.lineup.slot_by_id[disc])
    if match.lineup.mode.flick_keys:
        table.choose("Damage")
    elif max(match.sides) > 1 or match.lineup.mode.in_teams:
        table.choose(match.side_name(side))
    elif side == match.turn.player:
        table.choose("Own disc")
    pick(table, match, disc)
