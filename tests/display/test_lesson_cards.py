import pygame
import pytest

from display.screens import frame, question, state
from dueltable.games.help import pages_of
from dueltable.games.registry import find_game
from dueltable_display.lesson_clock import LESSON_SECONDS, LessonClock
from dueltable_display.parts.disc import TILE
from dueltable_display.picture import draw_frame
from dueltable_display.view import View

pytestmark = pytest.mark.table(sensors="panels")
LESSONS = [{"id": name, "title": name, "text": "Some words"} for name in ("First", "Second")]


def drawn(shown, size=(800, 480), layout="wall", **more):
    return draw_frame(pygame.Surface(size, depth=32), frame(shown, **more), layout)


def choices(picture):
    return [each for each in picture.buttons if not each[1].startswith(TILE)]


def lives(picture):
    return sorted(words.text for words in picture.written if words.text in ("5", "15"))


@pytest.mark.parametrize("mode", ["classic", "point-capture", "soccer", "volleyball", "racing"])
@pytest.mark.parametrize("size", [(800, 480), (1920, 1080), (480, 800)])
def test_a_lesson_is_whole_and_moves_no_button_and_hides_no_life(table, mode, size):
    table.start(mode=mode, discs=3)
    while not table.state["turn"]["disc"]:
        table.press(table.prompt["choices"][0]["button"])
    table.send("flick", kind="attack", fell=["B1"])
    shown = table.state
    plain = drawn(shown | {"teaching": False}, size)
    between_lessons = drawn(shown | {"lessons": []}, size)
    assert len(shown["lessons"]) == 5
    for index, lesson in enumerate(shown["lessons"]):
        picture = drawn(shown, size, lesson=index)
        words = next(each for each in picture.written if each.text == lesson["text"])
        assert words.size >= 13
        assert picture.buttons == between_lessons.buttons
        assert (choices(picture), lives(picture)) == (choices(plain), lives(plain))
        assert [name for _, name in picture.buttons] == [name for _, name in plain.buttons]
        assert words.box.collidelist([w.box for w in picture.written if w is not words]) < 0


def test_a_question_keeps_all_its_room():
    asked = question(2, ["B2 takes 1", "Something else"])
    assert choices(drawn(asked | {"teaching": True, "lessons": LESSONS})) == choices(drawn(asked))


def test_the_tiles_stay_put_as_lessons_come_and_go_and_grow_when_they_are_stopped(table):
    def tiles():
        return [each for each in drawn(table.state).buttons if each[1].startswith(TILE)]

    table.start()
    first, had_a_lesson = tiles(), set()
    for button in (1, "ok", 1, "ok", 2, "ok", 2, "ok"):
        table.press(button)
        had_a_lesson.add("lessons" in table.state)
        assert tiles() == first
    assert had_a_lesson == {True, False}
    table.send("lessons", on=False)
    assert tiles()[0][0].h > first[0][0].h


def test_several_lessons_take_turns_and_a_new_one_comes_first():
    clock, both = LessonClock(), View.lenient(state(lessons=LESSONS, turn=None))
    assert [clock.index(both, 100 + n * LESSON_SECONDS) for n in range(4)] == [0, 1, 0, 1]
    more = View.lenient(state(lessons=[{"id": "new"}, *LESSONS]))
    assert clock.index(more, 101 + 3 * LESSON_SECONDS) == 0


@pytest.mark.parametrize(
    "game", ["disc-duelers", "battlecon", "duel", "duelists-club", "gladiator"]
)
def test_every_page_of_help_is_large_on_the_smallest_screen(game):
    choices = [{"button": "ok", "label": "Back to the match"}]
    for page in pages_of(find_game(game)):
        prompt = {"text": page.title, "detail": page.text, "to_read": True, "choices": choices}
        sizes = {words.text: words.size for words in drawn(state(prompts=[prompt])).written}
        assert all(sizes[line] >= 22 for line in page.text.splitlines())
