import pytest

from fltool.domain.evidence import Issue
from fltool.errors import FltoolError
from fltool.inputs.issue_file import read_issue
from tests.inputs.projects import write


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "title", ["合計 in C#", "\n## 合計 in C# ", "合計 in C#\n=====", "\x1b[1m# 合計\xa0in C#\x1b[0m"]
)
def test_the_first_line_is_the_title(tmp_path, title, encoding, newline):
    text = f"{title}\n\nOne\nTwo\n".replace("\n", newline)
    assert read_issue(write(tmp_path, "a.md", text.encode(encoding))) == Issue("合計 in C#", "One\nTwo", "a.md")


def test_a_title_is_enough(tmp_path):
    assert read_issue(write(tmp_path, "a.md", "#42 is back")) == Issue("#42 is back", "", "a.md")


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (None, "cannot be read"),
        (" \n# \n", "empty"),
        (b"PK\3\4\0\0", "not a text file"),
        ("x" * 1_000_001, "more than"),
    ],
    ids=["missing", "empty", "binary", "huge"],
)
def test_an_unusable_file_is_an_error(tmp_path, content, problem):
    with pytest.raises(FltoolError, match=problem):
        read_issue(tmp_path / "a.md" if content is None else write(tmp_path, "a.md", content))
