package fltool.replay.frameworks;

import fltool.replay.session.Channel;
import fltool.replay.session.Tally;
import fltool.replay.session.Target;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs tests in their order, each with the framework that knows it. */
public final class Frameworks {
    private final List<Framework> present = new ArrayList<>();
    private Platform platform;

    public Frameworks() {
        if (has("org.testng.TestNG")) {
            present.add(new TestNg());
        }
        if (has("org.junit.platform.launcher.core.LauncherFactory")) {
            platform = new Platform();
            present.add(platform);
        }
        if (has("org.junit.runner.Request")) {
            present.add(new JUnit4());
        } else if (has("junit.framework.TestSuite")) {
            present.add(new JUnit3());
        }
    }

    /** Neighbours of one class run together, so that its set-up runs once, as it did in the build. */
    public void run(List<Target> targets) {
        int start = 0;
        for (int end = 1; end <= targets.size(); end++) {
            if (end == targets.size() || !groupOf(targets.get(end)).equals(groupOf(targets.get(start)))) {
                runTogether(targets.subList(start, end));
                start = end;
            }
        }
    }

    /** Lets the project's session listeners release what they hold. */
    public void close() throws Exception {
        if (platform != null) {
            platform.close();
        }
    }

    private void runTogether(List<Target> targets) {
        Channel.send("set-up");
        Tally tally = new Tally(targets);
        try {
            Target first = targets.get(0);
            if (platform != null && !first.uniqueId.isEmpty()) {
                platform.runById(targets, tally);
            } else {
                runThrough(entries(targets), tally);
                if (platform != null && tally.unsettled().size() == targets.size()) {
                    platform.runFromAnywhere(targets, tally);
                }
            }
            tally.close(null);
        } catch (Exception | LinkageError fault) {
            tally.close(fault);
        }
        // A test may leave the flag set, which would fail the next one.
        Thread.interrupted();
    }

    private void runThrough(Set<String> classNames, Tally tally) throws Exception {
        for (String name : classNames) {
            Class<?> entry;
            try {
                entry = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException aDisplayName) {
                continue;
            }
            for (Framework framework : present) {
                if (!tally.unsettled().isEmpty()) {
                    framework.run(entry, tally.unsettled(), tally);
                }
            }
        }
    }

    private static String groupOf(Target target) {
        if (target.uniqueId.isEmpty()) {
            return target.suite + " " + target.outermostClass();
        }
        // The engine, and its class or feature file.
        String[] segments = target.uniqueId.split("/", 3);
        return segments.length > 1 ? segments[0] + segments[1] : segments[0];
    }

    /** The classes through which the tests may be reached, with the build's own way first. */
    private static Set<String> entries(List<Target> targets) {
        Set<String> names = new LinkedHashSet<>();
        names.add(targets.get(0).suite);
        names.add(targets.get(0).outermostClass());
        for (Target target : targets) {
            names.add(target.owner);
        }
        names.remove("");
        return names;
    }

    static boolean has(String className) {
        try {
            Class.forName(className, false, Frameworks.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }
}
