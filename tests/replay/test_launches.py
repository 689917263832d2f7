"""Launches that are pieced together from files, and commands that select tests."""

import shutil
import subprocess
from pathlib import Path

import pytest

from fltool.domain.evidence import Invocation
from fltool.errors import FltoolError
from fltool.execution.jvm import JAR
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.launches.asking import BuildTool
from fltool.execution.replay.launches.implied_jars import with_implied_jars
from fltool.execution.replay.launches.poms import (
    SUREFIRE,
    deciding_profiles,
    fork_settings,
    lineage,
    with_jdk_profiles_decided,
)
from fltool.execution.replay.selection import selecting_arguments
from fltool.execution.tools import Tool
from tests.conftest import REPOSITORY
from tests.execution.support import MAVEN, jdk
from tests.execution.test_shipped_jars import entries


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def surefire(settings):
    plugin = f"<artifactId>{SUREFIRE}</artifactId><configuration>{settings}</configuration>"
    return f"<plugins><plugin>{plugin}</plugin></plugins>"


def test_options_come_from_parents_in_the_repository_and_leave_out_what_plugins_set(tmp_path):
    settings = (
        "<argLine>@{argLine} ${jacoco} -javaagent:${org.mockito:mockito-core:jar} -Xmx${heap} '-Da=b c'</argLine>"
        "<environmentVariables><A>1</A></environmentVariables>"
    )
    profiles = "".join(f"<profile><properties><{name}>2g</{name}></properties></profile>" for name in ("heap", "other"))
    write(
        tmp_path / "repository/x/y/top/1/top-1.pom",
        f"<project><build><pluginManagement>{surefire(settings)}</pluginManagement></build>"
        f"<profiles>{profiles}</profiles></project>",
    )
    pom = write(
        tmp_path / "shop/pom.xml",
        "<project><parent><groupId>x.y</groupId><artifactId>top</artifactId><version>1</version></parent>"
        "<properties><heap>1g</heap></properties>"
        f"<build>{surefire('<environmentVariables><B>${heap}</B></environmentVariables>')}</build></project>",
    )
    poms, mockito = lineage(pom, tmp_path / "repository"), Path("/my jars/mockito-core/5/mockito-core-5.jar")
    found = fork_settings(poms, SUREFIRE, {}, [mockito])
    assert found.options == (f"-javaagent:{mockito}", "-Xmx1g", "-Da=b c", "-ea")
    assert found.environment == {"A": "1", "B": "1g"}
    assert [profile.find("properties/*").tag for profile in deciding_profiles(poms, SUREFIRE)] == ["heap"]
    assert lineage(pom, tmp_path / "elsewhere") is None


@pytest.mark.parametrize(("version", "heap"), [("1.8.0_392", "1g"), ("9", "2g"), ("17.0.15", "2g"), ("21.0.1", "3g")])
def test_a_profile_for_some_jdks_is_decided_without_maven(tmp_path, version, heap):
    profiles = "".join(
        f"<profile><activation><jdk>{jdks}</jdk></activation>"
        f"<properties><argLine>-Xmx{size}</argLine></properties></profile>"
        for jdks, size in (("(,9)", "1g"), ("[9,21)", "2g"), ("[21,)", "3g"))
    )
    pom = write(tmp_path / "pom.xml", f"<project><profiles>{profiles}</profiles></project>")
    poms = with_jdk_profiles_decided(lineage(pom, tmp_path), version)
    assert not deciding_profiles(poms, SUREFIRE)
    assert fork_settings(poms, SUREFIRE, {}, []).options == (f"-Xmx{heap}", "-ea")


@pytest.mark.parametrize(
    ("present", "chosen"),
    [(["1.2.0"], "1.2.0"), (["1.2.0", "1.3.1", "1.14.3"], "1.3.1"), (["1.3.1", "1.9.0"], "1.9.0")],
)
def test_the_launcher_that_surefire_does_not_list_is_one_that_runs_the_projects_engine(tmp_path, present, chosen):
    def jar(artifact, version):
        return write(tmp_path / "repository" / artifact / version / f"{artifact}-{version}.jar")

    commons = jar("junit-platform-commons", "1.9.0")
    launchers = {version: jar("junit-platform-launcher", version) for version in present}
    launch = Launch(Path("java"), (), (commons,), (), tmp_path, {}, "")
    assert with_implied_jars(launch).class_path == (commons, launchers[chosen])


def test_maven_is_asked_with_the_users_options_and_its_answer_is_masked(tmp_path, monkeypatch):
    monkeypatch.setenv("FLTOOL_RERUN_ARGS", "-Pci '-Ddb.password=two words'")
    write(tmp_path / "mvnw", 'printf "<%s>" "$1" "$2" "$3"; exit 1')
    with pytest.raises(FltoolError, match=r"Maven did not say .*<--offline><-Pci><-Ddb.password=") as raised:
        BuildTool(tmp_path).effective_pom(tmp_path, [])
    assert "two words" not in str(raised.value)


def invocation(root, owner, label, reports="app/target/surefire-reports"):
    return Invocation(f"{owner}::{label}", "app", owner, label, "", 0.0, root / reports / f"TEST-{owner}.xml")


def test_only_methods_are_selected_by_name(tmp_path):
    for name in ("Cart", "Rules"):
        write(tmp_path / f"app/src/test/java/shop/{name}Test.java", "void adds(int a) {} ArchRule quiet = null;")
    names = [("shop.CartTest", "adds[2]"), ("shop.RulesTest", "quiet"), ("shop.TillTest$Inner", "adds")]
    tests = [invocation(tmp_path, *each) for each in names]
    tests.append(invocation(tmp_path, "shop.ShopIT", "a name", "app/target/failsafe-reports"))
    assert selecting_arguments(Tool.MAVEN, tests, tmp_path)[:6] == [
        *("verify", "-Dtest=CartTest#adds+adds[*],RulesTest,TillTest", "-Dit.test=ShopIT"),
        *("-pl", "app", "-am"),
    ]
    tests = [invocation(tmp_path, *names[0], "app/build/test-results/slowTest")]
    assert selecting_arguments(Tool.GRADLE, tests, tmp_path) == [":app:slowTest", "--tests", "shop.CartTest.adds"]
    write(tmp_path / "settings.gradle", "include 'shop'; project(':shop').projectDir = file('app')")
    assert selecting_arguments(Tool.GRADLE, tests, tmp_path)[:3] == ["-p", "app", "slowTest"]


def test_thousands_of_failures_fit_a_command_line(tmp_path):
    tests = [invocation(tmp_path, f"shop.Number{number % 1000}Test", f"test{number}") for number in range(5000)]
    line = " ".join(selecting_arguments(Tool.MAVEN, tests, tmp_path))
    assert len(line) < 8000
    assert "-Dtest=Number0Test,Number1Test," in line


@pytest.mark.slow
def test_the_shipped_jar_is_what_the_source_builds(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(jdk(25)))
    shutil.copytree(REPOSITORY / "replay", tmp_path / "replay", ignore=shutil.ignore_patterns("target"))
    subprocess.run([*MAVEN, "--quiet", "package"], cwd=tmp_path / "replay", check=True)
    assert entries(tmp_path / "fltool/jars" / JAR.name) == entries(JAR), "run `mvn clean package` in replay/"
