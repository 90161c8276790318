"""The real overlay with no window, printing each frame's seq and time."""

import os
import sys
import time

from dueltable.bus.address import BrokerAddress

if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from dueltable_display import app

    app.run(
        BrokerAddress.parse(sys.argv[1]),
        sys.argv[2],
        size=(int(sys.argv[3]), int(sys.argv[4])),
        sound=False,
        on_frame=lambda seq: print(seq or 0, time.monotonic(), flush=True),
    )
