"""Recording a build."""

from fltool.errors import Problem

NO_COMMAND = Problem("there is no build command", "Give one, as in `fltool run -- mvn test`")
CANNOT_START = Problem(
    "it cannot be started: {reason}",
    "Check that it is installed and executable, and give each word of the command apart, without quotes",
)
LINE_BREAK_FOR_BATCH_FILE = Problem(
    "a batch file cannot be given an argument with a line break", "Pass that value in a file or a variable"
)
NO_BUILD_FILE = Problem("the root has no Maven or Gradle build", "Record the build with `fltool run -- COMMAND`")
TOOL_MISSING = Problem("it is not on the PATH, and the project has no wrapper", "Install {tool}")
NOT_RECORDED = Problem(
    "the build runs without the recorder: {reason}", "Check --root, and that the temporary folder has room"
)
NO_PLAIN_FOLDER = Problem(
    "Java cannot be given this path, nor that of the cache or the temporary folder",
    "Set FLTOOL_CACHE to a writable folder with a plain ASCII path",
)
NO_TEST_JVM = Problem(
    "the recorder saw no test JVM", "If the tests are not started by Maven, Gradle or `java`, add --every-jvm"
)
NOT_KEPT = Problem("the recordings were not kept: {reason}", "Check that the folder can be written")
NOT_A_RECORDING = Problem("this is not a recording", "Give the .flrec files that `fltool run` wrote")
NEWER_FORMAT = Problem("it has format {found}, and this fltool reads up to {known}", "Upgrade fltool")
DAMAGED = Problem("this recording is damaged", "Copy it again as a binary file, or repeat `fltool run`")
UNREADABLE = Problem("it cannot be read: {reason}", "Check the path and its permissions")
TOO_MUCH_RECORDED = Problem(
    "together they have more than {limit:,} {what}", "Give --coverage the recordings of the failed shards or modules"
)
TOO_VARIED = Problem(
    "its tests times its differently covered lines exceed {limit:,}",
    "Give --coverage the files of the failed shards or modules",
)
SOURCES_MISSING = Problem("the sources of {files} cannot be found", "Give --root the project that was built")
PARALLEL_TESTS = Problem(
    "tests ran in parallel within one JVM, so their coverage is merged", "Add --rerun, or use forks in place of threads"
)
PARALLEL_TESTS_IN_RERUN = Problem(PARALLEL_TESTS.problem, "Use several forks in place of threads")
PARALLEL_TESTS_LEFT_OUT = Problem(
    "the coverage of {tests} is left out, as they ran in parallel",
    "Use several forks in place of threads to include them",
)
