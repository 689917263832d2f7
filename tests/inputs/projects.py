"""Small projects and reports for the readers' tests."""

import os
import shutil
import time
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

SAMPLES = Path(__file__).parent / "samples"
EXAMPLE = Path(__file__).parents[2] / "examples" / "subscriptions"
TERM = "src/main/java/com/example/billing/Term.java"
BILLING_REPORT = "reports/surefire-reports/TEST-com.example.billing.BillingTest.xml"
TRACE = "java.lang.AssertionError: no\n\tat a.Cart.total(Cart.java:3)\n\tat a.CartTest.adds(CartTest.java:4)"


def write(root, path, content="", age=None):
    file = root / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    if age is not None:
        set_age(file, age)
    return file


def set_age(path, seconds):
    """For a folder, of everything in it as well."""
    then = time.time() - seconds
    for entry in (path, *path.rglob("*")):
        os.utime(entry, (then, then))


def copy_of(project, destination):
    shutil.copytree(project, destination, ignore=shutil.ignore_patterns("target"), dirs_exist_ok=True)
    set_age(destination, 0)
    return destination


def write_class(root, name, lines=20, under="src/main/java"):
    """Every line from the second on is code."""
    package, _, simple = name.rpartition(".")
    text = (f"package {package}; " if package else "") + f"class {simple} {{ void run() {{\n" + "work();\n" * lines
    return write(root, f"{under}/{name.replace('.', '/')}.java", text + "}}\n")


def case(name, trace=None, owner="a.CartTest"):
    failure = "" if trace is None else f"<failure>{escape(trace)}</failure>"
    return f"<testcase name={quoteattr(name)} classname={quoteattr(owner)}>{failure}</testcase>"


def suite(*cases, attributes=""):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuite {attributes}>{"".join(cases)}</testsuite>'


def jacoco(files, group=""):
    """`files` maps `a/Cart.java` to whether each line ran."""
    packages = ""
    for path, lines in files.items():
        package, _, name = path.rpartition("/")
        rows = "".join(f'<line nr="{number}" ci="{int(ran)}"/>' for number, ran in lines.items())
        packages += f'<package name="{package}"><sourcefile name="{name}">{rows}</sourcefile></package>'
    return f'<report><group name="{group}">{packages}</group></report>' if group else f"<report>{packages}</report>"


def red_project(root):
    write_class(root, "a.Cart")
    write_class(root, "a.CartTest", under="src/test/java")
    write(root, "target/surefire-reports/TEST-a.CartTest.xml", suite(case("adds", TRACE), case("isEmpty")))
    return root


def names(failures):
    return [failure.test for failure in failures]


def who_ran(coverage):
    import numpy as np

    ran = np.unpackbits(coverage.patterns, axis=1)
    return {
        (coverage.files[file], line): {coverage.tests[column] for column in np.flatnonzero(ran[pattern])}
        for file, line, pattern in coverage.lines.tolist()
    }


def the_note(evidence, *words):
    [note] = [note for note in evidence.notes if all(word in note for word in words)]
    return note
