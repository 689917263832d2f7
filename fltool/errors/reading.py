"""Reading a build."""

from fltool.errors import Problem, Remark

OVER_LIMIT = Problem("it has more than {limit:,} {what}", "Leave the file out, or split it")

NOT_A_FOLDER = Problem("this is not a folder", "Give --root the top folder of the Java project")

UNREADABLE = Problem("it cannot be read ({reason})", "Check the path and its permissions")

ISSUE_NOT_TEXT = Problem("this is not a text file", "Save the issue as UTF-8 text or Markdown")
ISSUE_EMPTY = Problem("the issue is empty", "Put its title on the first line, and its text below")

EMPTY_FILE = Problem("the file is empty", "Run the build again to write a whole report")

OWN_DTD = Problem("it declares its own entities or DTD", "Use the report as the build tool wrote it")
DAMAGED_XML = Problem(
    "the XML is damaged or cut short at line {line} ({reason})", "Run the build again to write a whole report"
)

HOLDS_NOTHING = Problem("it holds no {noun}", "Check that the build got as far as running the tests")
NOT_A_PLAIN_FILE = Problem("this is not a plain file", "Save the report in a file first")
OTHER_KIND = Problem("this is {kind}, not {noun}", "Give it with {option}")
UNKNOWN_FORMAT = Problem("this is not {noun} in a format that fltool knows", "Give one of these, unpacked: {known}")

OTHER_LANGUAGE = Problem(
    "not ranked, as fltool reads only Java and not {languages}", "Look there too if no suspect fits"
)
FAILED_SOURCES_MISSING = Problem(
    "the sources of the failed {classes} cannot be found",
    "Give --root the project that was built, or clean out the report of a deleted test",
)
TRACES_OF_ANOTHER_REVISION = Problem(
    "from another revision: the stack traces do not fit {files}", "Run the tests again on these sources"
)
OLDER_THAN_SOURCES = Problem(
    "older than {files}, so perhaps from an earlier run", "Run the tests again on these sources"
)

UNREADABLE_RESULTS = Problem("unreadable, so its tests may have failed", "Look for the cause in the build log")
NO_TEST_RAN = Problem("no test ran", "Check that the build got as far as running the tests")
REPORTS_MISSING = Problem("it counts failed tests, but their reports are missing", "Give the whole report folder")

SHOWS_DEAD_JVM = Problem("it shows that a test JVM died", "Look for the cause in the build log")
NO_REPORT_FOR = Problem(
    "there is no report for {classes}, so a test JVM may have died", "Look for the cause in the build log"
)

GZOLTAR_PART_MISSING = Problem("GZoltar's {name} is not beside it", "Keep GZoltar's three files in one folder")
GZOLTAR_ROW = Problem("row {number} {problem}", "Use the three files of one GZoltar run, made with line granularity")

DAMAGED_TESTWISE = Problem(
    "the testwise coverage is damaged or cut short ({reason})", "Run the build again to write a whole report"
)

SEVERAL_DAMAGED = Problem(
    "several files like it are damaged", "Run the tests again with coverage, on a clean build of these sources"
)
NOTHING_RAN = Problem(
    "skipped, as it shows no production line as run",
    "Run the tests again with coverage, on a clean build of these sources",
)
COVERAGE_OF_ANOTHER_REVISION = Problem(
    "skipped, as it is of another revision: its lines do not fit {files}",
    "Run the tests again with coverage, on a clean build of these sources",
)
NO_FAILED_TEST_COVERED = Problem(
    "it has none of the failed tests, so it counts as merged coverage",
    "Run the tests again with coverage, on a clean build of these sources",
)

COVERED_SOURCES_MISSING = Problem(
    "the sources of {files} cannot be found, so they are not ranked",
    "Unless they are generated, give --root a folder that holds them",
)
COVERAGE_OF_ANOTHER_PROJECT = Problem(
    "skipped, as it is of another project: none of its sources can be found, such as {files}",
    "Give --root the project that was built",
)
COVERS_NO_JAVA = Problem("skipped, as it covers no Java source", "Leave it out, or check what it includes")

DAMAGED_EXEC = Problem("JaCoCo cannot read it: {reason}", "Delete it and test again")
NO_JAVA = Problem("reading it takes Java, and there is none", "Put `java` on the PATH or set JAVA_HOME")
NO_CLASS_FILES = Problem("the class files that it refers to cannot be found", "Compile the project first")
JAVA_FAILED = Problem("Java failed to read it: {reason}", "Check that `java` is version 8 or later")
SOME_CLASSES_DIFFER = Problem(
    "the class files of {classes} are not those that ran, so they have no coverage",
    "Run the tests again, and compile nothing before fltool has read it",
)
CANNOT_ANALYZE = Problem("JaCoCo cannot analyze it, so it has no coverage", "Use `fltool run`")
EXEC_CUT_SHORT = Problem("it stops short, so coverage is missing", "Run the tests again")
ALL_CLASSES_DIFFER = Problem(
    "the class files of {classes} are not those that ran",
    "Run the tests again, and compile nothing before fltool has read it",
)
COVERS_NO_LINE = Problem("it covers no line of this project", "Give --root the project that was built")

