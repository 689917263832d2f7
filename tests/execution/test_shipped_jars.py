import shutil
import subprocess
import zipfile

import pytest

from fltool.storage import PACKAGE, shipped
from tests.execution.support import MAVEN, jdk

JARS = ("fltool-agent.jar", "fltool-gradle.jar", "fltool-recorder.jar")


def entries(jar):
    """Compared unpacked, since builds of zlib may compress differently."""
    with zipfile.ZipFile(jar) as archive:
        return [(entry.filename, entry.date_time, archive.read(entry)) for entry in archive.infolist()]


@pytest.mark.slow
def test_the_shipped_jars_are_what_the_source_builds(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(jdk(25)))
    shutil.copytree(PACKAGE.parent / "recorder", tmp_path / "recorder", ignore=shutil.ignore_patterns("target"))
    shutil.copytree(shipped("jars"), tmp_path / "fltool/jars", ignore=shutil.ignore_patterns("*.jar"))
    subprocess.run([*MAVEN, "--quiet", "package"], cwd=tmp_path / "recorder", check=True)
    for name in JARS:
        assert entries(tmp_path / "fltool/jars" / name) == entries(shipped("jars") / name), "run `mvn clean package`"


def test_the_jar_has_its_notices_and_nothing_that_could_hide_a_projects_own_files():
    names = [name for name, _, _ in entries(shipped("jars") / "fltool-recorder.jar") if not name.endswith("/")]
    others = {name for name in names if not name.startswith(("fltool/", "java/fltool/"))}
    assert others == {"META-INF/fltool/NOTICE.txt", "META-INF/fltool/EPL-2.0.md"}
