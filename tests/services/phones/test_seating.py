import pytest

from dueltable.bus.table_client import View
from dueltable.messages.state import State
from dueltable.messages.wire import encode
from dueltable.services.phones import seating as rules
from dueltable.services.phones.seat_store import SeatFile, StoredSeats
from dueltable.services.phones.seat_views import SeatViews
from dueltable.services.phones.seating import Seating
from dueltable.services.web.site import Denial


def message(match=None, *names, over=False, seq=1, **more):
    seats = zip("ABCDEF", names, strict=False)
    players = [{"seat": seat, "name": name, "bot": name == "bot"} for seat, name in seats]
    return {
        "epoch": "e",
        "seq": seq,
        "match": match,
        "over": over,
        "players": players,
        "prompts": [],
        **more,
    }


def state(*arguments, **more):
    return State.model_validate(message(*arguments, **more))


@pytest.fixture
def seating():
    seating = Seating(StoredSeats())
    seating.follow(state(), 0)
    return seating


def scan(seating, seat, key="phone", now=0):
    return seating.take(seat, key, seating.code(seat, now), now)


def refusal(attempt, *arguments, **options):
    with pytest.raises(Denial) as caught:
        attempt(*arguments, **options)
    return caught.value.code


def finished(seating, *names):
    seating.follow(state("one", *names), 0)
    holder = scan(seating, "A")
    seating.follow(state("one", *names, over=True), 0)
    return holder


def test_a_lobby_seat_lasts_for_the_next_match_only(seating):
    token = scan(seating, "A").token
    assert scan(seating, "A").token == token
    seating.follow(state("one", "Ana", "Bo"), 0)
    assert seating.status_of(token).match_seats.match == "one"
    seating.follow(state("two", "Ana", "Bo"), 0)
    assert seating.status_of(token) is None


def test_a_code_is_for_one_seat_in_one_match(seating):
    a, b = seating.code("A", 0), seating.code("B", 0)
    seating.follow(state("one", "Ana", "Bo"), 0)
    assert refusal(seating.take, "B", "phone", a, 0) == "old-code"
    assert seating.take("A", "phone", a, 0).name == "Ana"
    seating.follow(state("two", "Ana", "Bo"), 0)
    assert refusal(seating.take, "B", "other", b, 0) == "old-code"


def test_no_phone_sits_with_a_bot_or_in_an_empty_seat(seating):
    tokens = [scan(seating, seat).token for seat in "BC"]
    seating.follow(state("one", "Ana", "bot"), 0)
    assert [seating.status_of(token) for token in tokens] == [None, None]
    assert refusal(scan, seating, "B") == "no-seat"


def test_undoing_the_last_move_finds_the_phones_still_seated(seating):
    holder = finished(seating, "Ana", "Bo")
    seating.follow(state("one", "Ana", "Bo"), 0)
    assert seating.held("A", "phone") is holder


@pytest.mark.parametrize(("name", "stays"), [("Ana", True), ("Player A", True), ("Cy", False)])
@pytest.mark.parametrize("kept_in_the_lobby", [True, False])
def test_a_seat_is_not_kept_into_someone_elses_match(seating, name, stays, kept_in_the_lobby):
    finished(seating, "Ana", "Bo")
    if kept_in_the_lobby:
        seating.take("A", "phone", "", 0)
    seating.follow(state("two", name, "Bo"), 0)
    assert bool(seating.held("A", "phone") or seating.offer("A", "phone", 0)) == stays


def test_the_offer_of_a_seat_lapses_and_yields_to_a_scan(seating):
    finished(seating, "Ana", "Bo")
    assert seating.offer("A", "phone", rules.OFFER_SECONDS)
    assert not seating.offer("A", "phone", rules.OFFER_SECONDS + 1)
    scan(seating, "A", "newcomer")
    assert not seating.offer("A", "phone", 0)


def test_a_seat_that_is_given_up_gets_a_new_code(seating):
    code = seating.code("A", 0)
    seating.leave(seating.status_of(scan(seating, "A").token))
    assert refusal(seating.take, "A", "phone", code, 0) == "old-code"
    assert scan(seating, "A", "other")


def test_a_phone_that_left_the_lobby_long_ago_is_not_in_the_next_match(seating):
    token = scan(seating, "A").token
    seating.follow(state("one", "Ana", "Bo"), rules.ABSENCE_SECONDS + 1)
    assert seating.status_of(token) is None


def test_a_photograph_of_a_replacement_code_is_soon_useless(seating):
    scan(seating, "A")
    code, later = seating.code("A", 0), rules.REPLACEMENT_SECONDS
    assert refusal(seating.take, "A", "other", code, later) == "confirm"
    assert refusal(seating.take, "A", "other", code, 2 * later, replace=True) == "old-code"


def test_the_next_matchs_hand_is_never_shown_to_the_last_matchs_phone():
    views, public = SeatViews(), View.read(encode(message("one", "Ana")))
    views.receive("A", encode(message("two", "Cy", seq=2, secrets=[1])))
    assert "secrets" not in views.seen_from("A", "one", public).json
    public = View.read(encode(message("two", "Cy", seq=2)))
    assert "secrets" not in views.seen_from("A", "one", public).json
    assert "secrets" not in views.seen_from("A", None, public).json
    assert views.seen_from("A", "two", public).json["secrets"] == [1]


def test_a_damaged_or_unwritable_seat_file_only_costs_a_scan(tmp_path, caplog):
    (path := tmp_path / "main.phones").write_bytes(b"\xff{")
    assert SeatFile(path).load().current.holders == {}
    SeatFile(path / "beneath a file").save(StoredSeats())
    assert "damaged" in caplog.text
    assert "cannot be written" in caplog.text


@pytest.mark.parametrize(
    ("phone", "player", "stays"),
    [
        ("Cy", "Ana", False),
        ("Cy", "Player A", False),
        ("ana", "Ana", True),
        ("", "Ana", True),
        ("Zoe\u0308", "Zoë", True),
    ],
)
def test_a_shelved_matchs_hand_does_not_go_to_someone_elses_phone(seating, phone, player, stays):
    seating.follow(state(shelved=[{"match": "old"}]), 0)
    holder = scan(seating, "A")
    holder.name = phone
    seating.follow(state("old", player, "Bo"), 0)
    assert bool(seating.status_of(holder.token)) == stays
