"""Ends the `mlviz` command at once, with all the processes that it started.

Python would wait for every script's thread, and Streamlit for every connection. The server holds
nothing worth saving, so it replaces itself with this file, which imports nothing of mlviz's.
"""

import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

import psutil

_ENDINGS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGBREAK" if psutil.WINDOWS else "SIGQUIT")
]
_GRACE_SECONDS = 1
# loky's tracker frees the semaphores of a server that has ended, and would call each one a leak.
_QUIET_TRACKER = "ignore:resource_tracker:UserWarning"


def on_signals() -> None:
    filters = [os.environ.get("PYTHONWARNINGS"), _QUIET_TRACKER]
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
    for ending in _ENDINGS:
        signal.signal(ending, _stop)


def _stop(*_: object) -> NoReturn:
    for ending in _ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    if psutil.WINDOWS:  # There exec makes a new process, which would have no children.
        _end_children()
        os._exit(0)
    # This ends all threads, so none can slow the rest, or start a process in place of another.
    os.execv(sys.executable, [sys.executable, "-P", __file__])


def _end_children() -> None:
    children = [child for child in psutil.Process().children(recursive=True) if _is_ours(child)]
    for end in (psutil.Process.terminate, psutil.Process.kill):
        for child in children:
            with suppress(psutil.NoSuchProcess):
                end(child)
        _, children = psutil.wait_procs(children, _GRACE_SECONDS)


def _is_ours(child: psutil.Process) -> bool:
    """The browser that Streamlit opened is a child too, and must stay."""
    try:
        is_python, command = child.exe() == psutil.Process().exe(), child.cmdline()
    except psutil.Error as error:
        return isinstance(error, psutil.ZombieProcess)
    # One that Ctrl-C has ended already has no command, and is still ours to collect.
    return not command or (is_python and bool({"-m", "-c"} & {*command}))


if __name__ == "__main__":
    # The resource trackers ignore SIGTERM. They tidy up and end when their pipes close.
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    _end_children()
    with suppress(OSError):  # Ctrl-C may have ended the reader of our output too.
        os.write(sys.stdout.fileno(), b"  mlviz has stopped.\n")
