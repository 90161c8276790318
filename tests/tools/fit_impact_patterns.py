"""Regenerates the referee's patterns.

Run `PYTHONPATH=tests python -m tools.fit_impact_patterns`.

Bots play with no sensors and no referee, on seeds that no reported figure uses.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from dueltable.games.disc_duelers.lookup import flicked_piece
from dueltable.games.setup import Setup
from dueltable.referee import impact as referee_impact
from dueltable.sim.arena import ArenaSpec
from dueltable.sim.motion import Motion
from dueltable.sim.truth import RULES
from tools.rules_only import play_by_rules

PATTERNS_FILE = Path(referee_impact.__file__).with_name("patterns.txt")
MATCHES = 800
RAREST = 3
_SHOOTERS = [{"power": "ranged"}] * 3 + [{"power": "chain 2"}]


def pattern(kind: str, actor: str, motion: Motion) -> tuple[str, str, str]:
    fates = {actor: ""}
    for impact in motion.impacts:
        for disc in (impact.disc, impact.other):
            if isinstance(disc, str):
                fates.setdefault(disc, "")
        if isinstance(impact.other, int):
            fates[impact.disc] = "t"
    for fall in motion.falls:
        fates[fall.disc] = fates.get(fall.disc, "") + "f"
    timed = [(i.t, "T" if isinstance(i.other, int) else "C") for i in motion.impacts]
    timed += [(fall.t + 0.1, "F") for fall in motion.falls]
    impacts = "".join(letter for _, letter in sorted(timed))
    if kind == "ranged" and impacts.startswith("T"):
        # It is spoiled, whatever it goes on to hit.
        fates = {actor: "t"}
    return kind, impacts or "-", " ".join(fate or "-" for fate in fates.values())


def patterns_of_a_match(number: int, discs: object) -> Iterator[tuple[str, str, str]]:
    rng = Random(f"stories {number}")
    players = [{"name": "Bot", "discs": discs}] * rng.choice((2, 2, 3, 4))
    setup = {"game": RULES.id, "mode": "classic", "seed": number, "players": players}
    spec = ArenaSpec(rng.uniform(900, 1400), rng.uniform(900, 1400), rng.randint(3, 9))
    opening = RULES.start(Setup.model_validate(setup))[0]
    for match, command, motion, _ in play_by_rules(opening, spec, rng):
        if motion:
            kind = command["kind"]
            yield pattern(kind, flicked_piece(match, kind), motion)


def main() -> None:
    counts = Counter(pattern for n in range(MATCHES) for pattern in patterns_of_a_match(n, None))
    shots = (pattern for n in range(MATCHES // 4) for pattern in patterns_of_a_match(n, _SHOOTERS))
    counts.update(pattern for pattern in shots if pattern[0] == "ranged")
    kept = sorted(
        (kind, -n, impacts, fates) for (kind, impacts, fates), n in counts.items() if n >= RAREST
    )
    lines = [f"{kind} {impacts} {-negated} {fates}\n" for kind, negated, impacts, fates in kept]
    PATTERNS_FILE.write_text("".join(lines), encoding="ascii")
    covered = -sum(row[1] for row in kept) / counts.total()
    print(f"{len(kept)} patterns cover {covered:.1%} of {counts.total():,} flicks.")


if __name__ == "__main__":
    main()
