"""Making cases with `fltool seed`."""

from fltool.errors import Problem, Remark

NO_POM = Problem("there is no pom.xml here", "Give --root the top folder of a Maven project")
NO_HISTORY = Problem("git has no history of this project", "Give --root a full clone")
CANNOT_COPY = Problem("the project cannot be copied ({reason})", "Check permissions and space")
BUILD_FAILED = Problem("`mvn test` failed in a copy of the project", "Put any options that the build needs after `--`")
NO_TESTS_RAN = Problem("`mvn test` ran no tests", "Put any options that the build needs after `--`")
NO_USABLE_TEST = Problem(
    "no test of the build can be used", "Seeding needs tests that pass, and that do not run in parallel threads"
)
NO_NEW_CASE = Problem("no new fault gave a case", "Choose a project with more unit tests, or raise --timeout")

FAILING_LEFT_OUT = Remark("left out, as they fail without any fault: {tests}", "Mend them, or go on without them")
FILES_LEFT_OUT = Remark(
    "no faults go into files that use Lombok or are not UTF-8: {files}", "Nothing: the other files get faults"
)