NO_SUCH_FILE = Problem(
    "there is no such file", "Check the path, or leave out --results and fltool looks in the usual places"
)
NO_SUCH_COVERAGE = Problem(
    "there is no such file",
    "Check the path, or leave out --coverage and fltool looks in the usual places. "
    "Maven writes no jacoco.xml once a test fails, but its target/jacoco.exec serves as well",
)
NO_LINE_NUMBERS = Problem(
    "it has no line numbers for {files}, compiled without debug information",
    "Compile with -g, or with debug set to true",
)
LEFT_OVER = Problem("skipped, as left from an earlier run", "Clean the build before it runs the tests")
PERHAPS_LEFT_OVER = Problem("older than the other reports, so perhaps from an earlier run", LEFT_OVER.remedy)
SKIPPED_AS_WELL = Problem("skipped as well", "Name one on the command line to see why")
JVM_DIED = Problem("the test JVM died ({reason})", SHOWS_DEAD_JVM.remedy)
JVM_DIED_IN = Problem("the test JVM died in {test} ({reason})", SHOWS_DEAD_JVM.remedy)
JVM_TIMED_OUT = Problem("the test JVM was stopped at its time limit", SHOWS_DEAD_JVM.remedy)

_FIND_THE_DEATH = "Look in the build log for `System.exit`, a native crash or a lack of memory"
DIED_AT_START = Remark("A test JVM died as its first test began.", _FIND_THE_DEATH)
DIED_DURING = Remark("A test JVM died during {tests}, and its remaining tests did not run.", _FIND_THE_DEATH)
DIED_IN_SET_UP = Remark(
    "A test JVM died in the set-up or tear-down of {owner}, and its remaining tests did not run.", _FIND_THE_DEATH
)
DIED_BETWEEN_TESTS = Remark("A test JVM died between tests, and its remaining tests did not run.", _FIND_THE_DEATH)

STOPPED_IN = Problem("a test JVM was stopped while it ran {place}", "Look there for a wait or a loop that does not end")
DID_NOT_COMPILE = Problem(
    "it shows that the last compilation failed", "Look for the compiler's errors in the build log"
)
ONLY_OLD_REPORTS = Problem(
    "there are only reports of an earlier build, which had other sources",
    "Look for the cause in the build log, or run the tests again",
)
ARG_LINE_DROPS_JACOCO = Problem(
    "Surefire's literal `argLine` replaces JaCoCo's agent, so there is no coverage", "Start it with `@{{{property}}}`"
)
NO_TEST_FAILED = Remark(
    "The build did not pass, but no test is known to have failed. The cause is in the build's log.",
    "Look for the cause in the build log",
)
NOT_RECORDED = Remark(
    "The recorder did not see the failing tests, so their reports were used. `fltool doctor` lists the causes.",
    "Run `fltool doctor`",
)
FAILURES_IGNORED = Remark(
    "The build passed although these tests failed, so it is set to ignore their failures.",
    "Remove `testFailureIgnore` or `ignoreFailures` if they should fail the build",
)
NO_RESULTS_OF_THE_BUILD = Problem(
    "no test results were found", "{notes}Put this step after the build, or set `root` or `results`"
)
MAY_RUN_IN_PARALLEL = Problem(
    "tests may run in parallel threads, which merges their coverage", "Add --rerun, or use forks in place of threads"
)
MAY_LACK_LINE_NUMBERS = Problem(
    "classes may be compiled without line numbers, which all coverage needs", "Compile with debug information"
)

NO_RESULTS = Problem(
    "there are no test results here",
    "{notes}If the build compiled and ran its tests, name the reports with --results; or give --issue",
)
NO_PRODUCTION_SOURCE = Problem("there is no production Java source here", "{notes}Give --root the project's top folder")
NO_JAVA_TO_RANK = Remark(
    "No method is ranked, as none of the production code is Java.", "Use `fltool run` or `--rerun`, which prove causes"
)
RANKER_NEEDS_AN_ISSUE = Problem("the similarity ranker reads an issue", "{notes}Give one with --issue")
RANKER_NEEDS_A_FAILURE = Problem("{ranker} needs a failing test", "{notes}Give --results, or leave --ranker out")
RUN_NOT_COMPLETE = Remark(
    "No test is reported as failing, but the run is not complete. {signs}", "See the row for the message that follows"
)
COVERAGE_ALONE = Remark(
    "Coverage alone does not say what failed. Name the test reports with `--results`, or give `--issue`.",
    "Give `--results` or `--issue`",
)
ALL_FROM_OUTSIDE = Remark(
    "Every failure comes from {causes}, so no method is blamed.", "Mend the build's environment, then run it again"
)
RAN_NO_METHOD = Remark(
    "The failing tests ran no production method that is in the sources.",
    "Look at the tests and their set-up, or give `--root` a folder that holds the code they call",
)
NOTHING_IN_THE_SOURCES = Remark(
    "Neither the failing tests nor any frame of their stacks is in these sources.",
    "Give `--root` the project that was built",
)
TESTS_NOT_IN_THE_SOURCES = Remark(
    "The failing tests are not in these sources. Check `--root`.", "Give `--root` the project that was built"
)
TOO_WEAK = Remark(
    "The evidence is too weak: no method stands out from the rest.",
    "Record the build with `fltool run`, or add `--rerun`, `--issue` or `--base`",
)
COVERAGE_NOT_USED = Remark(
    "The coverage was not used: it shows no production method that a failing test may have run.",
    "Give coverage of the run that failed",
)
COUNTS_AS_MERGED = Remark(
    "The per-test coverage has no lines for the failing tests, so it counts as merged coverage.",
    "Give coverage of the run that failed, or add `--rerun`",
)
TEST_CHANGED = Remark(
    "{tests}: the test itself is new or changed here, so check what it expects too.",
    "Check the test's expectation before the suspects",
)
TEST_OUTDATED = Remark(
    "{tests}: got a value that this change wrote at {places}, so the test may be outdated.",
    "If the new value is meant, update the test",
)
