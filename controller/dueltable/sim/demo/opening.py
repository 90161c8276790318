"""The wired table on which every demo begins."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.sim.wired_rig import WiredRig, wired_rig
from dueltable.storage.data_folder import data_folder
from dueltable.table_file.model import TableFile


@contextlib.contextmanager
def free_table(
    file: TableFile, broker: BrokerAddress | None, data: Path | None, *, stepped: bool
) -> Iterator[WiredRig]:
    with wired_rig(file, stepped=stepped, data=data and data_folder(data), broker=broker) as rig:
        if rig.state["match"] and not rig.state["over"]:
            message = "That --data folder holds an unfinished match. Use another folder."
            raise DuelTableError(message)
        yield rig
