"""The report: for each sensor, its waveforms and its peaks against its threshold, as one SVG."""

import math
import textwrap
from collections.abc import Iterator, Mapping
from html import escape

from dueltable.messages.serial_lines import MAX_PEAK
from dueltable.messages.waveforms import Waveform
from dueltable.tools.calibrate.findings import Finding, share
from dueltable.tools.calibrate.notes import Notes

_WIDTH, _TOP, _ROW, _PLOT_HEIGHT = 1100, 80, 150, 100
_WAVE_LEFT, _WAVE_WIDTH, _PEAKS_LEFT, _PEAKS_WIDTH = 350, 380, 800, 270
_FIRST_MS, _LAST_MS = -6, 40
_INK, _FAINT, _RED = "#1d2430", "#6b7280", "#c62828"
_COLOURS = {"hard": "#1565c0", "soft": "#e08600", "quiet": _FAINT}


def report_svg(title: str, findings: list[Finding], notes: Notes) -> str:
    height = _TOP + _ROW * len(findings)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
        f'viewBox="0 0 {_WIDTH} {height}" font-family="sans-serif">',
        f'<rect width="{_WIDTH}" height="{height}" fill="white"/>',
        _text(20, 34, title, size=22),
        _text(_PEAKS_LEFT, 62, "Each shot's peak, in counts of 4.9 mV", _FAINT),
    ]
    for index, (label, colour) in enumerate([*_COLOURS.items(), ("threshold", _RED)]):
        parts.append(_text(_WAVE_LEFT + 60 * index, 62, label, colour))
    for index, finding in enumerate(findings):
        top = _TOP + _ROW * index
        parts += _words(finding, top)
        parts += _waves(notes.waveforms.get(finding.id, {}), finding.threshold, top)
        parts += _peaks(finding, top)
    return "\n".join([*parts, "</svg>\n"])


def _words(finding: Finding, top: int) -> Iterator[str]:
    colour = _RED if finding.advice else _INK
    yield _text(20, top + 14, f"{finding.id}: {finding.condition}", colour, 16)
    figures = f"heard {share(finding.hits)}, false alarms {share(finding.false_alarms)}"
    yield _text(20, top + 34, f"{figures}, threshold {finding.threshold or 'not set'}")
    for index, line in enumerate(textwrap.wrap(finding.advice and f"It {finding.advice}", 46)):
        yield _text(20, top + 54 + 15 * index, line, colour)


def _waves(waveforms: Mapping[str, Waveform], threshold: int | None, top: int) -> Iterator[str]:
    yield _frame(_WAVE_LEFT, _WAVE_WIDTH, top)
    middle = top + _PLOT_HEIGHT / 2
    if not waveforms:
        yield _text(_WAVE_LEFT + 10, middle, "This sensor gives no waveform.", _FAINT)
        return
    swings = (abs(swing) for waveform in waveforms.values() for _, swing in waveform.points())
    reach = max(*swings, 2 * (threshold or 1))
    scale = _PLOT_HEIGHT / 2 / reach

    def x(ms: float) -> float:
        return _WAVE_LEFT + (min(ms, _LAST_MS) - _FIRST_MS) / (_LAST_MS - _FIRST_MS) * _WAVE_WIDTH

    for label, colour in _COLOURS.items():
        if waveform := waveforms.get(label):
            yield _line([(x(t * 1000), middle - s * scale) for t, s in waveform.points()], colour)
    for level in (threshold, -threshold) if threshold else ():
        yield _line([(x(ms), middle - level * scale) for ms in (_FIRST_MS, _LAST_MS)], _RED)
    yield _text(_WAVE_LEFT + _WAVE_WIDTH - 44, top + 14, f"±{reach}", _FAINT)
    for ms in range(0, _LAST_MS, 10):
        yield _text(x(ms) - 4, top + _PLOT_HEIGHT + 15, f"{ms} ms", _FAINT)


def _peaks(finding: Finding, top: int) -> Iterator[str]:
    def x(peak: float) -> float:
        return _PEAKS_LEFT + math.log(min(max(peak, 1), MAX_PEAK), MAX_PEAK) * _PEAKS_WIDTH

    yield _frame(_PEAKS_LEFT, _PEAKS_WIDTH, top)
    rows = (("hits", finding.hit_peaks, "hard", 14), ("noise", finding.noise_peaks, "quiet", 60))
    for label, peaks, like, down in rows:
        yield _text(_PEAKS_LEFT - 40, top + down + 16, label, _COLOURS[like])
        for index, peak in enumerate(peaks):
            place = f'cx="{x(peak):.1f}" cy="{top + down + index * 7 % 26}"'
            yield f'<circle {place} r="2.5" fill="{_COLOURS[like]}"/>'
    if finding.threshold:
        yield _line([(x(finding.threshold), y) for y in (top, top + _PLOT_HEIGHT)], _RED)
    for peak in (1, 10, 100, 500):
        yield _text(x(peak) - 6, top + _PLOT_HEIGHT + 15, str(peak), _FAINT)


def _frame(left: int, width: int, top: int) -> str:
    return f'<rect x="{left}" y="{top}" width="{width}" height="{_PLOT_HEIGHT}" fill="#f3f4f6"/>'


def _line(points: list[tuple[float, float]], colour: str) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}"/>'


def _text(x: float, y: float, words: str, colour: str = _INK, size: int = 12) -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" fill="{colour}">{escape(words)}</text>'
    )
