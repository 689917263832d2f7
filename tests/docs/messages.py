"""Makes docs/messages.md from the catalogue in `fltool.errors`. Run it as `python -m tests.docs.messages`."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from fltool import errors

REPOSITORY = Path(__file__).parents[2]
PAGE = REPOSITORY / "docs" / "messages.md"
INTRODUCTION = """# Messages

Most messages have the form `where: problem. Remedy.` Below, `…` stands for a name or a number.

An error goes to stderr after `fltool: error:`, and the exit status is 2. `fltool run` always exits as the build did,
and the Action turns errors into warnings. A note is part of the report, and fltool carries on. A problem that is an
error in a file that you named is a note, starting with `skipped, as`, in a file that fltool found.
"""


def catalogue():
    """Each section's title, with its messages by name."""
    modules = [import_module(f"fltool.errors.{found.name}") for found in iter_modules(errors.__path__)]
    return {
        module.__doc__.partition(".")[0]: {
            name: value for name, value in vars(module).items() if isinstance(value, errors.Problem | errors.Remark)
        }
        for module in modules
    }


def cell(text):
    plain = " ".join(re.sub(r"(\{\w+[^{}]*\} ?)*\{\w+[^{}]*\}", "…", text).split()).rstrip(".")
    parts = plain.replace("{{", "{").replace("}}", "}").split("`")
    parts[::2] = [re.sub(r"([*<])", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts).replace("|", "\\|")


def page():
    text = INTRODUCTION
    for title, messages in sorted(catalogue().items()):
        rows = {f"| {cell(message)} | {cell(remedy)} |\n" for message, remedy in messages.values()}
        if rows:
            text += f"\n## {title}\n\n| Message | Remedy |\n|---|---|\n{''.join(sorted(rows, key=str.casefold))}"
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
