package fltool.replay.frameworks;

import fltool.replay.session.Node;
import fltool.replay.session.Tally;
import fltool.replay.session.Tally.Status;
import fltool.replay.session.Target;
import java.util.List;
import junit.framework.TestCase;
import junit.framework.TestResult;
import junit.framework.TestSuite;

/** JUnit 3, in a project that has no later release. */
final class JUnit3 implements Framework {
    @Override
    public void run(Class<?> entry, List<Target> targets, Tally tally) throws ReflectiveOperationException {
        junit.framework.Test suite;
        try {
            suite = (junit.framework.Test) entry.getMethod("suite").invoke(null);
        } catch (NoSuchMethodException plainClass) {
            suite = new TestSuite(entry);
        }
        // The whole suite runs, for the sake of its decorators, but passes over the tests that are not wanted.
        suite.run(new TestResult() {
            @Override
            protected void run(TestCase test) {
                Node node = new Node(null).ofClass(test.getClass().getName()).named(String.valueOf(test.getName()));
                node.id = test.getName() + "(" + node.className + ")";
                node.isTest = true;
                if (targets.stream().anyMatch(target -> target.matches(node))) {
                    runAlone(test, node, tally);
                }
            }
        });
    }

    private static void runAlone(TestCase test, Node node, Tally tally) {
        tally.started(node);
        TestResult result = test.run();
        Throwable thrown = null;
        if (!result.wasSuccessful()) {
            thrown = (result.errorCount() > 0 ? result.errors() : result.failures()).nextElement().thrownException();
        }
        tally.finished(node, thrown == null ? Status.PASSED : Status.FAILED, thrown);
    }
}
