"""The recorder gets into test JVMs, and a green build stays green because nothing else meets it."""

import base64
import shlex
import shutil
import subprocess
import zlib

import pytest

from tests.execution.support import MAVEN, Seen, fltool, java, jdk, record, recordings

pytestmark = pytest.mark.slow

MAVEN_4 = "4.0.0-rc-5"
UNSEEN = ["org.junit.runner.JUnitCore", "till.odd.Unseen"]
PASSED = {"till.odd.Unseen::aChildHasTheSameEnvironment", "till.odd.Unseen::mostOfASmallHeapIsFree"}
SPOTLESS = """<plugin><groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId>
<version>2.44.5</version><configuration><formats><format><includes><include>.fltool/**</include></includes>
<endWithNewline/><trimTrailingWhitespace/></format></formats></configuration></plugin>"""
RAT = """<plugin><groupId>org.apache.rat</groupId><artifactId>apache-rat-plugin</artifactId><version>0.16.1</version>
<configuration><includes><include>.fltool/**</include></includes><parseSCMIgnoresAsExcludes>false</parseSCMIgnoresAsExcludes>
</configuration></plugin>"""


def test_a_script_that_uses_java_for_other_things_sees_no_difference(frameworks):
    script = """
        java -version 2>&1 | head -1
        home=$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")
        "$home/bin/jlink" --add-modules java.base --output image
        image/bin/java -version 2>&1
        java -XX:ArchiveClassesAtExit=a.jsa -Xlog:disable -cp 'target/dependency/*' -version 2>&1
    """
    status, output = record(frameworks, ["sh", "-ec", script])
    assert (status, "fltool" in output, "Picked up" in output) == (0, False, False)
    assert " version " in output.splitlines()[0]

    # JDK 25 archives classes only from jars.
    pack = "jar --create --file dependency/till.jar -C classes . -C test-classes ."
    subprocess.run(pack.split(), cwd=frameworks / "target", check=True)
    for unfit in (
        ["image/bin/java"],
        ["java", "-XX:ArchiveClassesAtExit=b.jsa"],
        ["java", "--limit-modules=java.base"],
    ):
        status, output = record(frameworks, [*unfit, "-cp", "target/dependency/*", *UNSEEN])
        assert (status, recordings(frameworks)) == (0, []), output


@pytest.mark.parametrize("version", [8, 25])
def test_a_tiny_heap_is_recorded(frameworks, version):
    status, output = record(frameworks, java(version, "-Xmx16m", *UNSEEN))
    assert status == 0, output
    assert Seen.under(frameworks).passed == PASSED


def test_java_in_a_script_is_recorded_with_its_options_in_a_file(frameworks):
    (frameworks / "options").write_text(" ".join(java(25, *UNSEEN)[1:]))
    status, output = record(frameworks, ["sh", "-c", "java @options"])
    assert status == 0, output
    assert Seen.under(frameworks).passed == PASSED


def test_any_other_launcher_takes_an_option(frameworks):
    script = ["sh", "-c", shlex.join(java(25, "till.odd.Cases$Many", "1"))]
    assert (fltool(frameworks, "run", "--", *script).returncode, recordings(frameworks)) == (0, [])
    assert fltool(frameworks, "run", "--every-jvm", "--", *script).returncode == 0
    assert Seen.under(frameworks).passed


def test_maven_4_with_a_jvm_config_in_a_script_that_sets_its_own_options(frameworks, tmp_path):
    artifact = f"-Dartifact=org.apache.maven:apache-maven:{MAVEN_4}:tar.gz:bin"
    subprocess.run([*MAVEN, "--quiet", "dependency:copy", artifact, "-DoutputDirectory=."], cwd=tmp_path, check=True)
    subprocess.run(["tar", "xf", f"apache-maven-{MAVEN_4}-bin.tar.gz"], cwd=tmp_path, check=True)
    (frameworks / ".mvn").mkdir()
    (frameworks / ".mvn/jvm.config").write_text("-XX:TieredStopAtLevel=1\n")
    script = f"MAVEN_OPTS=-Xmx400m ../apache-maven-{MAVEN_4}/bin/mvn -B surefire:test -Dtest=Unseen"
    status, output = record(frameworks, ["sh", "-c", script])
    assert (status, "Picked up" in output) == (0, False), output
    assert Seen.under(frameworks).passed == PASSED


def test_mvnd_is_entered_through_surefires_own_property(frameworks, tmp_path, monkeypatch):
    """Maven stands in for the daemon, which is not on Maven Central, and like it reads none of our variables."""
    (tmp_path / "mvnd").write_text('#!/bin/sh\nunset MAVEN_DEBUG_OPTS\nexec mvn "$@"\n')
    (tmp_path / "mvnd").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    status, output = record(frameworks, ["sh", "-c", "mvnd -B surefire:test -Dtest=Unseen"])
    assert status == 0, output
    assert Seen.under(frameworks).passed == PASSED


def test_a_fork_that_cannot_take_an_agent_runs_without(frameworks, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(jdk(25)))
    status, output = record(frameworks, [*MAVEN, "surefire:test", "-Dtest=Unseen", "-DargLine=-Xshare:on"])
    assert (status, recordings(frameworks)) == (0, []), output
    assert "Tests run: 2" in output


def test_what_is_kept_has_no_secrets_and_passes_linters(frameworks, tmp_path, monkeypatch):
    monkeypatch.setenv("TILL_TOKEN", "EnvPw9x7Kq2LmZ4")
    (frameworks / "options").write_text("-Ddb.password=FilePw5t8Rv3 -Dother.password=till")
    record(frameworks, java(25, "@options", "org.junit.runner.JUnitCore", "till.odd.Unseen$Leaks"))
    (kept,) = recordings(frameworks)
    content = zlib.decompressobj().decompress(base64.b64decode(kept.read_bytes().partition(b"\n")[2]))
    assert b"refused *** and ***" in content
    assert b"at till.odd.Unseen$Leaks.logsIn" in content
    assert b"Pw" not in content.partition(b"refused")[2].partition(b"\n")[0]

    linted = shutil.copytree(frameworks / ".fltool", tmp_path / "linted/.fltool").parent
    (linted / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>"
        f"<build><plugins>{SPOTLESS}{RAT}</plugins></build></project>"
    )
    subprocess.run([*MAVEN, "--quiet", "spotless:check", "apache-rat:check"], cwd=linted, check=True)
    assert kept.name in (linted / "target/rat.txt").read_text()
