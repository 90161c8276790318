"""Tries a library in a process of its own, where it may hang, crash or print as it likes."""

import subprocess
import sys
import tempfile

_TIMEOUT_SECONDS = 15


def run_probe(code: str, *arguments: str, given: str = "") -> tuple[bool, str]:
    """Whether the code ran to its end; then its last line of output, or else of error."""
    # lgpio makes a pipe in the working directory.
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [sys.executable, "-c", code, *arguments],
                cwd=folder,
                input=given,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return False, "it hangs"
    words = (done.stderr if done.returncode else done.stdout).strip()
    return not done.returncode, words.rpartition("\n")[2] or f"exit code {done.returncode}"
