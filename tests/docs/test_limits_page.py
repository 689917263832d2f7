import re
from pkgutil import resolve_name

from fltool.domain import limits
from tests.docs.messages import REPOSITORY

ROWS = re.findall(r"\| ([0-9,]+) \| `([\w.]+)` \|", (REPOSITORY / "docs" / "cli.md").read_text(encoding="utf-8"))


def test_each_stated_limit_is_the_one_in_the_code():
    stated = {name: int(number.replace(",", "")) for number, name in ROWS}
    assert stated == {name: resolve_name(f"fltool.{name}") for name in stated}


def test_each_limit_of_the_readers_is_stated():
    defined = {f"domain.limits.{name}" for name in vars(limits) if name.isupper() and name != "MB"}
    assert defined <= {name for _, name in ROWS}
