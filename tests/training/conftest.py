import random

import pytest

from fltool.cli.main import main
from tests.training.support import write_case, write_index


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    """The arguments that name 24 simulated cases in three projects."""
    folder, chance = tmp_path_factory.mktemp("cases"), random.Random(0)
    entries = [write_case(folder, f"{project}-{at}", project, chance) for project in "ABC" for at in range(8)]
    return write_index(folder, entries)


@pytest.fixture(scope="session")
def checkpoint(cases, tmp_path_factory):
    path = tmp_path_factory.mktemp("trained") / "checkpoint.npz"
    assert main(["train", *cases, "--epochs", "3", "--device", "cpu", "--output", str(path)]) == 0
    return path
