import json
import random

import pytest

from fltool.cli.main import main
from tests.training.support import write_case


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    """The arguments that name 24 simulated cases in three projects."""
    folder, chance = tmp_path_factory.mktemp("cases"), random.Random(0)
    entries = [write_case(folder, f"{project}-{at}", project, chance) for project in "ABC" for at in range(8)]
    (folder / "index.jsonl").write_text("".join(f"{json.dumps(entry)}\n" for entry in entries))
    return [str(folder / "index.jsonl"), "--sources", str(folder / "trees")]


@pytest.fixture(scope="session")
def checkpoint(cases, tmp_path_factory):
    path = tmp_path_factory.mktemp("trained") / "checkpoint.npz"
    assert main(["train", *cases, "--epochs", "3", "--device", "cpu", "--output", str(path)]) == 0
    return path
