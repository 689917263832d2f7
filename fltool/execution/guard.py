"""Ends every marked process and deletes a scratch folder. As a program, it does so once fltool is gone."""

import os
import shutil
import sys
from contextlib import suppress

MARK = "FLTOOL_REPLAY"
"""Holds the scratch folder. Every process inherits it, so it also finds those whose parent has died."""

_MOST_ROUNDS = 10


def sweep(folder: str) -> None:
    import psutil

    # A process may start another between being found and being killed.
    for _ in range(_MOST_ROUNDS):
        marked = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get(MARK) == folder:
                    marked += [process, *process.children(recursive=True)]
        if not marked:
            break
        for process in marked:
            with suppress(psutil.Error):
                process.kill()
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    # Nothing is ever written to the pipe. It closes when fltool ends, even by SIGKILL.
    os.read(sys.stdin.fileno(), 1)
    sweep(sys.argv[1])
