import os
import shutil
import subprocess

import pytest

from tests.execution.support import MAVEN, QUICK_JVM, copy_project, required


@pytest.fixture(scope="package", autouse=True)
def quick_maven():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAVEN_OPTS", f"{os.environ.get('MAVEN_OPTS', '')} {QUICK_JVM}")
        yield


@pytest.fixture(scope="package")
def compiled(tmp_path_factory, quick_maven):
    """The frameworks project, compiled for Java 8, with its libraries in target/dependency."""
    required(shutil.which("mvn"), "Maven")
    root = copy_project("frameworks", tmp_path_factory.mktemp("compiled"))
    subprocess.run([*MAVEN, "--quiet", "test-compile", "dependency:copy-dependencies"], cwd=root, check=True)
    return root


@pytest.fixture
def frameworks(compiled, tmp_path):
    return shutil.copytree(compiled, tmp_path / compiled.name)
