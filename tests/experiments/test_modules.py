"""A build of several modules, below the top of its repository, whose tests see the library as a jar."""

import pytest

from tests.execution.support import MAVEN
from tests.experiments.repositories import POM, Repository, cause_of

pytestmark = pytest.mark.slow

PARENT = "<parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></parent>"
LIBRARY = "<dependency><groupId>shop</groupId><artifactId>core</artifactId><version>1</version></dependency>"
CORE = "backend/core/src/main"
TESTS = """package app;
import org.junit.jupiter.api.Test;
import static org.junit.jupiter.api.Assertions.*;
class AppTest {
    @Test void rate() { assertEquals(20, core.Shop.rate()); }
    @Test void terms() { assertNotNull(core.Shop.class.getResource("/terms.txt")); }
    @Test void plugin() throws Exception { Class.forName("core.Plugin"); }
    @Test void name() { assertEquals("shop", new core.Shop().toString()); }
}
"""
RATES = """package core;
class Rates {
    static int standard() {
        return 20;
    }
    static int reduced() {
        return 7;
    }
    static int none() {
        return 0;
    }
}
"""
NAME = '    @Override public String toString() {\n        return "shop";\n    }\n'


def module(name, dependencies=""):
    head = f"<modelVersion>4.0.0</modelVersion>{PARENT}<artifactId>{name}</artifactId>"
    return f"<project>{head}<dependencies>{dependencies}</dependencies></project>\n"


def test_renamed_deleted_and_removed_parts_of_another_module(tmp_path):
    shop = Repository(tmp_path)
    (tmp_path / "pom.xml").unlink()
    modules = "<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>"
    shop.write("backend/pom.xml", POM.replace("<description>", f"{modules}<description>"))
    shop.write("backend/core/pom.xml", module("core"))
    shop.write("backend/app/pom.xml", module("app", LIBRARY))
    shop.write("backend/app/src/test/java/app/AppTest.java", TESTS)
    rate = "    public static int rate() {\n        return Rates.standard();\n    }\n"
    shop.write(f"{CORE}/java/core/Shop.java", f"package core;\npublic class Shop {{\n{rate}{NAME}}}\n")
    shop.write(f"{CORE}/java/core/Rates.java", RATES)
    shop.write(f"{CORE}/java/core/Plugin.java", "package core;\npublic class Plugin {\n}\n")
    shop.write(f"{CORE}/resources/terms.txt", "No refunds\n")
    shop.write(f"{CORE}/resources/other.txt", "Other\n")
    shop.branch()
    shop.find("Rates.java").unlink()
    shop.write(f"{CORE}/java/core/Taxes.java", RATES.replace("Rates", "Taxes").replace("20", "21"))
    shop.edit("Shop.java", "Rates", "Taxes")
    shop.edit("Shop.java", NAME, "")
    shop.find("Plugin.java").unlink()
    shop.find("terms.txt").unlink()
    shop.commit()

    build = (*MAVEN, "--file", "backend", "package")
    result = shop.run("--root", "backend", build=build)
    places = {name: cause_of(result, f"::{name}")["places"] for name in ("rate", "terms", "plugin", "name")}
    assert {
        name: [(each["path"].rpartition("/")[2], each["start_line"]) for each in places[name]] for name in places
    } == {
        "rate": [("Taxes.java", 4)],
        "terms": [("terms.txt", 1)],
        "plugin": [("Plugin.java", 1)],
        "name": [("Shop.java", 5)],
    }
    assert all(cause["proven"] and "built by javac" in cause["runs"][0] for cause in result["causes"])
    shop.apply("".join(cause["patch"] for cause in result["causes"]))
    assert shop.maven(*build[len(MAVEN) :]).returncode == 0
