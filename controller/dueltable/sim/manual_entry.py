"""A bot's way through the pages that enter any flick by hand."""

from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts, contacts_of
from dueltable.games.disc_duelers.lookup import acting_disc
from dueltable.games.disc_duelers.pickers import is_plain
from dueltable.games.disc_duelers.state import Match
from dueltable.games.flicking import NOUNS
from dueltable.sim.table import NoSuchChoice, SimTable
from dueltable.sim.truth import TrueStep, as_shown


def enter(table: SimTable, flick: TrueStep) -> None:
    """From the first page of the entry by hand."""
    command, match = Flick.model_validate(flick.command), flick.before
    noun = NOUNS[str(command.kind)]
    if table.prompt["text"].startswith("What kind"):
        table.choose(noun.capitalize())
    elif noun not in table.prompt["text"].partition("?")[0]:
        raise NoSuchChoice(f"The table takes no {noun} now.")
    contacts = contacts_of(match, acting_disc(match), str(command.kind), command)
    _enter_damage(table, match, contacts)
    if contacts.ball_touched:
        _enter_ball(table, match, contacts, command)
    for slot in contacts.crates.values():
        table.choose("A crate opened")
        pick(table, match, match.id_of(slot))
    for disc in command.gates:
        table.choose("A gate")
        pick(table, match, disc)
    table.choose("That is all")


def _enter_damage(table: SimTable, match: Match, contacts: Contacts) -> None:
    harmed = dict.fromkeys([*sorted(contacts.on_terrain), *contacts.fallen])
    struck = contacts.struck[:1] if contacts.kind == "move" else contacts.struck
    shoved = [slot for slot in harmed if slot not in (contacts.actor, *struck)]
    if is_plain(match) and contacts.kind == "move" and harmed.keys().isdisjoint(struck) and shoved:
        struck = []
    for slot in (*struck, *shoved):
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
