"""What the heading of a column in a sign-up sheet says that it holds."""

import re
from functools import lru_cache
from typing import Literal

from dueltable.phrases import alphabetical

Kind = Literal["full", "name", "first", "last", "person", "nickname", "seed", "other"]
"""A "name" may be whole or only a part. "other" is a known heading of something else."""


def _words(text: str) -> list[str]:
    """In lower case, and without accents or digits."""
    return re.findall(r"[^\W\d_]+", alphabetical(text)[0])


_FILLER = frozenset(
    _words("what is s are your you my the of please enter type write tell us here required list")
    + _words("dein ihr votre ton tu su seu completo complet")
)
_PEOPLE = frozenset(
    _words("player participant attendee entrant competitor contestant member respondent student")
    + _words("person people who spieler teilnehmer joueur jugador jogador gracz игрок участник")
)
_PHRASES: dict[Kind, str] = {
    "full": "full name, full names, real name, first and last name, first last name, "
    "first name and last name, first name and surname, name and surname, name surname, "
    "vor und nachname, nom et prénom, nombre y apellidos, imię i nazwisko, фио",
    "name": "name, names, nom, nombre, nome, naam, namn, navn, nimi, jméno, имя",
    "first": "first name, first, given name, given names, forename, "
    "vorname, prénom, voornaam, imię",
    "last": "last name, last, surname, family name, nachname, familienname, nom de famille, "
    "apellido, apellidos, cognome, sobrenome, achternaam, nazwisko, příjmení, фамилия",
    "nickname": "nickname, nick, handle, alias, gamertag, tag, username, screen name, "
    "display name, preferred name, spitzname, pseudo",
    "seed": "seed, seeding, rank",
}
_KINDS = {
    "".join(_words(phrase)): kind
    for kind, phrases in _PHRASES.items()
    for phrase in phrases.split(",")
}
_OTHER = frozenset(
    _words("timestamp time date email mail address phone id number club team paid notes comments")
    + _words("status rsvp ticket order role age rating score points fee table name")
)
_ADVICE = frozenset(
    _words("first last given family middle full real legal name names surname nickname and or")
    + _words("optional only initial in capitals block letters print preferred if any different")
)
_NOT_THE_PLAYER = frozenset(
    _words("team club event tournament school company organisation organization group deck")
    + _words("faction character ticket file buyer purchaser parent guardian emergency contact")
)
_CHILDREN = frozenset(_words("child children kid kids son daughter pupil"))


@lru_cache(maxsize=1024)
def kind_of(cell: str) -> Kind | None:
    # Forms add advice in brackets or after the question: "Name (as on your badge)".
    asked = re.split(r"[(\[?]| - ", cell)[0]
    words = [word for word in _words(asked) if word not in _FILLER]
    rest = [word for word in words if word.removesuffix("s") not in _PEOPLE]
    if words and not rest:
        return "person"
    kind = _KINDS.get("".join(rest))
    aside = cell[len(asked) :]
    if kind not in (None, "seed") and not _is_advice(aside):
        return "other"
    if kind == "name" and (part := _KINDS.get("".join(_words(aside)))):
        return part if part in ("first", "last") else kind
    return kind or ("other" if _OTHER.intersection(_words(cell)) else None)


def _is_advice(aside: str) -> bool:
    """Anything else may say whose name it is: "Name (of your team)"."""
    words = [word for word in _words(aside) if word not in _FILLER]
    if _NOT_THE_PLAYER.intersection(words):
        return False
    if re.match(r"(?i)\?[^(\[]*$|\W*(?:as|so|how|e\.?g)\b", aside):
        return True
    return "".join(words) in _KINDS or all(
        word in _ADVICE or word.removesuffix("s") in _PEOPLE for word in words
    )


def may_name_the_player(cell: str) -> bool:
    """Whether it heads another person's name, who may be the one that plays: "Child's name"."""
    words = set(_words(cell))
    return (
        kind_of(cell) in (None, "other")
        and bool(words & {"name", "names", *_CHILDREN})
        and not words & _NOT_THE_PLAYER
    )


def is_heading_of_names(cell: str) -> bool:
    """Leaves out "Last", "Nick" and "Player 2"."""
    kind = kind_of(cell)
    return kind not in (None, "seed", "other") and not may_be_a_player(cell)


def may_be_a_player(cell: str) -> bool:
    """Whether something that reads as a heading is also what people are called."""
    return bool(re.fullmatch(r"first|last|nick|tag|\w+ #?\d+|\w+ [a-z]", cell, re.IGNORECASE))
