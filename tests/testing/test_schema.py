"""`dueltable schema` against what real services say, and against what they must not."""

import copy
import json
from functools import cache
from random import Random

import pytest
from jsonschema import Draft202012Validator

from dueltable.games.registry import find_game, game_ids
from dueltable.table.view import ending
from dueltable.tools.schema.topics import TOPICS, schema_of
from live import START, dueltable, wait_until

HEARD = {"source": "box", "boot": 1, "seq": 0, "oldest": 1, "t": 0, "sent": 0}
JOIN = {"url": "", "loopback": False, "match": None, "opening": False, "notice": "", "seats": []}
MOST_CHOICES = 3000
MODES = [(game, mode) for game in game_ids() for mode in find_game(game).modes]


@cache
def validator(topic, game=None):
    return Draft202012Validator(schema_of(topic, game and find_game(game)))


def shape(value):
    """Messages alike in keys and types need checking only once, which saves most of the time."""
    if isinstance(value, dict):
        words = ("do", "kind", "status", "phase", "button", "tier")
        return frozenset((k, str(v) if k in words else shape(v)) for k, v in value.items())
    if isinstance(value, list):
        return frozenset(map(shape, value))
    return type(value), isinstance(value, int) and value < 0


def check(messages, game):
    """Gives the topics that there were."""
    distinct = {(topic, shape(said)): said for topic, said in messages}
    for (topic, _), said in distinct.items():
        validator(topic, game if topic == "command" else None).validate(said)
    return {topic for topic, _ in distinct}


@pytest.mark.table(sensors="panels")
@pytest.mark.parametrize(("game", "mode"), MODES, ids=lambda each: getattr(each, "id", each))
def test_a_match_of_each_game_and_mode_fits_with_every_command_that_it_offers(table, game, mode):
    rng, said = Random(1), []
    players = [{"name": f"P{n}"} for n in range(mode.player_counts[0])]
    table.send("start", game=game, mode=mode.id, players=players, seed=1)
    # One mode of each game is played out. The others need only show their own keys.
    to_the_end = mode is find_game(game).modes[0]
    for _ in range(MOST_CHOICES if to_the_end else 120):
        if (state := table.state)["over"]:
            break
        seats = [each["seat"] for each in state["waiting"]]
        view = table.view(rng.choice(seats)) if seats else state
        commands = [choice["command"] for prompt in view["prompts"] for choice in prompt["choices"]]
        said += [("state", state), *[("seat", view)] * bool(seats)]
        said += [("command", command | {"id": 1}) for command in commands]
        table.send(**rng.choice(commands))
    assert table.state["over"] or not to_the_end
    said += [("state", table.state), ("match", ending(table.rig.table_state) | {"rev": 1})]
    assert "event" in check([*said, *(("event", event) for event in table.events)], game)


@pytest.mark.wired
def test_all_that_crosses_a_real_broker_fits(table, lab):
    bus = lab.watch(table.broker, "demo")
    lab.service(
        "web", lab.table_file('[table]\nid = "demo"'), "--broker", table.broker, "--web", "0"
    )
    table.start()
    table.press(1, "attack")
    table.advance(2)
    table.knock("surface-north")
    table.settle()
    assert table.asking
    table.choose("B4 takes 1")
    table.unplug("north")
    bus.send({"do": "nonsense"})
    bus.wait("join")
    for game in game_ids():
        table.send("abandon")
        table.start(*"ABC"[: find_game(game).modes[0].player_counts[0]], game=game)
    wait_until(
        lambda: sum(topic.startswith("match/") for topic, _ in bus.messages) == len(game_ids())
    )
    said = [(topic.partition("/")[0], each) for topic, each in bus.messages if each]
    assert check([each for each in said if each[0] != "probe"], None) == set(TOPICS)


