"""`dueltable schema`."""

from typing import Annotated

import typer

from dueltable.cli.options import print_json
from dueltable.errors import Refusal, UsageError, quote, suggest


def schema(
    topic: Annotated[
        str | None,
        typer.Argument(metavar="[TOPIC]", help="Such as state or command. Without one, all."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="Also describe this game's commands, and allow no other's.")
    ] = None,
) -> None:
    """Print the JSON Schemas of the messages on the bus."""
    from dueltable.games.registry import find_game
    from dueltable.tools.schema.topics import TOPICS, schema_of

    try:
        rules = None if game is None else find_game(game)
    except Refusal as refusal:
        raise UsageError(refusal.message) from None
    if topic is None:
        print_json({each: schema_of(each, rules) for each in TOPICS})
    elif (family := topic.partition("/")[0]) in TOPICS:
        print_json(schema_of(family, rules))
    else:
        raise UsageError(f"There is no schema for {quote(topic)}. {suggest(family, TOPICS)}")
