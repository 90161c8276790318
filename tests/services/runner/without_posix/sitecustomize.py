"""Takes from Python what it lacks on Windows. It is a stand-in, and no run on Windows.

On PYTHONPATH, it reaches a command and all of its children.
"""

import asyncio
import os
import signal
import socket
import sys
from pathlib import Path

# These have code of their own for Windows, and need what follows only here.
import psutil
import serial.tools.list_ports  # noqa: F401

for name in ("_make_subprocess_transport", "_make_read_pipe_transport"):
    setattr(asyncio.SelectorEventLoop, name, getattr(asyncio.BaseEventLoop, name))
for name in ("add_signal_handler", "remove_signal_handler"):
    setattr(asyncio.SelectorEventLoop, name, getattr(asyncio.AbstractEventLoop, name))
for name in ("fcntl", "termios", "tty", "pty", "grp", "resource"):
    sys.modules[name] = None
for name in ("openpty", "nice", "geteuid", "getgroups", "fchmod", "chown", "statvfs", "killpg"):
    delattr(os, name)
del signal.SIGHUP, signal.SIGALRM, socket.SO_REUSEPORT

# A virtual environment's launcher is the parent there.
os.getppid = lambda: 1


def refusing_open_files(function):
    def refusing(*paths, **options):
        held = {file.path for file in psutil.Process().open_files()}
        if any(str(Path(os.fsdecode(path)).absolute()) in held for path in paths):
            raise PermissionError(13, "The file is in use", paths[0])
        return function(*paths, **options)

    return refusing


for name in ("rename", "replace", "remove", "unlink"):
    setattr(os, name, refusing_open_files(getattr(os, name)))
