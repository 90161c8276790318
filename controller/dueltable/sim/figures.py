"""Counts what each flick cost the players."""

import math
from collections import Counter
from dataclasses import dataclass, field

from dueltable.messages.wire import Json


@dataclass
class Cost:
    """One flick's."""

    damage: int = 0
    presses: int = 0
    """Beyond choosing the disc, declaring, and the one OK that ends the turn."""
    silent_error: bool = False
    pressed_again: bool = False
    """One press for each disc was not enough."""

    @property
    def auto(self) -> bool:
        return self.silent_error or not self.presses


@dataclass
class Figures:
    matches: int = 0
    finished: int = 0
    turns: int = 0
    presses: int = 0
    causes: Counter[str] = field(default_factory=Counter)
    """The presses, by what they were for."""
    flicks: list[Cost] = field(default_factory=list)

    def report(self, most_flicks: int | None = None) -> Json:
        flicks = self.flicks[:most_flicks]
        damaging = [flick for flick in flicks if flick.damage]
        shares = {
            "auto": (sum(f.auto for f in flicks), len(flicks)),
            "within_one_press": (sum(f.auto or f.presses == 1 for f in flicks), len(flicks)),
            "silent_errors": (sum(f.silent_error for f in flicks), len(flicks)),
            "pressed_again": (sum(f.pressed_again for f in flicks), len(flicks)),
            "damaging": (len(damaging), len(flicks)),
            "auto_damaging": (sum(f.auto for f in damaging), len(damaging)),
        }
        turns = max(self.turns, 1)
        return {
            "matches": self.matches,
            "finished": self.finished,
            "turns": self.turns,
            "flicks": len(flicks),
            **{name: round(part / max(whole, 1), 4) for name, (part, whole) in shares.items()},
            "presses_per_turn": round(self.presses / turns, 2),
            "presses_by_cause": {c: round(n / turns, 2) for c, n in self.causes.most_common() if n},
            "by_hand_per_turn": round(1 + sum(f.damage for f in self.flicks) / turns, 2),
            "intervals": {name: wilson(*share) for name, share in shares.items()},
        }


def wilson(part: int, whole: int, z: float = 1.96) -> list[float]:
    """The 95% interval of a share."""
    if not whole:
        return [0, 1]
    centre = (part + z * z / 2) / (whole + z * z)
    spread = z * math.sqrt(part * (whole - part) / whole + z * z / 4) / (whole + z * z)
    return [round(max(centre - spread, 0), 4), round(min(centre + spread, 1), 4)]
