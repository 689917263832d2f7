from fltool.domain.cause import Cause, CauseKind
from fltool.domain.change import FileChange, Hunk
from fltool.lab.cases.labels import label_causes
from fltool.project.layout import find_sources
from fltool.project.patches import diff_of, lines_of, places_of

CART, RATES = "src/main/java/Cart.java", "src/main/resources/rates.properties"
FILES = {
    CART: "class Cart {\n  int LIMIT = 5;\n  int add() {\n    return 1;\n  }\n  int sum() {\n    return 2;\n  }\n}\n",
    RATES: "vat=20\n",
}


def labels(root, *changes):
    """Each path and hunk is the whole of one proven cause."""
    causes = []
    for path, hunk in changes:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(FILES[path])
        file = FileChange(path, path, (hunk,))
        diff = diff_of(file, lines_of(FILES[path].encode()), context=2)
        causes.append(Cause(CauseKind.CHANGE, True, ("CartTest::adds",), "", places_of(file), diff=diff))
    return [
        (label["path"], label["lines"], label["missing_after"], [method["name"] for method in label["methods"]])
        for label in label_causes(find_sources(root), causes)
    ]


def test_a_constant_and_a_resource_have_lines_and_no_method(tmp_path):
    constant = CART, Hunk(2, ("  int LIMIT = 4;\n",), 2, ("  int LIMIT = 5;\n",))
    resource = RATES, Hunk(1, ("vat=19\n",), 1, ("vat=20\n",))
    assert labels(tmp_path, constant, resource) == [(CART, [2], [], []), (RATES, [1], [], [])]


def test_a_deleted_method_does_not_blame_the_one_above_it(tmp_path):
    deleted = CART, Hunk(6, ("  public String toString() { return null; }\n",), 6, ())
    assert labels(tmp_path, deleted) == [(CART, [], [5], [])]


def test_two_causes_in_one_file_give_one_label(tmp_path):
    changed = CART, Hunk(4, ("    return 0;\n",), 4, ("    return 1;\n",))
    deleted = CART, Hunk(7, ("    add();\n",), 7, ())
    assert labels(tmp_path, changed, deleted) == [(CART, [4], [6], ["add", "sum"])]
