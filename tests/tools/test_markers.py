"""The PDF is read back with another library, as a printer would."""

from collections import Counter
from itertools import combinations

import pypdfium2
import pytest

from dueltable.cli.init import Paper, markers
from dueltable.errors import UsageError
from dueltable.tools.markers.labels import SHAPES, BlockLabel, disc_labels
from dueltable.tools.markers.pdf import PAPERS, lay_out
from dueltable_display.paint.theme import SEAT_SHAPES, seat_colour
from tools.init.builder import sensor, table_of

POINTS_IN_MM = 72 / 25.4


def printed(tmp_path, **options):
    markers(output=tmp_path / "m.pdf", **options)
    return pypdfium2.PdfDocument(tmp_path / "m.pdf")


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_bounded() for page in pdf)


@pytest.mark.parametrize(
    ("paper", "size"), [(Paper.a4, (210, 297)), (Paper.letter, (215.9, 279.4))]
)
def test_the_page_the_ruler_and_the_discs_are_true_to_scale(tmp_path, paper, size):
    page = printed(tmp_path, players=1, discs=1, paper=paper)[0]
    assert [side / POINTS_IN_MM for side in page.get_size()] == pytest.approx(size, abs=0.01)
    bounds = [drawn.get_bounds() for drawn in page.get_objects()]
    sizes = Counter(
        (round((right - left) / POINTS_IN_MM), round((top - bottom) / POINTS_IN_MM))
        for left, bottom, right, top in bounds
    )
    assert (sizes[100, 0], sizes[30, 30]) == (1, 2)


def test_every_disc_has_a_label_for_each_face(tmp_path):
    words = Counter(text_of(printed(tmp_path, players=3, discs=12)).split())
    assert {words[f"{seat}{number}"] for seat in "ABC" for number in range(1, 13)} == {2}
    assert words["D1"] == words["A13"] == 0
    assert words["ruler"] == 2


def test_seats_look_as_they_do_on_the_overlay(tmp_path):
    assert tuple(SHAPES) == SEAT_SHAPES
    picture = printed(tmp_path)[0].render().to_pil().convert("RGB")
    colours = {colour for count, colour in picture.getcolors(100_000) if count > 1000}
    assert {seat_colour("A"), seat_colour("B")} <= colours


@pytest.mark.parametrize("paper", PAPERS)
def test_labels_neither_overlap_nor_reach_the_margins(paper):
    pages = lay_out([*disc_labels(4, 7, 33), *[BlockLabel("b")] * 70], paper)
    assert sum(map(len, pages)) == 126
    for page in pages:
        for label, *centre in page:
            for middle, side, most in zip(centre, label.size, PAPERS[paper], strict=True):
                assert 10 <= middle - side / 2 < middle + side / 2 <= most - 10
        for one, other in combinations(page, 2):
            width, height = map(sum, zip(one.label.size, other.label.size, strict=True))
            assert abs(one.x - other.x) >= width / 2 or abs(one.y - other.y) >= height / 2


def test_block_ids_stay_text_and_an_unprintable_one_is_reported(tmp_path, capsys):
    ids = ["<b>&)Tj(", "Věž-башня", "塔"]
    blocks = [sensor(name, gpio=gpio) for gpio, name in enumerate(ids, 4)]
    file = tmp_path / "table.toml"
    file.write_text(table_of(*blocks, sensor("tray", "edge", gpio=20)), encoding="utf-8")
    text = text_of(printed(tmp_path, table_file=file, discs=0))
    assert [text.count(name) for name in (*ids[:2], "tray")] == [2, 2, 0]
    assert capsys.readouterr().err == 'The font lacks some of "塔": write that label by hand.\n'


@pytest.mark.parametrize(
    ("name", "discs", "words"),
    [("table.toml", 5, "end its name"), ("m.pdf", 0, "nothing to print")],
)
def test_bad_usage_writes_nothing(tmp_path, name, discs, words):
    with pytest.raises(UsageError, match=words):
        markers(output=tmp_path / name, discs=discs)
    assert list(tmp_path.iterdir()) == []
