import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of outside samples and corpora, which lies beside the checkout or not at all."""
    folder = REPOSITORY.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not there")
    return folder


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """No test sees the user's cache or tokens, or the workflow that runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GITHUB_", "GH_")):
                patch.delenv(name)
        patch.setenv("FLTOOL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
