"""A frame for every screen that the overlay can show."""

from dueltable_display.frame import Frame
from dueltable_display.view import View

NAMES = ["Ana", "Bo", "Zoë", "Łukasz", "Nguyễn", "Δήμητρα"]
ODD_NAMES = [
    "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff de la Santísima Trinidad y Ruiz",
    "NGUYỄN Thị Ánh Tuyết",
    "Женя 李小龍 ★🎲",
    "محمد علي",
    "W" * 80,
    "प्रिया שרה לוי",
]
ACTIONS = {"move": "Move", "attack": "Attack", "ok": "End turn"}
OUTCOMES = [
    "Attack: B2 takes 2 and falls, A1 takes 1",
    "B3 takes 1 and is defeated",
    "Move: no damage",
    "Attack: A1 takes 1",
    "Attack: B2 takes 1",
    "Something else",
]


def prompt(text, labels, **more):
    choices = [{"button": str(button), "label": label} for button, label in labels.items()]
    return {"id": 7, "seat": "A", "text": text, "back": "Corrections", "choices": choices, **more}


def disc(seat, number, card=None, life=5):
    left = [life - 1, life, 0, 1, life - 2][(number + ord(seat) - 66) % 5] if number > 1 else life
    return {
        "id": f"{seat}{number}",
        "name": card or f"{seat}{number}",
        "life": left,
        "max_life": life,
        "moves": 2,
        "attacks": 2,
        "ready": number % 3 != 1,
        "status": "table" if left else "defeated",
    }


def state(players=2, names=NAMES, discs=None, cards=(None,), life=5, **more):
    team = range(1, (discs or {2: 5, 3: 4, 4: 4}.get(players, 3)) + 1)
    seats = [chr(65 + place) for place in range(players)]
    if players == 2:
        targets = {1: "B1", 3: "B3", 4: "B4", 5: "B5", 6: "Own disc"}
    else:
        targets = dict(enumerate(names[:players], 1))
    how = "Press a disc once for each damage that it takes"
    return {
        "epoch": "one",
        "seq": 4,
        "game": "disc-duelers",
        "title": "Disc Duelers: Classic Elimination",
        "phase": "play",
        "turn": {"seat": "A", "disc": "A1", "moves": 2, "attacks": 1, "declared": None},
        "players": [
            {
                "seat": seat,
                "name": names[place % len(names)],
                "score": 0,
                "discs": [disc(seat, n, cards[n % len(cards)], life) for n in team],
            }
            for place, seat in enumerate(seats)
        ],
        "prompts": [prompt(f"{names[0]}: flick A1", targets | ACTIONS, detail=how)],
        "log": ["Bo ends the turn", "Ana chooses A1", "A1 attacks: B2 takes 2 and falls"],
        "ruling": {
            "text": "A1 attacks: B2 takes 2 and falls",
            "reason": "a clack, then block-3 rang",
            "by": "referee",
        },
        "tier": "impact",
        "can_undo": True,
        **more,
    }


def frame(shown, **more):
    return Frame(View.lenient(shown), **more)


def ended(players=2, **more):
    again = prompt("Play again?", {"attack": "Rematch", 1: "New match"}, seat=None)
    return state(players, over=True, phase="over", turn=None, prompts=[again], **more)


def asking(players, text, labels, **more):
    return state(players, prompts=[prompt(text, labels, **more)])


def question(players, outcomes):
    labels = dict(enumerate(outcomes, 1))
    heard = "A clack, then block-3 rang"
    return asking(players, "What did A1’s flick do?", labels, id=8, kind="ruling", detail=heard)


def _screens():
    choosing = {"seat": "A", "disc": None}
    counts = {n: f"{n} players" for n in range(2, 7)}
    lobby = prompt("How many players?", counts, seat=None, back=None)
    placing = "Setup round: take turns to place a disc at an edge and flick it twice"
    order = "Order of play: Ana, Bo, Zoë, Łukasz"
    setup = prompt(placing, {"ok": "All discs are placed"}, detail=order)
    choose = prompt("Ana: choose a disc", {2: "A2 Scout", 4: "A4 Tank", 5: "A5 Duelist"})
    corrections = {
        1: "Amend a flick",
        2: "Adjust life or score",
        3: "A disc is stuck",
        4: "Abandon",
    }
    every_button = question(6, OUTCOMES)
    every_button["prompts"][0]["choices"] += prompt("", ACTIONS)["choices"]
    scored = state(3, turn={"seat": "A", "disc": "A1", "attacks": 1, "declared": "attack"})
    scored["players"][1]["score"] = 12
    scored["players"][1]["discs"][1]["status"] = "fallen"
    scored["players"][2] |= {"out": True}
    other_game = state(21, game="later", title="A later game", ruling=None, turn={"seat": "C"})
    for place, player in enumerate(other_game["players"]):
        player |= {"discs": [], "score": place * 7 % 23}
    faults = (
        'Node "north" is offline: check its USB cable.',
        'Sensor "block-3" is chattering, and is set aside until it is quiet.',
    )
    cards = ("Duelist", "Brawler", "Scout", "Gunslinger", "Tank")
    return {
        "waiting": Frame(None, stale="Waiting for the broker at mqtt://127.0.0.1:1883."),
        "lobby": frame({"seq": 0, "game": None, "prompts": [lobby]}),
        "setup": frame(
            state(4, phase="setup", turn=choosing, ruling=None, log=[], prompts=[setup])
        ),
        "choose": frame(state(2, cards=cards, turn=choosing, prompts=[choose])),
        "turn-2": frame(state(2)),
        "turn-3": frame(scored),
        "turn-4": frame(state(4), listening=True),
        "turn-6": frame(state(6), toast="A3 has already had its turn."),
        "question": frame(question(4, OUTCOMES[:3])),
        "question-full": frame(every_button),
        "corrections": frame(asking(4, "Corrections", corrections, seat=None, back="Close")),
        "warnings": frame(state(4), warnings=faults),
        "stale": frame(state(2), stale="The daemon is not answering."),
        "winner": frame(ended(4, winners=["B"])),
        "draw": frame(ended()),
        "abandoned": frame(ended(6, abandoned=True)),
        "other-game": frame(other_game),
        "odd-names": frame(state(6, ODD_NAMES)),
        "odd-winner": frame(ended(2, names=ODD_NAMES, winners=["A"])),
        "crowd": frame(state(2, discs=24, life=99)),
    }


SCREENS = _screens()
