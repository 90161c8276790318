"""The report: for each sensor, its waveforms and its peaks against its threshold, as one SVG."""

import math
import textwrap
from collections.abc import Mapping

from dueltable.messages.serial_lines import MAX_PEAK
from dueltable.messages.waveforms import Waveform
from dueltable.tools.calibrate.findings import Finding, share
from dueltable.tools.calibrate.measurements import Measurements
from dueltable.tools.svg import Point, Svg

_WIDTH, _TOP, _ROW, _PLOT_HEIGHT = 1100, 80, 150, 100
_WAVE_LEFT, _WAVE_WIDTH, _PEAKS_LEFT, _PEAKS_WIDTH = 350, 380, 800, 270
_FIRST_MS, _LAST_MS = -6, 40
_INK, _FAINT, _RED = "#1d2430", "#6b7280", "#c62828"
_COLOURS = {"hard": "#1565c0", "soft": "#e08600", "quiet": _FAINT}


def report_svg(title: str, findings: list[Finding], measurements: Measurements) -> str:
    height = _TOP + _ROW * len(findings)
    svg = Svg(_WIDTH, height, height=height, font_family="sans-serif")
    svg.add("rect", width=_WIDTH, height=height, fill="white")
    _text(svg, 20, 34, title, size=22)
    _text(svg, _PEAKS_LEFT, 62, "Each shot's peak, in counts of 4.9 mV", _FAINT)
    for index, (label, colour) in enumerate([*_COLOURS.items(), ("threshold", _RED)]):
        _text(svg, _WAVE_LEFT + 60 * index, 62, label, colour)
    for index, finding in enumerate(findings):
        top = _TOP + _ROW * index
        _words(svg, finding, top)
        _waves(svg, measurements.waveforms.get(finding.id, {}), finding.threshold, top)
        _peaks(svg, finding, top)
    return svg.svg()


def _words(svg: Svg, finding: Finding, top: int) -> None:
    colour = _RED if finding.advice else _INK
    _text(svg, 20, top + 14, f"{finding.id}: {finding.condition}", colour, 16)
    figures = f"heard {share(finding.hits)}, false alarms {share(finding.false_alarms)}"
    _text(svg, 20, top + 34, f"{figures}, threshold {finding.threshold or 'not set'}")
    for index, line in enumerate(textwrap.wrap(finding.advice and f"It {finding.advice}", 46)):
        _text(svg, 20, top + 54 + 15 * index, line, colour)


def _waves(svg: Svg, waveforms: Mapping[str, Waveform], threshold: int | None, top: int) -> None:
    _frame(svg, _WAVE_LEFT, _WAVE_WIDTH, top)
    middle = top + _PLOT_HEIGHT / 2
    if not waveforms:
        _text(svg, _WAVE_LEFT + 10, middle, "This sensor gives no waveform.", _FAINT)
        return
    swings = (abs(swing) for waveform in waveforms.values() for _, swing in waveform.points())
    reach = max(*swings, 2 * (threshold or 1))
    scale = _PLOT_HEIGHT / 2 / reach

    def x(ms: float) -> float:
        return _WAVE_LEFT + (min(ms, _LAST_MS) - _FIRST_MS) / (_LAST_MS - _FIRST_MS) * _WAVE_WIDTH

    for label, colour in _COLOURS.items():
        if waveform := waveforms.get(label):
            _line(svg, [(x(t * 1000), middle - s * scale) for t, s in waveform.points()], colour)
    for level in (threshold, -threshold) if threshold else ():
        _line(svg, [(x(ms), middle - level * scale) for ms in (_FIRST_MS, _LAST_MS)], _RED)
    _text(svg, _WAVE_LEFT + _WAVE_WIDTH - 44, top + 14, f"±{reach}", _FAINT)
    for ms in range(0, _LAST_MS, 10):
        _text(svg, x(ms) - 4, top + _PLOT_HEIGHT + 15, f"{ms} ms", _FAINT)


def _peaks(svg: Svg, finding: Finding, top: int) -> None:
    def x(peak: float) -> float:
        return _PEAKS_LEFT + math.log(min(max(peak, 1), MAX_PEAK), MAX_PEAK) * _PEAKS_WIDTH

    _frame(svg, _PEAKS_LEFT, _PEAKS_WIDTH, top)
    rows = (("hits", finding.hit_peaks, "hard", 14), ("noise", finding.noise_peaks, "quiet", 60))
    for label, peaks, like, down in rows:
        _text(svg, _PEAKS_LEFT - 40, top + down + 16, label, _COLOURS[like])
        for index, peak in enumerate(peaks):
            y = top + down + index * 7 % 26
            svg.add("circle", cx=x(peak), cy=y, r=2.5, fill=_COLOURS[like])
    if finding.threshold:
        _line(svg, [(x(finding.threshold), y) for y in (top, top + _PLOT_HEIGHT)], _RED)
    for peak in (1, 10, 100, 500):
        _text(svg, x(peak) - 6, top + _PLOT_HEIGHT + 15, str(peak), _FAINT)


def _frame(svg: Svg, left: int, width: int, top: int) -> None:
    svg.add("rect", x=left, y=top, width=width, height=_PLOT_HEIGHT, fill="#f3f4f6")


def _line(svg: Svg, points: list[Point], colour: str) -> None:
    svg.add_points("polyline", points, fill="none", stroke=colour)


def _text(svg: Svg, x: float, y: float, words: str, colour: str = _INK, size: int = 12) -> None:
    svg.add("text", words, x=round(x), y=round(y), font_size=size, fill=colour)
