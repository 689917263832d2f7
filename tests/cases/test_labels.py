import pytest

from fltool.errors import FltoolError
from fltool.lab.cases.labels import label_file, label_fix, resolve_fix
from fltool.project.layout import find_sources
from tests.cases.support import commit, git

BUGGY = """\
package shop;

class Cart {
    int limit = 3;

    @Override
    public int size() {
        int size = limit;
        return size + 1;
    }

    Runnable task() {
        return new Runnable() {
            public void run() {
                log("a  b // c");
            }
        };
    }
}
"""


def labels(old, new, saved=str.encode):
    assert old in BUGGY
    found = label_file("Cart.java", saved(BUGGY), BUGGY.replace(old, new, 1).encode())
    return found and (found["lines"], found["missing_after"], [method["name"] for method in found["methods"]])


@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")], ids=["clean", "windows"]
)
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("size + 1", "size", ([9], [], ["size"])),
        ("        return size", "        size--;\n        return size", ([], [8], ["size"])),
        ("        int size = limit;\n", "", ([8], [], ["size"])),
        ("a  b // c", "a b // c", ([15], [], ["run"])),
        ("// c", "// d", ([15], [], ["run"])),
        ("limit = 3", "limit = 4", ([4], [], [])),
        ("    @Override\n", "    @Override\n    void added() {\n    }\n\n    @Override\n", ([], [4], [])),
        ("    Runnable task", "    void added() {\n    }\n\n    Runnable task", ([], [10], [])),
    ],
)
def test_a_fix_labels_its_lines_and_innermost_methods(old, new, expected, saved):
    assert labels(old, new, saved) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("size + 1;", "size+1; // why"),
        ("size + 1;", "size\n            + 1;"),
        ("        return size", "        /* a\n         * b */\n        return size"),
        ("class Cart", "import java.util.List;\n\nclass Cart"),
    ],
)
def test_comments_layout_and_imports_are_no_fault(old, new):
    assert labels(old, new) is None


def test_a_fix_is_followed_through_renames_and_below_the_top_of_the_repository(tmp_path):
    root = tmp_path / "a shop"
    main, test = root / "src/main/java", root / "src/test/java"
    for folder, name in ((main, "Cart"), (test, "CartTest")):
        folder.mkdir(parents=True)
        (folder / f"{name}.java").write_text(BUGGY if folder == main else "class CartTest {}\n")
    (main / "Gone.java").write_text("class Gone {\n    void harm() {}\n}\n")
    commit(tmp_path, "bug")
    for name in ("Cart", "Gone"):
        (main / f"{name}.java").unlink()
    (main / "Moved.java").write_text(BUGGY.replace("size + 1", "size"))
    (main / "New.java").write_text("interface New {}\n")
    (test / "CartTest.java").write_text("class CartTest { void added() {} }\n")
    commit(tmp_path, "fix")
    git(tmp_path, "checkout", "bug")
    found = label_fix(find_sources(root), resolve_fix(root, "fix"))
    assert {fault["path"]: [method["name"] for method in fault["methods"]] for fault in found} == {
        "src/main/java/Cart.java": ["size"],
        "src/main/java/Gone.java": ["harm"],
    }
    for unknown in ("nowhere", "--all"):
        with pytest.raises(FltoolError, match="git does not know"):
            resolve_fix(root, unknown)
