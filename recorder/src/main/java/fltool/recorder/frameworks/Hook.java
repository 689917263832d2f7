package fltool.recorder.frameworks;

import fltool.recorder.entry.ChildProcesses;
import fltool.recorder.session.Recording;
import fltool.recorder.session.Session;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/**
 * The methods through which the recorder follows a test run. They are instrumented in place, because a listener would
 * have to be registered by the build and be visible to the framework's class loader or module.
 */
public enum Hook {
    PLATFORM_STARTED("org/junit/platform/launcher/core/ExecutionListenerAdapter", "executionStarted("),
    PLATFORM_FINISHED("org/junit/platform/launcher/core/ExecutionListenerAdapter", "executionFinished("),
    JUNIT4_CLASS_STARTED("org/junit/runners/ParentRunner", "run(Lorg/junit/runner/notification/RunNotifier;)"),
    JUNIT4_CLASS_FINISHED("org/junit/runners/ParentRunner", "run(Lorg/junit/runner/notification/RunNotifier;)", true),
    JUNIT4_STARTED("org/junit/runner/notification/RunNotifier", "fireTestStarted("),
    JUNIT4_FAILED("org/junit/runner/notification/RunNotifier", "fireTestFailure("),
    JUNIT4_ABORTED("org/junit/runner/notification/RunNotifier", "fireTestAssumptionFailed("),
    JUNIT4_IGNORED("org/junit/runner/notification/RunNotifier", "fireTestIgnored("),
    JUNIT4_FINISHED("org/junit/runner/notification/RunNotifier", "fireTestFinished("),
    JUNIT3_SUITE_STARTED("junit/framework/TestSuite", "run(Ljunit/framework/TestResult;)"),
    JUNIT3_SUITE_FINISHED("junit/framework/TestSuite", "run(Ljunit/framework/TestResult;)", true),
    JUNIT3_STARTED("junit/framework/TestResult", "startTest("),
    JUNIT3_FAILED("junit/framework/TestResult", "addFailure("),
    JUNIT3_ERRED("junit/framework/TestResult", "addError("),
    JUNIT3_FINISHED("junit/framework/TestResult", "endTest("),
    TESTNG_STARTED("org/testng/TestNG", "run()"),
    TESTNG_FINISHED("org/testng/TestNG", "run()", true),
    PROCESS_STARTING("java/lang/ProcessBuilder", "start(");

    private static final Hook[] ALL = values();
    private static final Set<String> OWNERS = new HashSet<>();

    static {
        for (Hook hook : ALL) {
            OWNERS.add(hook.owner);
        }
    }

    private final String owner;
    private final String signatureStart;
    private final boolean onExit;

    Hook(String owner, String signatureStart) {
        this(owner, signatureStart, false);
    }

    Hook(String owner, String signatureStart, boolean onExit) {
        this.owner = owner;
        this.signatureStart = signatureStart;
        this.onExit = onExit;
    }

    public static boolean isIn(String className) {
        return OWNERS.contains(className);
    }

    /** Null if the method, given as name and descriptor, has no such hook. */
    public static Hook find(String className, String signature, boolean onExit) {
        for (Hook hook : ALL) {
            if (hook.onExit == onExit && hook.owner.equals(className) && signature.startsWith(hook.signatureStart)) {
                return hook;
            }
        }
        return null;
    }

    /** Never throws: a fault here must not reach the tests. */
    public static void dispatch(int ordinal, Object self, Object first, Object second) {
        try {
            ALL[ordinal].handle(self, first, second);
        } catch (Throwable fault) {
            Recording.eventLost(fault);
        }
    }

    private void handle(Object self, Object first, Object second) throws ReflectiveOperationException, IOException {
        switch (this) {
            case PLATFORM_STARTED:
                Platform.started(self, first);
                break;
            case PLATFORM_FINISHED:
                Platform.finished(self, first, second);
                break;
            case JUNIT4_CLASS_STARTED:
                JUnit4.classStarted(first, self);
                break;
            case JUNIT4_STARTED:
                JUnit4.started(self, first);
                break;
            case JUNIT4_FAILED:
                JUnit4.failed(self, first);
                break;
            case JUNIT4_ABORTED:
                Session.skipped(self, Reflection.call(first, "getDescription"));
                break;
            case JUNIT4_IGNORED:
                Session.skipped(self, first);
                break;
            case JUNIT3_SUITE_STARTED:
                JUnit3.suiteStarted(first, self);
                break;
            case JUNIT3_STARTED:
                JUnit3.started(self, first);
                break;
            case JUNIT3_FAILED:
            case JUNIT3_ERRED:
                JUnit3.failed(self, first, (Throwable) second);
                break;
            case JUNIT4_CLASS_FINISHED:
            case JUNIT3_SUITE_FINISHED:
                Session.finish(first, self);
                break;
            case JUNIT4_FINISHED:
            case JUNIT3_FINISHED:
                Session.finish(self, first);
                break;
            case TESTNG_STARTED:
                TestNg.started(self);
                break;
            case TESTNG_FINISHED:
                Session.finish(self, self);
                break;
            default:
                ChildProcesses.starting((ProcessBuilder) self);
        }
    }
}
