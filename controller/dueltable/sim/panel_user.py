"""Telling the table things as a player does: by reading the screen and pressing."""

from collections.abc import Callable, Iterator

from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import contacts_of
from dueltable.games.disc_duelers.lookup import acting_disc
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.flicking import BALL, CRATE
from dueltable.games.protocol import Prompt
from dueltable.messages.wire import Json
from dueltable.sim import manual_entry
from dueltable.sim.table import NoSuchChoice, SimTable
from dueltable.sim.truth import RULES, TrueStep, as_shown
from dueltable.table.pages import on_buttons

TO_READ_A_QUESTION = 0.5
_DEEPEST = 5
"""How many presses deep a player knows the way to something."""
_BY_HAND = ("Enter a flick", "Enter it by hand")

Wanted = Callable[[Json], bool]


def press_for(table: SimTable, wanted: Wanted) -> bool:
    """By the fewest presses, if the open prompt leads to such a command."""
    state = table.rig.table_state
    for buttons, command in _ways(state.places[state.prompts[0].key].page):
        if wanted(command):
            table.press(*buttons)
            return True
    return False


def _ways(prompt: Prompt) -> Iterator[tuple[tuple[str, ...], Json]]:
    pages: list[tuple[tuple[str, ...], Prompt]] = [((), prompt)]
    for pressed, page in pages:
        later = []
        for button, choice in on_buttons(page).items():
            if isinstance(choice.then, dict):
                yield (*pressed, button), choice.then
            elif len(pressed) + 1 < _DEEPEST and choice.label not in _BY_HAND:
                later.append(((*pressed, button), choice.then))
        pages += [(buttons, then()) for buttons, then in later]


def press_hit(table: SimTable, disc: str) -> None:
    """Unless the table has gone so wrong that it does not offer that disc."""
    shown = as_shown(table)
    if shown.discs[shown.lineup.slot_by_id[disc]].status != "table" and not _is_entering(table):
        return

    def is_the_hit(command: Json) -> bool:
        return command == {"do": "hit", "disc": disc}

    if table.has_touch:
        table.touch(disc)
    elif not press_for(table, is_the_hit) and not table.asking:
        # A player's own discs are under BACK.
        table.press("back")
        if not press_for(table, is_the_hit):
            table.press("ok")


def _is_entering(table: SimTable) -> bool:
    return table.rig.table_state.flicks.entry is not None


def hits_of(flick: TrueStep) -> tuple[list[str], list[str]]:
    """Each disc that suffered, in the order of contact; and then again for each further thing."""
    match, command = flick.before, Flick.model_validate(flick.command)
    actor = acting_disc(match)
    found = contacts_of(match, actor, str(command.kind), command)
    harmed = [*sorted(found.on_terrain), *found.fallen]
    things = [*found.struck, *harmed]
    if found.kind == "move":
        # A disc that a mover only bumps is unhurt, unless by a power.
        hurt = [
            slot for slot in found.struck if slot in harmed or match.id_of(slot) in flick.damage
        ]
        on_ball = match.lineup.mode.ball_hurts_movers and actor in found.on_ball
        things = [*hurt, *[actor] * (found.bumped or on_ball), *harmed]
    first = list(dict.fromkeys(things))
    for slot in first:
        things.remove(slot)
    return [match.id_of(slot) for slot in first], [match.id_of(slot) for slot in things]


def reports_of(flick: TrueStep, side: str | None) -> list[Wanted]:
    """What it did besides hitting discs. `side` is where the ball has gone."""
    match, command = flick.before, Flick.model_validate(flick.command)
    actor = acting_disc(match)
    found = contacts_of(match, actor, str(command.kind), command)

    def fact(key: str, value: object) -> Wanted:
        def wanted(offered: Json) -> bool:
            told = offered.get("facts", {}).get(key)
            return value in told if isinstance(told, list) else bool(told == value)

        return wanted

    wanted = [fact("contacts", [match.id_of(slot), CRATE]) for slot in found.crates.values()]
    wanted += [fact("gates", disc) for disc in command.gates]
    if command.goal:
        return [*wanted, fact("goal", command.goal)]
    if found.ball_fell or command.foul:
        return [*wanted, fact("fell", BALL) if found.ball_fell else fact("foul", True)]
    wanted += [fact("contacts", [BALL, match.id_of(s)]) for s in found.on_ball if s != actor]
    on_the_far_side = "side" in match.lineup.mode.flick_keys and match.course.ball == (
        1 - match.turn.player
    )
    if found.ball_touched and on_the_far_side:
        return [*wanted, fact("kind", "attack")]
    return [*wanted, fact("side", side)] if side else wanted


def needs_entering(flick: TrueStep) -> bool:
    """Whether it did something that has no button."""
    match, command = flick.before, Flick.model_validate(flick.command)
    found = contacts_of(match, acting_disc(match), str(command.kind), command)
    openers = list(found.crates.values())
    return not found.spared.isdisjoint(found.fallen) or len(set(openers)) < len(openers)


def answer(table: SimTable, flick: TrueStep) -> None:
    """With an outcome from the question's lists, or else by hand."""
    table.advance(TO_READ_A_QUESTION)
    shown = as_shown(table)
    if press_for(table, lambda told: told["do"] == "flick" and flick.is_told_by(told, shown)):
        return
    enter_by_hand(table, flick)


def dismiss(table: SimTable) -> None:
    table.advance(TO_READ_A_QUESTION)
    if not press_for(table, lambda command: command["do"] == "dismiss"):
        raise NoSuchChoice(f'"{table.prompt["text"]}" cannot be dismissed.')


def enter_by_hand(table: SimTable, flick: TrueStep) -> None:
    if table.asking:
        table.choose("Enter it by hand")
    else:
        table.press("back")
        table.choose("Enter a flick")
    manual_entry.enter(table, flick)


def give(table: SimTable, command: Json) -> None:
    """Press for a command that is no flick. A secret pick is made as on a phone."""
    if command["do"] == "draft":
        table.rig.send(command)
    elif command["do"] == "answer":
        _answer_the_rules(table, as_shown(table), command)
    elif command["do"] == "activate" and table.has_touch:
        table.touch(command["disc"])
    elif not press_for(table, lambda offered: offered == command):
        raise NoSuchChoice(f'"{table.prompt["text"]}" does not offer {command}.')


def _answer_the_rules(table: SimTable, match: Match, command: Json) -> None:
    picked = command["choice"]
    while (question := open_question(match)) and question.offer:
        if match.lineup.players[question.player].seat == command["player"]:
            table.choose(question.offer)
            break
        match = RULES.apply(match, {"do": "answer", "choice": list(question.default or ())})[0]
    assert question is not None
    if question.default_label and set(picked) == set(question.default or ()):
        table.press("ok")
        return
    left = list(question.options)
    for option in picked:
        sides = [match.side(match.lineup.slot_by_id[d]) for d in left if question.of_discs]
        if question.of_discs and table.has_touch:
            table.touch(option)
        else:
            if len(set(sides)) > 1 and sides.count(side := sides[left.index(option)]) > 1:
                table.choose(match.side_name(side))
            table.choose(option if question.of_discs else question.options[option])
        left.remove(option)
    if len(picked) < question.most:
        table.press("ok")
