"""Paints a picture over the last one, and touches only the pixels where they differ.

Moving pixels is most of what a frame costs, and a press changes few of them.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pygame import Rect, Surface

from dueltable_display.paint.theme import Colour

Mark = tuple[Surface | Colour, tuple[int, int, int, int], tuple[int, int]]
"""A sprite, which must never change, or a colour; where it goes; and from where in the sprite."""

_NEAR = 24
_MOST_WORTH_SORTING = 300


class DirtyRectPainter:
    def __init__(self, surface: Surface, underneath: Sequence[Mark] | None = None) -> None:
        """With the marks that made what the surface shows, painting waits for `finish`."""
        self._surface = surface
        self._underneath = underneath
        self.marks: list[Mark] = []
        self._all_marked = True
        self._bounds: Rect | None = None

    @contextmanager
    def within(self, box: Rect) -> Iterator[None]:
        """Cuts off whatever is painted outside the box."""
        self._bounds = box
        try:
            yield
        finally:
            self._bounds = None

    def blit(
        self, sprite: Surface, at: Sequence[int] | Rect, part: Sequence[int] | None = None, /
    ) -> None:
        x, y, width, height = part or (0, 0, *sprite.get_size())
        if width > 0 and height > 0:
            self.add([(sprite, (at[0], at[1], width, height), (x, y))])

    def fill(self, colour: Colour, box: Rect, /) -> None:
        if box.w > 0 and box.h > 0:
            self.add([(colour, (box.x, box.y, box.w, box.h), (0, 0))])

    def add(self, marks: Sequence[Mark]) -> None:
        if self._bounds is not None:
            marks = [cut for mark in marks if (cut := _cut_to(self._bounds, mark))]
        self.marks += marks
        if self._underneath is None:
            self._paint(marks)

    def bare(self) -> Surface:
        """For drawing by other means. This picture and the next are then painted whole."""
        if self._underneath is not None:
            self._underneath = None
            self._paint(self.marks)
        self._all_marked = False
        return self._surface

    def finish(self) -> list[Mark] | None:
        """The marks that the next picture can be painted over."""
        if self._underneath is not None:
            boxes = [box for _, box, _ in self.marks]
            for patch in _merged(self._differences(self._underneath)):
                self._surface.set_clip(patch)
                self._paint([self.marks[index] for index in patch.collidelistall(boxes)])
            self._surface.set_clip(None)
        return self.marks if self._all_marked else None

    def _paint(self, marks: Sequence[Mark]) -> None:
        surface, bounds = self._surface, self._surface.get_clip()
        for source, box, corner in marks:
            if isinstance(source, Surface):
                surface.blit(source, box[:2], (*corner, *box[2:]))
            else:
                surface.fill(source, bounds.clip(box))

    def _differences(self, old: Sequence[Mark]) -> list[Rect]:
        new = self.marks
        changed = set(old).symmetric_difference(new)
        if [m for m in old if m not in changed] != [m for m in new if m not in changed]:
            return [self._surface.get_rect()]
        return [Rect(box) for _, box, _ in changed]


def _cut_to(bounds: Rect, mark: Mark) -> Mark | None:
    source, box, (x, y) = mark
    if bounds.contains(box):
        return mark
    part = bounds.clip(box)
    corner = x + part.x - box[0], y + part.y - box[1]
    return (source, (part.x, part.y, part.w, part.h), corner) if part else None


def _merged(boxes: list[Rect]) -> list[Rect]:
    """Boxes that cover those, and do not overlap."""
    if len(boxes) > _MOST_WORTH_SORTING:
        return [boxes[0].unionall(boxes)]
    patches: list[Rect] = []
    for box in boxes:
        while (index := box.inflate(_NEAR, _NEAR).collidelist(patches)) >= 0:
            box.union_ip(patches.pop(index))
        patches.append(box)
    return patches
