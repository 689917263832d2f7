import subprocess
import time

import pytest

from fltool.errors import FltoolError
from fltool.execution.compiler import Compiler
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.modules import module_name
from tests.execution.support import jdk
from tests.replay.support import MOODY

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def compiler():
    with Compiler(jdk(25) / "bin/java") as started:
        yield started


def test_errors_have_the_path_that_was_given(compiler, tmp_path):
    sources = {"a b/A.java": "class A {\r\n String größe = 1;\r\n}".encode(), "B.java": b"class B {}"}
    [error] = compiler.compile(sources, [], [], tmp_path)
    assert error[:3] == ("a b/A.java", 2, "compiler.err.prob.found.req")
    [error] = compiler.compile(sources, [], ["--no-such-option"], tmp_path)
    assert "--no-such-option" in error.message


def test_it_goes_on_after_a_deadline(compiler, tmp_path):
    with pytest.raises(TimeoutError):
        compiler.compile({"A.java": b"class A {}"}, [], [], tmp_path, time.monotonic())
    assert compiler.compile({"B.java": b"class B {}"}, [], [], tmp_path) == ()
    assert (tmp_path / "B.class").is_file()


def test_lombok_on_the_class_path_runs(compiler, bank, tmp_path):
    source = b"@lombok.Value class A { int size; int twice() { return 2 * getSize(); } }"
    with Replay(bank.plain) as replay:
        assert compiler.compile({"A.java": source}, replay.launch_of(MOODY).class_path, [], tmp_path) == ()


def test_a_modules_name_is_read_from_its_class_file(compiler, tmp_path):
    source = b"@Deprecated module bank.audit { requires java.logging; }"
    assert module_name(tmp_path) == ""
    assert compiler.compile({"module-info.java": source}, [], [], tmp_path) == ()
    assert module_name(tmp_path) == "bank.audit"


def test_a_jre_is_named_as_the_cause(tmp_path):
    subprocess.run([jdk(25) / "bin/jlink", "--add-modules", "java.base", "--output", tmp_path / "jre"], check=True)
    with Compiler(tmp_path / "jre/bin/java") as compiler, pytest.raises(FltoolError, match="has no compiler"):
        compiler.compile({"A.java": b"class A {}"}, [], [], tmp_path)
