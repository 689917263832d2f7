"""The Action's build step. It imports only the standard library, since it runs before anything is installed."""

import re
import shlex
import shutil
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from fltool.execution.process import Interrupted
from fltool.execution.recorder import Recorder
from fltool.execution.tools import tool_of
from fltool.github.action import handover
from fltool.project.layout import survey
from fltool.reports.safety import safe_for_log

SHELL = ("--noprofile", "--norc", "-eo", "pipefail", "-c")
PLAIN_WORDS = re.compile(r"""(?:[\w./:=,+@%-]|[ \t]|'[^'\n]*'|"[^"$`\\\n]*")+""")


def command_of(script: str) -> list[str]:
    """A plain call of Maven or Gradle as its words, which is then offered no other way in."""
    if PLAIN_WORDS.fullmatch(script.strip()):
        words = shlex.split(script)
        if tool_of(words):
            return words
    return [shutil.which("bash") or "bash", *SHELL, script]


def record(script: str, started: Path) -> int:
    """Returns the build's status. `started` exists afterwards only if the build ran; if not, the caller runs it.

    The folder of `started` is private, and stays until the report step has used what the recorder wrote there.
    """
    status = None
    try:
        command = command_of(script)
        folder = started.parent / "recorder"
        folder.mkdir(mode=0o700)
        recorder = Recorder(survey(Path()).sources, folder)
        with suppress(OSError):
            recorder.discard_earlier()
        started.touch()
        status = recorder.run(command, tool_of(command), Path())
        handover.save(
            started.parent,
            started=recorder.started,
            command=command,
            recordings=recorder.recordings,
            private_folder=folder,
        )
        recorder.keep()
    except Interrupted as interruption:
        return 128 + interruption.number
    except Exception as error:
        # Stopping a cancelled build needs psutil, which is not there yet. The runner ends its processes itself.
        if isinstance(error.__context__, Interrupted):
            return 128 + error.__context__.number
        print(safe_for_log(traceback.format_exc()), file=sys.stderr)
    if status is None:
        started.unlink(missing_ok=True)
    return status or 0
