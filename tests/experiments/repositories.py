"""Small git repositories with a green base and a change that breaks it in known ways."""

import os
import subprocess

from tests.execution.support import MAVEN, QUICK_JVM, fltool, report_of
from tests.project.test_diff import commit, git

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <description>A shop</description>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.13.4</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId><artifactId>commons-text</artifactId>
      <version>1.9</version>
    </dependency>
  </dependencies>
  <build><plugins>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.3</version>
      <configuration><runOrder>alphabetical</runOrder></configuration></plugin>
  </plugins></build>
</project>
"""
TEST_IMPORTS = "import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;\n"
QUICK_MAVEN = {"MAVEN_OPTS": QUICK_JVM}
# No test may depend on how fast the machine is.
AMPLE = ("--budget", "1800")


class Repository:
    def __init__(self, root):
        self.root = root
        self.write("pom.xml", POM)
        self.write(".gitignore", "target\nbuild\n.gradle\n")
        git(root, "init", "-b", "main")

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def main_class(self, name, *members, head=""):
        self.write(f"src/main/java/shop/{name}.java", _class(head or f"public class {name}", members))

    def test_class(self, name, *members):
        self.write(f"src/test/java/shop/{name}.java", _class(f"{TEST_IMPORTS}class {name}", members))

    def edit(self, name, old, new):
        file = self.find(name)
        assert old.encode() in file.read_bytes()
        file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))

    def find(self, name):
        return next(path for path in self.root.rglob(name) if not {"target", "build"} & set(path.parts[-6:]))

    def commit(self):
        commit(self.root)
        return git(self.root, "rev-parse", "HEAD").strip()

    def branch(self):
        self.commit()
        git(self.root, "checkout", "-b", "topic")

    def fltool(self, *arguments, **variables):
        return fltool(self.root, *arguments, env={**os.environ, **QUICK_MAVEN, **variables})

    def run(self, *options, build=(*MAVEN, "test"), **variables):
        """The JSON result of a red build under `fltool run`."""
        done = self.fltool("run", "--format", "json", *AMPLE, *options, "--", *build, **variables)
        assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr[-4000:]
        return report_of(done)

    def maven(self, *arguments):
        environment = {**os.environ, **QUICK_MAVEN}
        return subprocess.run([*MAVEN, *arguments], cwd=self.root, env=environment, capture_output=True, text=True)

    def apply(self, patch, *options):
        subprocess.run(
            ["git", "apply", *options], cwd=self.root, input=patch.encode(errors="surrogateescape"), check=True
        )

    def lines_at(self, cause):
        """The text at the cause's places."""
        return [
            line.strip()
            for place in cause["places"]
            for line in (self.root / place["path"])
            .read_text(errors="replace")
            .splitlines()[place["start_line"] - 1 : place["end_line"]]
        ]

    def snapshot(self):
        files = (path for path in self.root.rglob("*") if path.is_file() and ".fltool" not in path.parts)
        return {path: path.read_bytes() for path in files}


def cause_of(result, test):
    [cause] = [cause for cause in result["causes"] if any(name.endswith(test) for name in cause["tests"])]
    return cause


def _class(head, members):
    body = "\n".join(f"    {line}" for member in members for line in member.split("\n"))
    return f"package shop;\n{head} {{\n{body}\n}}\n"
