"""Takes a player who has conceded out of a match that goes on."""

from dueltable.games.disc_duelers import drafts
from dueltable.games.disc_duelers.commands import Pick
from dueltable.games.disc_duelers.working_match import WorkingMatch


def remove_withdrawn(match: WorkingMatch) -> None:
    """Their discs leave with no healing or points. In a draft, the table picks for them first."""
    while match.draft and (pick := _pick_for_them(match)):
        drafts.pick(match, pick)
    if match.draft:
        return
    for index in match.withdrawn:
        player = match.lineup.players[index]
        left = [s for s in player.slots if match.discs[s].status not in ("defeated", "finished")]
        if match.phase != "draft" and any(match.discs[slot].status == "table" for slot in left):
            match.instruct(f"Take {player.name}'s discs off the table", "rearrange")
        for slot in left:
            match.knock_out(slot)
            match.change(slot, status="defeated", ready=False)
        match.agenda = tuple(task for task in match.agenda if task.disc not in player.slots)
        if not match.exits[index]:
            latest = max(match.exits) + 1
            match.exits = tuple(latest if n == index else own for n, own in enumerate(match.exits))


def _pick_for_them(match: WorkingMatch) -> Pick | None:
    assert match.draft is not None
    for player in match.withdrawn:
        if match.draft.picks[player] is None and (cards := drafts.choices_of(match, player)):
            name = str(match.lineup.characters[cards[0]].name)
            return Pick(by=match.lineup.seats[player], card=name)
    return None
