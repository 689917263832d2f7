from fltool.domain.evidence import Fix
from fltool.project import history
from fltool.project.history import read_history
from tests.similarity.shop import commit, git


def test_commits_come_newest_first_with_their_java_files(tmp_path):
    commit(tmp_path, "Start\n\nWith a body: größer", {"a b/Größe.java": "1", "notes.txt": "1"}, time=100_000_000)
    commit(tmp_path, "Only notes", {"notes.txt": "2"})
    commit(tmp_path, "Nothing at all", {})
    commit(tmp_path, "", {"B.java": "1", 'Odd"\nName.java': "1"}, time=1_700_000_000)
    assert read_history(tmp_path) == (
        (
            Fix("", ("B.java", 'Odd"\nName.java'), 1_700_000_000),
            Fix("Start\n\nWith a body: größer", ("a b/Größe.java",), 100_000_000),
        ),
        (),
    )


def test_paths_are_relative_to_a_root_inside_the_repository(tmp_path):
    commit(tmp_path, "Both", {"app/src/A.java": "1", "lib/B.java": "1"})
    commit(tmp_path, "Elsewhere", {"lib/B.java": "2"})
    assert [(fix.text, fix.paths) for fix in read_history(tmp_path / "app")[0]] == [("Both", ("src/A.java",))]


def test_the_users_git_settings_change_nothing(tmp_path):
    commit(tmp_path, "Größe", {"Ä.java": "class A {}"})
    commit(tmp_path, "Move", {"Ä.java": None, "B.java": "class A {}"})
    plain = read_history(tmp_path)
    settings = {
        "color.ui": "always",
        "log.showRoot": "false",
        "i18n.logOutputEncoding": "latin1",
        "diff.renames": "copies",
    }
    for name, value in settings.items():
        git(tmp_path, "config", name, value)
    assert len(plain[0]) == 2
    assert read_history(tmp_path) == plain


def test_sweeping_and_old_commits_are_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "MOST_COMMITS", 2)
    commit(tmp_path, "Old", {"A.java": "1"})
    commit(tmp_path, "Fix", {"A.java": "2"})
    commit(tmp_path, "New licence", {f"F{n}.java": "1" for n in range(history.MOST_FILES + 1)})
    assert [fix.text for fix in read_history(tmp_path)[0]] == ["Fix"]


def test_a_shallow_clone_has_no_history_and_says_so(tmp_path):
    for version in "12":
        commit(tmp_path / "full", "Change", {"A.java": version})
    git(tmp_path, "clone", "--depth=1", (tmp_path / "full").as_uri(), "shallow")
    fixes, (note,) = read_history(tmp_path / "shallow")
    assert fixes == ()
    assert "shallow clone" in note


def test_a_clone_without_trees_downloads_nothing(tmp_path):
    for version in "123":
        commit(tmp_path / "full", "Change", {"A.java": version})
    git(tmp_path / "full", "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=tree:0", "--no-checkout", (tmp_path / "full").as_uri(), "partial")
    packs = sorted((tmp_path / "partial/.git/objects/pack").iterdir())
    fixes, (note,) = read_history(tmp_path / "partial")
    assert (fixes, sorted((tmp_path / "partial/.git/objects/pack").iterdir())) == ((), packs)
    assert "could not list" in note


def test_no_repository_and_no_commit_give_a_note(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert "no repository" in read_history(tmp_path)[1][0]
    git(tmp_path, "init")
    assert "could not list" in read_history(tmp_path)[1][0]
