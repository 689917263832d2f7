import pytest

from fltool.domain.evidence import Frame
from fltool.errors import FltoolError
from fltool.inputs.gather import gather
from fltool.project.layout import Resolver, Role, find_sources, role_of, sources_among
from tests.inputs.projects import TRACE, case, red_project, suite, the_note, write, write_class

ROLES = {
    Role.MAIN: [
        "Main.java",
        "src/main/java/a/B.java",
        "src/main/java/test/B.java",
        "src/main/java/a/build/target/B.java",
        "src/main/java/a/generated/src/test/java/B.java",
        "src/main/java11/a/B.java",
        "core/src/debug/java/a/B.java",
        "spring-test/src/main/java/a/B.java",
        "src/core/src/main/java/a/B.java",
        "build/src/org/tools/B.java",
        "src/java/org/a/test/B.java",
        "src/org/a/tests/B.java",
        "source/org/a/B.java",
        "src/it/acme/B.java",
        "src/shop/resources/B.java",
        "latest/src/a/B.java",
        "org.eclipse.pde.build/src/org/a/B.java",
        "bundles/org.eclipse.swt/Eclipse SWT/win32/org/eclipse/swt/build/B.java",
    ],
    Role.TEST: [
        "src/test/java/a/B.java",
        "src/test/org/a/B.java",
        "src/integrationTest/java/a/B.java",
        "src/testFixtures/java/a/B.java",
        "src/jmh/java/a/B.java",
        "src/it/sample/src/main/java/a/B.java",
        "test/org/a/build/B.java",
        "tests/a/B.java",
        "weaver/testsrc/org/a/B.java",
        "org.eclipse.jdt.core.tests.model/src/org/a/B.java",
    ],
    Role.GENERATED: [
        "target/generated-sources/annotations/a/B.java",
        "core/build/generated/source/proto/main/java/a/B.java",
        "target/checkout/src/main/java/a/B.java",
        "java/core/target/generated-sources/protobuf/a/B.java",
        "net/build/generated/sources/annotationProcessor/a/B.java",
        "src/generated/java/a/B.java",
        "src/main/generated/a/B.java",
        "model/src-gen/a/B.java",
    ],
    Role.NOT_CODE: [
        "src/main/java/a/B.kt",
        "src/main/resources/archetype/B.java",
        "src/test/resources/project/src/main/java/B.java",
        "buildSrc/src/main/java/a/Plugin.java",
        ".mvn/wrapper/Downloader.java",
        "web/node_modules/x/src/main/java/B.java",
    ],
}


@pytest.mark.parametrize(("path", "role"), [(path, role) for role, paths in ROLES.items() for path in paths])
def test_a_path_gives_its_role(path, role):
    assert role_of(path) is role


def test_the_walk_agrees_with_the_paths(tmp_path):
    paths = [path for paths in ROLES.values() for path in paths]
    for path in paths:
        write(tmp_path, path)
    (tmp_path / "src/main/java/loop").symlink_to(tmp_path)
    (tmp_path / "src/main/java/Dangling.java").symlink_to("nowhere")
    (tmp_path / "Circle.java").symlink_to("Circle.java")
    found = gather(tmp_path).sources
    assert found == sources_among(tmp_path, paths)
    assert (found.main, found.test) == (tuple(sorted(ROLES[Role.MAIN])), tuple(sorted(ROLES[Role.TEST])))


def test_modules_may_lie_in_a_folder_named_like_a_package(tmp_path):
    red_project(tmp_path / "net/core")
    write(tmp_path, "net/core/pom.xml")
    write(tmp_path, "net/core/target/delombok/a/Cart.java")
    evidence = gather(tmp_path)
    assert (evidence.sources.main, len(evidence.failures)) == (("net/core/src/main/java/a/Cart.java",), 1)


def test_a_missing_root_is_an_error(tmp_path):
    with pytest.raises(FltoolError, match="not a folder"):
        find_sources(tmp_path / "missing")


def test_a_class_in_two_modules_is_found_by_what_lies_near(tmp_path):
    for module in ("api", "web"):
        write_class(tmp_path, "a.Util", under=f"{module}/src/main/java")
    resolver = Resolver(find_sources(tmp_path))
    assert resolver.find("a", "Util.java", tmp_path / "web/target/classes") == "web/src/main/java/a/Util.java"
    assert resolver.find("a", "Util.java", tmp_path / "api/target", module="web") == "web/src/main/java/a/Util.java"


@pytest.mark.parametrize(
    ("folder", "source_set"),
    [
        ("target/classes", "main"),
        ("target/test-classes", "test"),
        ("build/classes/java/main", "main"),
        ("build/classes/java/test", "test"),
    ],
)
def test_a_class_that_the_tests_have_too_is_told_by_its_folder(tmp_path, folder, source_set):
    resolver = Resolver(sources_among(tmp_path, ["src/main/java/a/Rates.java", "src/test/java/a/Rates.java"]))
    assert resolver.find_class("a.Rates", near=tmp_path / folder) == f"src/{source_set}/java/a/Rates.java"


def test_the_declared_package_decides_where_folders_mislead(tmp_path):
    write_class(tmp_path, "a.b.C")
    write_class(tmp_path, "b.C")
    write(tmp_path, "src/main/java/D.java", "\ufeff/* licence */ package x.y;\rclass D {}")
    resolver = Resolver(find_sources(tmp_path))
    assert resolver.find_class("b.C$1") == "src/main/java/b/C.java"
    assert resolver.find_frame(Frame("x.y.D$$SpringCGLIB$$0", "run", "", 0)) == "src/main/java/D.java"
    assert resolver.find_class("C") is None
    assert resolver.find_class("java.util.C") is None


@pytest.mark.parametrize(
    ("start", "is_generated"),
    [
        ("// Generated by the protocol buffer compiler.  DO NOT EDIT!\npackage a;", True),
        ("// Generated from Expr.g4 by ANTLR 4.13\npackage a;", True),
        ("/* Autogenerated by Avro\n DO NOT EDIT DIRECTLY */\npackage a;", True),
        ('package a;\n@javax.annotation.Generated("x")', True),
        ("package a;\n@lombok.Generated", False),
        ("// Generated with the project wizard\npackage a;", False),
        ("package a;\n/** Writes `generated, do not edit` into its output. */", False),
    ],
)
def test_committed_generated_code_is_no_suspect(tmp_path, start, is_generated):
    write(red_project(tmp_path), "src/main/java/a/Made.java", f"{start}\nclass Made {{}}")
    assert ("src/main/java/a/Made.java" not in gather(tmp_path).sources.main) == is_generated


def test_a_test_among_production_code_is_no_suspect(tmp_path):
    for name in ("a.Cart", "a.CartTest", "a.ChiSquareTest"):
        write_class(tmp_path, name, under="src")
    write(tmp_path, "TEST-a.CartTest.xml", suite(case("adds", TRACE)))
    sources = gather(tmp_path).sources
    assert (sources.main, sources.test) == (("src/a/Cart.java", "src/a/ChiSquareTest.java"), ("src/a/CartTest.java",))


def test_other_languages_are_named(tmp_path):
    for path in ("src/main/kotlin/a/A.kt", "src/main/scala/a/B.scala", "src/test/groovy/a/Spec.groovy"):
        write(red_project(tmp_path), path)
    assert "Spec" not in the_note(gather(tmp_path), "A.kt", "B.scala", "Kotlin and Scala")
