"""The working copy of a match, which describes each change for the log and the overlay."""

from dueltable.games.battlecon.fighters import Stats
from dueltable.games.battlecon.state import SEATS, Match, Moment, Sides
from dueltable.games.common.working_copy import WorkingCopy
from dueltable.games.protocol import Event
from dueltable.messages.playout import PLAYOUT


class WorkingMatch(WorkingCopy[Match]):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.moments = 0

    def name(self, player: int) -> str:
        return self.match.lineup.names[player]

    def log(self, kind: str, player: int | None, text: str, amount: int = 0) -> None:
        data: dict[str, object] = {} if player is None else {"seat": SEATS[player]}
        self.say(kind, text, **data | ({"amount": amount} if amount else {}))

    def show(self, kind: str, player: int | None, text: str, amount: int = 0) -> None:
        """Logs it, and adds it to the moments that screens play out."""
        self.log(kind, player, text, amount)
        story, sides = self.match.story, self.match.sides
        assert story is not None
        spaces, lives = tuple(s.space for s in sides), tuple(s.life for s in sides)
        moments = (*story.moments, Moment(kind, player, text, spaces, lives, amount))
        self.set(story=story._replace(moments=moments), told=self.match.told + 1)
        self.moments += 1

    def show_changes(self, player: int, after: Sides) -> None:
        """Applies what that player's effects did."""
        words = changes(self.match, player, after)
        self.match = self.match.with_sides(player, *after)
        if words:
            self.show("effect", player, words)

    def finish(self) -> tuple[Match, list[Event]]:
        if self.moments:
            self.log(PLAYOUT, None, "", self.moments)
        return super().finish()


def changes(match: Match, player: int, after: Sides) -> str:
    sentences = []
    for who, new in zip((player, 1 - player), after, strict=True):
        old, words = match.sides[who], []
        if new.space != old.space:
            words.append(f"{'moves' if who == player else 'is moved'} to {new.space}")
        if life := new.life - old.life:
            words.append(f"heals {life}" if life > 0 else f"loses {-life} life")
        if tokens := new.tokens - old.tokens:
            verb = "gains" if tokens > 0 else "spends"
            words.append(f"{verb} {abs(tokens)} {match.fighter(who).token}")
        if bonus := difference(old.stats, new.stats):
            words.append(f"gets {bonus}")
        if bonus := difference(old.carried, new.carried):
            words.append(f"gets {bonus} next beat")
        if words:
            sentences.append(f"{match.lineup.names[who]} {' and '.join(words)}")
    return "; ".join(sentences)


def difference(old: Stats, new: Stats) -> str:
    if old == new:
        return ""
    change = Stats._make(after - before for before, after in zip(old, new, strict=True))
    numbers = {
        "priority": change.priority,
        "range": change.min_range,
        "reach": change.max_range - change.min_range,
        "power": change.power,
        "guard": change.guard,
        "soak": change.soak,
    }
    flags = {"a dodge": change.dodge, "pierce": change.pierce, "an anchor": change.anchor}
    words = [f"{amount:+} {stat}" for stat, amount in numbers.items() if amount]
    return ", ".join(words + [flag for flag, gained in flags.items() if gained])
