"""How a build tool is started on Windows, checked against the rules of cmd.exe and of the C runtime."""

import random
import re

import pytest

from fltool.errors import FltoolError
from fltool.execution.windows import windows_command


@pytest.fixture
def project(tmp_path):
    (tmp_path / "tools").mkdir()
    for name in ("gradlew", "gradlew.bat", "tools/mvn", "tools/mvn.cmd", "tools/java.exe"):
        (tmp_path / name).touch()
    return tmp_path


def started(project, *command):
    return windows_command(command, project, {"PATH": str(project / "tools")})


def words_that_arrive(line):
    """cmd.exe drops the outer quotes and expands variables. The program then splits what is left."""
    line = line.partition(' /s /c "')[2].removesuffix('"').replace("%%cd:~,%", "\0")
    assert "%" not in line
    assert not re.search(r"[&|<>^()]", re.sub(r'"[^"]*"', "", line))
    words = re.findall(r'"((?:[^"]|"")*)"|(\S+)', line.replace("\0", "%"))
    return [bare or re.sub(r'(\\*)\1(?:"(")|\Z)', r"\1\2", quoted) for quoted, bare in words]


def test_the_batch_file_is_chosen_over_the_unix_script_beside_it(project):
    assert words_that_arrive(started(project, "./gradlew", "check")) == [str(project / "gradlew.bat"), "check"]
    assert words_that_arrive(started(project, "mvn")) == [str(project / "tools/mvn.cmd")]
    assert started(project, "java", "a|b") == [str(project / "tools/java.exe"), "a|b"]


def test_arguments_arrive_as_they_were_given(project):
    assert started(project, "mvn", "-Dgroups=fast|smoke").endswith(' "-Dgroups=fast|smoke""')
    chance = random.Random(1)
    for _ in range(300):
        words = ["".join(chance.choices('ab |&<>^()%"\\=,!', k=chance.randrange(7))) for _ in range(3)]
        assert words_that_arrive(started(project, "mvn", *words))[1:] == words


def test_a_line_break_is_refused(project):
    with pytest.raises(FltoolError, match="line break"):
        started(project, "mvn", "a\nb")
