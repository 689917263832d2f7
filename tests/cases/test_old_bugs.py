from random import Random

import pytest

from fltool.cli.main import main
from fltool.lab.seeding.old_bugs import undo_fix
from fltool.project.java.code_lines import code_lines
from tests.cases.support import cases_in, commit, contents, copy_example, fix_example

BUGGY = """\
package p;
import java.util.Stack;
class Text {
    static int width = 4;

    int size(String text) {
        int size = new Stack<String>().size();
        return size + text.length();
    }

    int other() {
        return 1;
    }
}
"""
FIXED = BUGGY.replace(
    "        return size +", "        if (text == null) {\n            return 0;\n        }\n        return size +"
)


def undone(buggy, fixed, today):
    result = undo_fix(buggy.encode(), fixed.encode(), today.encode())
    return result and (result[0].decode(), result[1])


def test_a_fix_is_undone_where_its_code_has_moved_to():
    def later(text):
        return text.replace("    int size(", "    void added() {\n    }\n\n    int size(").replace(
            "(String", "(final String"
        )

    assert undone(BUGGY, FIXED, later(FIXED)) == (later(BUGGY), range(9, 16))


def test_line_ends_and_indentation_do_not_hide_a_fix():
    edited, _ = undone(BUGGY, FIXED, "\ufeff" + FIXED.replace("    ", "\t").replace("\n", "\r\n"))
    assert code_lines(edited.encode()) == code_lines(BUGGY.encode())


def test_an_import_comes_back_and_moves_no_line():
    fixed = BUGGY.replace("import java.util.Stack;", "").replace("new Stack<String>().size()", "0")
    edited, reach = undone(BUGGY, fixed, fixed)
    assert edited.split("\n") == ["package p; import java.util.Stack;", "", *BUGGY.split("\n")[2:]]
    assert reach == range(6, 10)


def test_a_method_that_the_fix_added_stays():
    def with_helper(text):
        return text.replace("    int other", "    void helper() {\n        width++;\n    }\n\n    int other")

    assert undone(BUGGY, with_helper(FIXED), with_helper(FIXED))[0] == with_helper(BUGGY)


@pytest.mark.parametrize(
    ("fixed", "today"),
    [
        (FIXED, FIXED.replace("return 0", "return -1")),
        (FIXED.replace("= 4", "= 8"), FIXED.replace("= 4", "= 8")),
        (BUGGY.replace("return 1;", "return 1; // always"), BUGGY),
    ],
    ids=["rewritten since", "also changed a field", "changed no code"],
)
def test_some_commits_cannot_be_undone(fixed, today):
    assert undone(BUGGY, fixed, today) is None


def test_undoing_the_newest_fix_gives_the_buggy_code():
    chance, checked = Random(0), 0
    for _ in range(200):
        buggy = [f"step{chance.randrange(6)}();" for _ in range(chance.randint(2, 12))]
        fixed = list(buggy)
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(fixed))
            fixed[at : at + chance.randrange(2)] = [f"mend{chance.randrange(3)}();"] * chance.randrange(3)
        before, after = ("\n".join(["class C {", "void m() {", *lines, "}", "}"]) for lines in (buggy, fixed))
        if result := undone(before, after, after):
            assert result == (before, range(2, len(fixed) + 4))
            checked += 1
    assert checked > 150


@pytest.mark.slow
def test_an_old_bug_becomes_a_case_once(tmp_path, maven, capsys):
    root = copy_example(tmp_path)
    commit(root, "start")
    fix_example(root)
    commit(root, "fix-the-days")
    before = contents(root)
    command = ["seed", "--old-bugs", "--root", str(root), "--output", str(tmp_path / "cases"), "--", "-q"]
    assert main(command) == 0
    [(entry, case, evidence)] = cases_in(tmp_path / "cases")
    [fault] = entry["faults"]
    assert (case.set, [method["name"] for method in fault["methods"]]) == ("old-bug", ["unusedDays"])
    assert "Period.between" in (case.tree / fault["path"]).read_text().split("\n")[fault["lines"][0] - 1]
    assert evidence.failures
    assert evidence.issue is None
    assert contents(root) == before
    assert main(command) == 2
    assert "no new fault gave a case" in capsys.readouterr().err


def test_old_bugs_need_a_history(tmp_path, capsys):
    assert main(["seed", "--old-bugs", "--root", str(copy_example(tmp_path)), "--output", str(tmp_path / "cases")]) == 2
    assert "git has no history" in capsys.readouterr().err
