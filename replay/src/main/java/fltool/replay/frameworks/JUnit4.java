package fltool.replay.frameworks;

import fltool.replay.session.Node;
import fltool.replay.session.Tally;
import fltool.replay.session.Tally.Status;
import fltool.replay.session.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.Filterable;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** JUnit 4 with any runner, and JUnit 3 tests that it runs. */
final class JUnit4 implements Framework {
    @Override
    public void run(Class<?> entry, List<Target> targets, Tally tally) throws NoTestsRemainException {
        Runner runner = Request.aClass(entry).getRunner();
        Node root = new Node(null).ofClass(entry.getName());
        root.id = entry.getName();
        root.isClass = true;
        Set<Description> wanted = new HashSet<>();
        Description all = runner.getDescription();
        if (!select(all, root, targets, wanted)) {
            return;
        }
        if (runner instanceof Filterable) {
            ((Filterable) runner).filter(new Among(wanted));
        }
        for (Target target : targets) {
            root.owners.add(target.owner);
        }
        Listener listener = new Listener(root, tally);
        JUnitCore core = new JUnitCore();
        core.addListener(listener);
        tally.started(root);
        // Request.runner came only with JUnit 4.4.
        core.run(new Request() {
            @Override
            public Runner getRunner() {
                return runner;
            }
        });
        tally.finished(root, listener.statusOfClass, listener.thrownInClass);
    }

    /** Adds the wanted tests, and the suites around them. */
    private static boolean select(Description description, Node root, List<Target> targets, Set<Description> wanted) {
        boolean isWanted = false;
        for (Description child : description.getChildren()) {
            isWanted |= select(child, root, targets, wanted);
        }
        if (description.getChildren().isEmpty()) {
            Node node = nodeOf(description, root);
            // An ignored class lists no tests, and nor does a JUnit 3 suite in some releases.
            boolean hidesItsTests = description.getDisplayName().equals(root.className);
            for (Target target : targets) {
                boolean isInClass = node.className.equals(target.owner);
                isWanted |= target.matches(node) || (isInClass && (target.isWholeClass || hidesItsTests));
            }
        }
        if (isWanted) {
            wanted.add(description);
        }
        return isWanted;
    }

    /** A description reads {@code method(class)}, or just {@code class}, in every release of JUnit 4. */
    private static Node nodeOf(Description description, Node root) {
        String text = description.getDisplayName();
        int bracket = text.endsWith(")") ? text.lastIndexOf('(') : -1;
        Node node = new Node(root).ofClass(bracket < 0 ? text : text.substring(bracket + 1, text.length() - 1));
        // Cucumber names a feature where the class should be.
        node.owners.add(root.className);
        node.id = text;
        node.isTest = true;
        return node.named(bracket < 0 ? text : text.substring(0, bracket)).named(text);
    }

    private static final class Among extends Filter {
        private final Set<Description> wanted;

        Among(Set<Description> wanted) {
            this.wanted = wanted;
        }

        @Override
        public boolean shouldRun(Description description) {
            return wanted.contains(description);
        }

        @Override
        public String describe() {
            return "the tests that fltool runs again";
        }
    }

    private static final class Listener extends RunListener {
        private final Node root;
        private final Tally tally;
        private final Map<Description, Node> open = new HashMap<>();
        private final Map<Description, Throwable> failed = new HashMap<>();
        private final Set<Description> skipped = new HashSet<>();
        Status statusOfClass = Status.PASSED;
        Throwable thrownInClass;

        Listener(Node root, Tally tally) {
            this.root = root;
            this.tally = tally;
        }

        @Override
        public void testStarted(Description description) {
            open.put(description, nodeOf(description, root));
            tally.started(open.get(description));
        }

        @Override
        public void testFailure(Failure failure) {
            if (open.containsKey(failure.getDescription())) {
                failed.putIfAbsent(failure.getDescription(), failure.getException());
            } else if (statusOfClass != Status.FAILED) {
                statusOfClass = Status.FAILED;
                thrownInClass = failure.getException();
            }
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            skip(failure.getDescription());
        }

        @Override
        public void testIgnored(Description description) {
            if (description.getDisplayName().endsWith(")") && !open.containsKey(description)) {
                testStarted(description);
                skip(description);
                testFinished(description);
            } else {
                skip(description);
            }
        }

        @Override
        public void testFinished(Description description) {
            Node node = open.remove(description);
            Throwable thrown = failed.remove(description);
            Status otherwise = skipped.remove(description) ? Status.SKIPPED : Status.PASSED;
            if (node != null) {
                tally.finished(node, thrown == null ? otherwise : Status.FAILED, thrown);
            }
        }

        private void skip(Description description) {
            if (open.containsKey(description)) {
                skipped.add(description);
            } else if (statusOfClass == Status.PASSED) {
                statusOfClass = Status.SKIPPED;
            }
        }
    }
}
