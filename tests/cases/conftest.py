import os
import shutil

import pytest

from tests.execution.support import QUICK_JVM, required


@pytest.fixture(scope="package")
def maven():
    required(shutil.which("mvn"), "Maven")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAVEN_OPTS", f"{os.environ.get('MAVEN_OPTS', '')} {QUICK_JVM}")
        yield
