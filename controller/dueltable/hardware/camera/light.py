"""Changes of light, as against changes on the table."""

import numpy as np

from dueltable.hardware.camera.patterns import Array

_BLANK = 4.0
_MOST_OF_A_ROW = 0.7
_DEEPEST_BAND, _MOST_TINT, _EVEN = 0.5, 0.08, 0.03
"""In natural logarithms of brightness."""


def is_blank(grey: Array) -> bool:
    return bool(grey[::8, ::8].std() < _BLANK)


def change_by_row(change: Array) -> Array:
    """The light's part of a change in log brightness, given by sensor row, sample and colour.

    A sensor exposes its rows in turn, so a lamp that pulses with the mains lays bands along them.
    A band changes most of a row alike. Rows that an arm lies along follow their neighbours.
    """
    ranked, most = np.sort(change, axis=1), int(_MOST_OF_A_ROW * change.shape[1])
    spread = (ranked[:, most:] - ranked[:, :-most]).min(axis=1).max(axis=1)
    middle = ranked[:, change.shape[1] // 2]
    overall = np.median(middle, axis=0)
    band = middle - overall
    even = spread <= 1.5 * np.percentile(spread, 25) + _EVEN
    even &= (np.abs(band).max(axis=1) < _DEEPEST_BAND) & (np.ptp(band, axis=1) < _MOST_TINT)
    rows = np.arange(len(change))
    bands = np.interp(rows, rows[even], band[even].mean(axis=1)) if even.any() else 0 * rows
    return np.asarray(overall + bands[:, None], np.float32)
