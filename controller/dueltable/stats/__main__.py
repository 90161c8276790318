"""The daemon's statistics process: `python -m dueltable.stats JOURNAL`."""

import contextlib
import os
import signal
import sys
from pathlib import Path

if __name__ == "__main__":
    # Ctrl-C reaches the whole group, and the daemon ends this process itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # Before the imports, which are most of its work at a start.
    from dueltable.stats.worker import serve

    with contextlib.suppress(BrokenPipeError):
        serve(Path(sys.argv[1]))
