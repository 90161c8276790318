"""Where the table is in the picture."""

import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.table_file.model import TableFile


def corners_in(frame: Array, table: TableFile) -> Array | None:
    """NW, NE, SE and SW, in pixels. Of a round table, those of the square round it."""
    if table.camera is None or table.camera.corners is None:
        return None
    return np.asarray(np.multiply(table.camera.corners, frame.shape[1::-1]) - 0.5)
