import shutil

import pytest

from fltool.cli.main import main
from tests.conftest import REPOSITORY
from tests.execution.support import PROJECTS


@pytest.fixture
def doctor(capsys):
    def doctor(root):
        assert main(["doctor", "--root", str(root)]) == 0
        return [tuple(line.split(maxsplit=1)) for line in capsys.readouterr().out.splitlines()]

    return doctor


def test_a_red_build_with_jacoco_is_pointed_to_the_recorder(doctor):
    lines = dict(doctor(REPOSITORY / "examples/subscriptions"))
    assert lines["Tests"].startswith("2 failed")
    assert lines["Level"].startswith("merged:")
    assert "`fltool localize --rerun`" in lines["Next"]
    assert "`fltool run -- mvn test`" in lines["Next"]


def test_a_project_that_was_never_built_and_has_obstacles(doctor, tmp_path):
    root = shutil.copytree(PROJECTS / "frameworks", tmp_path / "project")
    (root / "pom.xml").unlink()
    (root / "gradlew").touch()
    settings = root / "src/test/resources/junit-platform.properties"
    settings.parent.mkdir()
    settings.write_text("junit.jupiter.execution.parallel.enabled = true\n")
    lines = dict(doctor(root))
    assert lines["Level"].startswith("issue:")
    assert "`fltool run -- ./gradlew test`" in lines["Next"]
    assert lines["Warning"].startswith("src/test/resources/junit-platform.properties: tests may run in parallel")


def test_a_folder_without_java(doctor, tmp_path):
    assert doctor(tmp_path)[-1] == ("Next", "Give --root the top folder of a Java project.")