@pytest.mark.table(sensors="panels")
def test_every_key_that_the_table_itself_publishes_is_described(table):
    state = schema_of("state")
    assert table.state.keys() <= state["properties"].keys()
    assert state["properties"]["ruling"]["description"] == "The latest flick."
    assert table.prompt.keys() <= state["$defs"]["Prompt"]["properties"].keys()
    table.start()
    assert ending(table.rig.table_state).keys() <= schema_of("match")["properties"].keys()


SPOILT_STATES = [
    lambda state: state.pop("seq"),
    lambda state: state.update(v=2),
    lambda state: state.update(winners=["Ana"]),
    lambda state: state["players"][0].pop("score"),
    lambda state: state["players"][0]["discs"][0].update(life=-1),
    lambda state: state["players"][0]["discs"][0].update(status="lost"),
    lambda state: state["prompts"][0].update(secret=True),
    lambda state: state["prompts"][0]["choices"][0].update(button="7"),
]


@pytest.mark.table(sensors="panels")
def test_a_spoilt_state_does_not_fit(table):
    table.start()
    validator("state").validate(table.state)
    for spoil in SPOILT_STATES:
        spoil(state := copy.deepcopy(table.state))
        assert not validator("state").is_valid(state), SPOILT_STATES.index(spoil)


@pytest.mark.parametrize(
    ("topic", "good", "spoilt"),
    [
        ("reading", {"value": 1, "button": 3}, {"button": 7}),
        ("reading", {"value": 1}, {"value": -1}),
        ("reading", {"value": 1, "source": "box"}, {"source": "a/b"}),
        ("heard", HEARD, {"t": "noon"}),
        ("ack", {"boot": "b", "seq": 4}, {"seq": "4"}),
        ("result", {"id": "a", "ok": True, "seq": 1}, {"ok": False}),
        ("event", {"kind": "out", "seq": 1, "match": None, "seat": "A"}, {"seat": "Ana"}),
        ("health", {"online": True}, {"sensors": {"block": {"condition": "fine"}}}),
        ("join", JOIN, {"seats": [{"seat": "A"}]}),
        ("command", START | {"id": "a"}, {"id": None}),
        ("command", START | {"id": "a"}, {"players": [{"nome": "Ana"}]}),
        ("command", {"id": 1, "do": "tally-mode", "on": True}, {"on": "yes"}),
        ("command", {"id": 1, "do": "hit", "disc": "B1"}, {"disc": 1}),
        ("command", {"id": 1, "do": "touch", "disc": "B1"}, {"disc": None}),
        ("command", {"id": 1, "do": "next-player"}, {"disc": 1}),
        ("command", {"id": 1, "do": "rule-again"}, {"do": "report"}),
        ("command", {"id": 1, "do": "flick", "extra": True}, {"extra": "yes"}),
        ("command", {"id": 1, "do": "answer", "choice": "A1", "player": "A"}, {"player": 1}),
        ("command", {"id": 1, "do": "undo"}, {"do": "activate"}),
        ("command", {"id": 1, "do": "undo"}, {"do": "lock"}),
        ("command", {"id": 1, "do": "flick", "contacts": [["A1", "B1"]]}, {"contacts": [["A1"]]}),
    ],
)
def test_a_spoilt_message_does_not_fit(topic, good, spoilt):
    fits = validator(topic, "disc-duelers").is_valid
    assert (fits(good), fits(good | spoilt)) == (True, False)


def test_the_command_prints_sound_schemas_and_names_a_mistake():
    printed = json.loads(dueltable("schema", "--game", "duel").stdout)
    assert printed.keys() == set(TOPICS)
    for schema in printed.values():
        Draft202012Validator.check_schema(schema)
    assert "stance" in printed["command"]["properties"]["do"]["enum"]
    assert json.loads(dueltable("schema", "seat/A").stdout) == printed["seat"]
    for arguments, meant in ((["statte"], "state"), (["--game", "dual"], "duel")):
        wrong = dueltable("schema", *arguments)
        assert (wrong.returncode, wrong.stdout) == (2, "")
        assert f'Did you mean "{meant}"?' in wrong.stderr
