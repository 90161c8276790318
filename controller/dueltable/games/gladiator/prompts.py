"""What each seat may do next, and the prompts of the drafts and the market."""

from collections import Counter
from functools import partial
from itertools import combinations

from dueltable.games.gladiator import combat_prompts, market
from dueltable.games.gladiator.commands import command_for
from dueltable.games.gladiator.drafts import EQUIPMENT_KEPT, TECHNIQUES_KEPT
from dueltable.games.gladiator.rules import asked
from dueltable.games.gladiator.state import DRAFTS, WINDOWS, Match, Visit
from dueltable.games.protocol import Choice, Prompt
from dueltable.games.setup import SEATS
from dueltable.phrases import alphabetical, counted


def prompts(match: Match) -> list[Prompt]:
    waiting = asked(match)
    others = [who for who in match.still_in if who not in waiting]
    if match.phase in DRAFTS:
        return [_draft(match, who) for who in (*waiting, *others)]
    if match.phase == "over":
        return []
    passing = [who for who in others if match.players[who].passing]
    return [
        *(_prompt_for(match, who) for who in waiting),
        *(combat_prompts.rejoin_prompt(match, who) for who in passing),
    ]


def _prompt_for(match: Match, who: int) -> Prompt:
    if match.phase in WINDOWS:
        return combat_prompts.window_prompt(match, who)
    if match.phase == "attack":
        return combat_prompts.attack_prompt(match, who)
    if match.visit:
        return (_purchase if match.players[who].pack else _market)(match, match.visit)
    return combat_prompts.roll_prompt(match, who)


def _says(match: Match, name: str) -> str:
    card = match.card(name)
    return f"{card.says} · {counted(card.uses, 'use')}" if card.effect else card.says


def _draft(match: Match, who: int) -> Prompt:
    player = match.players[who]
    if match.phase == "equipment-draft":
        what, kept, most, way = "equipment", player.equipment, EQUIPMENT_KEPT, "left"
    else:
        what, kept, most, way = "technique", player.hand, TECHNIQUES_KEPT, "right"
    choices = [
        Choice(
            name,
            command_for(who, "keep", cards=[name]),
            detail=_says(match, name) + f" · {copies} in this pack" * (copies > 1),
        )
        for name, copies in Counter(player.pack).items()
    ]
    if player.pick:
        text, detail = f"You keep {player.pick}", "You may change it until everyone has chosen"
    else:
        text = f"{match.name(who)}: keep {what} {len(kept) + 1} of {most}"
        detail = f"The rest pass to your {way}" if len(kept) + 1 < most else "The rest is discarded"
        detail += f". You have {' and '.join(kept)}" if kept else ""
    return Prompt(
        SEATS[who],
        text,
        choices,
        detail,
        secret=True,
        waiting="locked in" if player.pick else f"choosing {what} {len(kept) + 1} of {most}",
        optional=bool(player.pick),
        aside=bool(player.pick),
    )


def _market(match: Match, visit: Visit) -> Prompt:
    who, player = visit.player, match.players[visit.player]
    choices = [
        Choice(f"Buy {counted(n, 'card')}", command_for(who, "buy", tokens=n), n)
        for n in range(1, market.most_to_buy(match, visit) + 1)
    ]
    if market.may_swap(match, visit):
        choices += [
            Choice(f"Swap {name}", partial(_replacement, match, who, name), key)
            for key, name in enumerate(dict.fromkeys(player.equipment), 4)
        ]
    choices.append(Choice("Done", command_for(who, "done"), "ok"))
    detail = f"Each costs 1 token, and you have {player.tokens}. You see 3 techniques to pick from"
    return Prompt(SEATS[who], f"{match.name(who)}: buy anything?", choices, detail)


def _replacement(match: Match, who: int, old: str) -> Prompt:
    swap = command_for(who, "swap", discard=old)
    choices = [
        Choice(name, swap | {"take": name}, key, _says(match, name))
        for key, name in enumerate(match.row, 1)
    ]
    choices.append(Choice("Top of the deck", swap, detail="Unseen, and yours to keep"))
    return Prompt(SEATS[who], f"Swap {old} for what?", choices, f"{old}: {_says(match, old)}")


def _purchase(match: Match, visit: Visit) -> Prompt:
    who = visit.player
    choices = [
        Choice(
            " and ".join(names),
            command_for(who, "keep", cards=list(names)),
            detail="; ".join(_says(match, name) for name in names),
        )
        for names in dict.fromkeys(
            combinations(sorted(match.players[who].pack, key=alphabetical), visit.paid)
        )
    ]
    text = f"{match.name(who)}: keep {counted(visit.paid, 'technique')}"
    return Prompt(SEATS[who], text, choices, secret=True, waiting="choosing techniques to keep")
