"""Turns pydantic's findings into sentences that name the key."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from dueltable.errors import Refusal, nearest, quote, suggest

Model = TypeVar("Model", bound=BaseModel)

_EXPECTED = {
    "model_type": "should hold keys and values",
    "dict_type": "should hold keys and values",
    "list_type": "should be a list",
    "int_type": "should be a whole number",
    "float_type": "should be a number",
    "bool_type": "should be true or false",
    "string_type": "should be text in quotes",
}


def key_path(location: Sequence[int | str]) -> str:
    # pydantic also names the branch of a union that it tried.
    location = [part for part in location if not str(part).startswith("constrained-")]
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return path.lstrip(".")


def complaint(finding: ErrorDetails, key: str) -> str:
    kind = finding["type"]
    if kind == "missing":
        return f"{quote(key)} is missing."
    if kind == "value_error":
        return f"{quote(key)} {finding['msg'].removeprefix('Value error, ')}"
    wanted = _EXPECTED.get(kind) or finding["msg"].replace(" after validation", "")
    for subject in ("Input ", "String ", "List ", "Value "):
        wanted = wanted.removeprefix(subject)
    if kind in ("too_short", "too_long"):
        return f"{quote(key)} {wanted}."
    return f"{quote(key)} {wanted}, not {quote(finding['input'])}."


def parse(model: type[Model], data: object, what: str, code: str = "bad-command") -> Model:
    """Validate `data`, or refuse it naming the first wrong key."""
    try:
        parsed = model.model_validate(data)
    except ValidationError as error:
        raise refusal_of(error, what, code) from None
    return parsed


def refusal_of(error: ValidationError, what: str, code: str = "bad-command") -> Refusal:
    finding = error.errors()[0]
    return Refusal(code, f"{what}: {complaint(finding, key_path(finding['loc']) or what)}")


def refuse_typos(data: Mapping[str, Any], known: frozenset[str], what: str) -> None:
    """Unknown keys are ignored, but a near miss of an absent key would silently lose its value."""
    for key in data.keys() - known:
        if meant := nearest(key, known - data.keys(), cutoff=0.75):
            message = f'{what}: unknown key {quote(key)}. Did you mean "{meant}"?'
            raise Refusal("bad-command", message)


def refuse_unknown_options(given: Iterable[str], known: Collection[str], game: str) -> None:
    for option in given:
        if option not in known:
            advice = suggest(option, known)
            raise Refusal("bad-setup", f"{game} has no option {quote(option)}. {advice}")
