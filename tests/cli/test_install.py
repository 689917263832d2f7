import json
import subprocess
import sys
import zipfile

import pytest

from tests.conftest import REPOSITORY
from tests.github.example import FAULT, copy_example


@pytest.mark.slow
def test_a_plain_install_of_the_wheel_does_the_main_job_outside_the_checkout(tmp_path):
    def run(*command, **options):
        return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options)

    # Building through the source distribution shows that it lacks nothing either.
    run(sys.executable, "-m", "uv", "build", "--out-dir", tmp_path, REPOSITORY)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert sum(entry.file_size for entry in archive.infolist() if "/models/" in entry.filename) < 25e6
    run(sys.executable, "-m", "uv", "venv", "--python", sys.executable, tmp_path / "env")
    run(sys.executable, "-m", "uv", "pip", "install", "--python", tmp_path / "env", wheel)

    fltool, root = tmp_path / "env" / "bin" / "fltool", copy_example(tmp_path / "project", with_reports=True)
    command = [fltool, "localize", "--coverage", "target/jacoco.xml", "--issue", "issue.md", "--format"]
    comment = run(*command, "markdown", cwd=root)
    assert (FAULT in comment.stdout, comment.stderr) == (True, "")
    assert json.loads(run(*command, "json", cwd=root).stdout)["status"] == "ranked"
    with pytest.raises(subprocess.CalledProcessError) as refused:
        run(fltool, "export", "checkpoint.npz", "--output", "models", cwd=root)
    assert (refused.value.returncode, "train extra" in refused.value.stderr) == (2, True)
