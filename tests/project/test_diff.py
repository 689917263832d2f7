import random
import subprocess
from dataclasses import replace

import pytest

from fltool.domain.change import FileChange, Hunk
from fltool.errors import FltoolError
from fltool.project.diff import parse_change, read_change
from fltool.project.patches import binary_patch, content_of, lines_of, patch_undoing, undone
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


def test_every_kind_of_file_is_in_the_change(repository):
    write(repository, "app/pom.xml", "<version>1</version>\n")
    write(repository, "app/old name.txt", "".join(LINES[:9]))
    write(repository, "top.txt", "one\n")
    (repository / "app/logo.png").write_bytes(b"\0one")
    commit(repository)
    write(repository, "app/pom.xml", "<version>1</version> ")
    git(repository, "mv", "app/old name.txt", "app/new name.txt")
    (repository / "app/logo.png").write_bytes(b"\0two")
    (repository / "app/src/B.java").unlink()
    write(repository, "top.txt", "two\n")
    write(repository, "app/src/main/resources/new.properties", "a=1\n")
    write(repository, "app/build.log", "left lying around\n")
    index = (repository / ".git/index").read_bytes()
    change = read_change(repository / "app", "HEAD")
    assert change.files == (
        FileChange("logo.png", "logo.png", is_binary=True),
        FileChange("old name.txt", "new name.txt"),
        FileChange("pom.xml", "pom.xml", (Hunk(1, ("<version>1</version>\n",), 1, ("<version>1</version> ",)),)),
        FileChange("src/B.java", "", (Hunk(1, tuple(LINES), 1, ()),)),
        FileChange("", "src/main/resources/new.properties", (Hunk(1, (), 1, ("a=1\n",)),)),
    )
    assert (change.folder, change.outside, change.lines) == ("app/", ("top.txt",), {})
    assert (repository / ".git/index").read_bytes() == index


def test_a_base_that_only_another_repository_has(repository, tmp_path):
    write(repository, "app/src/A.java", edited(3))
    commit(repository)
    git(tmp_path, "clone", "--depth=1", repository.as_uri(), "shallow")
    git(tmp_path, "clone", "--bare", repository.as_uri(), "bare")
    assert read_change(tmp_path / "shallow", "main", tmp_path / "bare").lines == {"app/src/A.java": {3}}


@pytest.mark.parametrize("name", ["plain.txt", 'with space and "quote".txt'])
def test_git_applies_the_patch_for_any_choice_of_hunks(repository, name):
    chance, file = random.Random(1), repository / "app" / name
    for _ in range(12):
        old, new = (
            b"".join(chance.choices([b"a\n", b"b\r\n", b"\xe9\n", b"-- c\n", b"\n", b"d\n"], k=chance.randrange(30)))
            + chance.choice([b"", b"end"])
            for _ in range(2)
        )
        file.write_bytes(b"first\n" + old)
        commit(repository)
        file.write_bytes(b"first\n" + new)
        [changed] = read_change(repository / "app", "HEAD").files
        lines = lines_of(file.read_bytes())
        assert content_of(undone(lines, changed.hunks)) == b"first\n" + old
        some = replace(changed, hunks=tuple(chance.sample(changed.hunks, (len(changed.hunks) + 1) // 2)))
        (repository / ".git/patch").write_bytes(content_of(patch_undoing(some, lines, "app/")))
        git(chance.choice([repository, repository / "app"]), "apply", str(repository / ".git/patch"))
        assert file.read_bytes() == content_of(undone(lines, some.hunks))


def test_git_applies_the_patch_for_a_binary_file(repository):
    before = random.Random(2).randbytes(300)
    (repository / "logo.png").write_bytes(b"\0today")
    write(repository, ".git/patch", binary_patch("logo.png", b"\0today", before))
    git(repository, "apply", ".git/patch")
    assert (repository / "logo.png").read_bytes() == before
