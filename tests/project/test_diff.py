import random
import subprocess

import pytest

from fltool.errors import FltoolError
from fltool.project.diff import parse_change, read_change
from tests.inputs.projects import write

LINES = [f"line {number};\n" for number in range(1, 21)]


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True).stdout.decode()


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Change")


def edited(number):
    return "".join(LINES).replace(f"line {number};", "edited;")


@pytest.fixture
def repository(tmp_path):
    folder = tmp_path / "repository"
    for name in ("A", "B"):
        write(folder, f"app/src/{name}.java", "".join(LINES))
    git(folder, "init", "-b", "main")
    commit(folder)
    git(folder, "checkout", "-b", "topic")
    return folder


def test_the_working_tree_is_compared_with_the_merge_base(repository):
    git(repository, "checkout", "main")
    write(repository, "app/src/B.java", edited(9))
    commit(repository)
    git(repository, "checkout", "topic")
    write(repository, "app/src/A.java", edited(2))
    commit(repository)
    write(repository, "app/src/A.java", edited(2).replace("line 7;\n", ""))
    write(repository, "app/src/New.java", "one\ntwo\n")
    write(repository, "app/target/Made.java", "one\n")
    assert read_change(repository, "main").lines == {"app/src/A.java": {2, 6}, "app/src/New.java": {1, 2}}
    assert read_change(repository / "app", "main").lines == {"src/A.java": {2, 6}, "src/New.java": {1, 2}}


@pytest.mark.parametrize("name", ["with space", "Größe", 'quo"te', "tab\there", "back\\slash"])
def test_a_renamed_file_has_only_its_edits_whatever_the_configuration(repository, name):
    for setting in ("diff.noprefix=true", "diff.renames=false", "color.ui=always", "diff.external=false"):
        git(repository, "config", *setting.split("="))
    for old in (repository / "app/src").iterdir():
        old.unlink()
    write(repository, f"app/src/{name}.java", edited(5).replace("\n", "\r\n" if " " in name else "\n"))
    commit(repository)
    assert read_change(repository, "main").lines == {f"app/src/{name}.java": {5}}


def test_a_shallow_clone_is_compared_with_the_base_itself(repository, tmp_path):
    write(repository, "app/src/A.java", edited(3))
    commit(repository)
    git(tmp_path, "clone", "--depth=1", "--no-single-branch", repository.as_uri(), "shallow")
    assert read_change(tmp_path / "shallow", "main").lines == {"app/src/A.java": {3}}


@pytest.mark.parametrize("base", ["nowhere", "--output=x", ""])
def test_an_unknown_base_is_an_error(repository, base):
    with pytest.raises(FltoolError, match="does not know"):
        read_change(repository, base)


def test_a_folder_outside_git_is_an_error(tmp_path):
    with pytest.raises(FltoolError, match="not a git working tree"):
        read_change(tmp_path, "main")


def test_random_edits_are_found_with_any_amount_of_context(repository):
    chance = random.Random(0)
    for _ in range(25):
        new, expected, gap = [], set(), False
        for line in LINES:
            action = chance.choice(["keep"] * 4 + ["delete", "replace"])
            if action == "replace":
                new.append(chance.choice(["++ b/Other.java\n", "@@ -1 +1 @@\n", "a\rb\x0c\n"]))
                expected.add(len(new))
            elif action == "keep":
                if gap and len(new) not in expected:
                    expected.add(max(len(new), 1))
                new.append(line)
            gap = action == "delete"
        expected |= {len(new)} if gap else set()
        write(repository, "app/src/A.java", "".join(new))
        for context in (0, 3):
            diff = git(repository, "diff", "--minimal", f"-U{context}")
            assert parse_change(diff, "main", "app").lines.get("src/A.java", set()) == expected
