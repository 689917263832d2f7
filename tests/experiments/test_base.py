"""A test is proven to fail on the base only if all of the base was tested."""

import shutil

import pytest

from fltool.errors.experiments import BASE_DOES_NOT_BUILD
from fltool.experiments.build_engine import BuildEngine
from fltool.experiments.trials import UnlikeTheBuildError
from fltool.pipeline import Request, localize
from tests.experiments.repositories import Repository


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("mvn"), reason="Maven is not on the PATH")
def test_prose_that_was_not_undone_may_be_what_a_helper_reads(tmp_path, monkeypatch):
    shop = Repository(tmp_path)
    shop.write("README.md", "Shop")
    read = 'return new String(java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("README.md")));'
    shop.main_class("Manual", f"static String title() throws Exception {{\n    {read}\n}}")
    shop.test_class("ManualTest", '@Test void title() throws Exception { assertEquals("Shop", Manual.title()); }')
    shop.branch()
    shop.edit("README.md", "Shop", "Store")
    assert shop.maven("test").returncode == 1

    def cannot_build(*_):
        raise UnlikeTheBuildError

    monkeypatch.setattr(BuildEngine, "attempt", cannot_build)
    [cause] = localize(Request(shop.root, rerun=True, base="main", budget=1800)).causes
    assert (cause.proven, BASE_DOES_NOT_BUILD.text() in cause.caveats) == (False, True)
