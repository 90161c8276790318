"""Commands that play whole matches."""

from storage.journalled import do


def start(*players, discs=2, **more):
    seated = [{"discs": discs} | ({"name": p} if isinstance(p, str) else p) for p in players]
    options = {"setup_round": False}
    return {"do": "start", "game": "disc-duelers", "first": "A", "options": options} | {
        "players": seated,
        **more,
    }


def concede(seat):
    return {"do": "concede", "player": seat}


def attack(*struck):
    return {"do": "flick", "kind": "attack", "contacts": [["A1", each] for each in struck]}


def beats(winner, loser, game="disc-duelers"):
    players = [{"name": winner}, {"name": loser}]
    begun = {"do": "start", "game": game, "players": players}
    return start(winner, loser) if game == "disc-duelers" else begun, concede("B")


def play(table, *commands):
    for command in commands:
        do(table, {"do": command} if isinstance(command, str) else command)


ACTIVATE = {"do": "activate", "disc": "A1"}
