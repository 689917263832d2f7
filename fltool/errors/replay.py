"""Running tests again."""

from fltool.errors import Problem

_RECORD = "Run the build with `fltool run -- COMMAND`"
_GIVE_OPTIONS = "Put any options that the build needs in FLTOOL_RERUN_ARGS, or use `fltool run`"

OPEN_QUOTE = Problem("FLTOOL_RERUN_ARGS has an open quote", "Close it")
NOT_IN_A_REPORT = Problem("no report says where this test ran", _RECORD)
NO_LAUNCH = Problem("its report does not say how the test JVM was started", _RECORD)
NO_CLASS_PATH = Problem("neither this report nor Maven gives the class path of the tests", _RECORD)
BUILD_IS_GONE = Problem(
    "{path} was there in the build, and is gone", "Rerun on the machine that built, before any `clean`"
)
NO_LAUNCHER = Problem(
    "the JUnit Platform launcher is neither on the class path nor in the local repository",
    "Add org.junit.platform:junit-platform-launcher to the dependencies of the tests",
)
TOOL_DID_NOT_ANSWER = Problem("{tool} did not say how it starts the tests: {output}", _GIVE_OPTIONS)
JVM_DID_NOT_START = Problem("the test JVM did not start: {output}", _RECORD)
NO_SCRATCH = Problem("cannot write temporary files: {reason}", "Free some space, or set TMPDIR to a writable folder")
ONLY_A_JRE = Problem("this Java has no compiler", "Run the tests on a JDK")
COMPILER_DIED = Problem("the compiler ended early: {output}", "Check that the machine has memory to spare")

SAMPLED = Problem(
    "of {failed:,} failed tests, a sample of {sampled:,} was run again, with each kind of failure in turn",
    "Mend those, and run the build again",
)
FLAKY = Problem(
    "passed when rerun with the same launch and order, so it is flaky", "Look for timing, chance or outside state"
)
PASSED_IN_DOUBT = Problem(
    "passed when rerun, but still counts as failed: the build may have had other variables, options or threads",
    "Run the build with `fltool run -- COMMAND`, which sees them",
)
NEEDS_EARLIER_TESTS = Problem(
    "fails as in the build only after the tests that ran before it", "Look for state that tests share"
)
ORDER_NOT_REPEATED = Problem(
    "did not fail as in the build when run alone, and the tests before it take too long or keep no fixed order",
    "Look for state that tests share, or timing",
)
FAILED_DIFFERENTLY = Problem("failed in another way when rerun, so only the build's failure is used", _GIVE_OPTIONS)
SKIPPED = Problem("was skipped when rerun, so it has no coverage", _GIVE_OPTIONS)
NOT_FOUND = Problem("was not found when rerun, so it has no coverage", _RECORD)
NOT_LOADED = Problem("could not be loaded when rerun: {thrown}", "Rerun with the JDK and the classes of the build")
HUNG = Problem("hung when rerun, and was stopped in {place}", "Look there for a loop, or a wait that never ends")
DIED = Problem("ended its JVM when rerun, so only the build's failure is used", _GIVE_OPTIONS)
NOT_RECORDED = Problem("the tests failed again, but left no recording", "Check that the temporary folder has room")
OUT_OF_TIME = Problem("the time ran out before the failed tests had run again", "Give a larger --budget")
