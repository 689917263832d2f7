package fltool.replay.frameworks;

import fltool.replay.session.Node;
import fltool.replay.session.Tally;
import fltool.replay.session.Tally.Status;
import fltool.replay.session.Target;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The JUnit Platform, with any engine: Jupiter, Vintage, suites, Cucumber, ArchUnit, Spock. */
final class Platform implements Framework {
    private Launcher launcher;
    private Object session;

    @Override
    public void run(Class<?> entry, List<Target> targets, Tally tally) {
        runAmong(Collections.singletonList(DiscoverySelectors.selectClass(entry)), targets, tally);
    }

    /** For a report that names no class that can be run. It loads every test class, so it is the last resort. */
    void runFromAnywhere(List<Target> targets, Tally tally) {
        Set<Path> folders = new LinkedHashSet<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (new File(entry).isDirectory()) {
                folders.add(new File(entry).toPath());
            }
        }
        runAmong(DiscoverySelectors.selectClasspathRoots(folders), targets, tally);
    }

    void runById(List<Target> targets, Tally tally) {
        List<String> ids = new ArrayList<>();
        for (Target target : targets) {
            ids.add(target.uniqueId);
        }
        try {
            execute(ids, tally);
        } catch (RuntimeException oneIsUnknown) {
            // One id that no longer exists fails the whole request.
            for (Target target : tally.unsettled()) {
                try {
                    execute(Collections.singleton(target.uniqueId), tally);
                } catch (RuntimeException unknown) {
                    tally.missing(target, unknown);
                }
            }
        }
    }

    void close() {
        if (session != null) {
            ((LauncherSession) session).close();
        }
    }

    private void runAmong(List<? extends DiscoverySelector> selectors, List<Target> targets, Tally tally) {
        PlatformPlan plan = new PlatformPlan(launcher().discover(request(selectors).build()), null);
        Set<String> ids = new LinkedHashSet<>();
        for (Target target : targets) {
            ids.addAll(plan.idsFor(target));
        }
        execute(ids, tally);
    }

    private void execute(Collection<String> ids, Tally tally) {
        if (ids.isEmpty()) {
            return;
        }
        CucumberSuite suite = CucumberSuite.around(ids);
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String id : ids) {
            selectors.add(DiscoverySelectors.selectUniqueId(suite == null ? id : suite.idWithin(id)));
        }
        LauncherDiscoveryRequestBuilder request = request(selectors);
        if (suite != null) {
            request.configurationParameters(suite.settings);
        }
        Listener listener = new Listener(tally, suite == null ? null : new Node(null).ofClass(suite.className));
        launcher().execute(request.build(), listener);
        if (listener.discoveryFault != null) {
            throw new IllegalStateException("The tests cannot be found", listener.discoveryFault);
        }
    }

    private static LauncherDiscoveryRequestBuilder request(List<? extends DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .configurationParameter("junit.vintage.execution.parallel.enabled", "false")
                .configurationParameter("cucumber.execution.parallel.enabled", "false")
                // These would write reports over those of the build.
                .configurationParameter("junit.platform.reporting.open.xml.enabled", "false")
                .configurationParameter("junit.platform.listeners.uid.tracking.enabled", "false")
                .configurationParameter("cucumber.plugin", "summary")
                .configurationParameter("cucumber.publish.enabled", "false");
    }

    private Launcher launcher() {
        if (launcher == null && Frameworks.has("org.junit.platform.launcher.LauncherSession")) {
            session = LauncherFactory.openSession();
            launcher = ((LauncherSession) session).getLauncher();
        } else if (launcher == null) {
            launcher = LauncherFactory.create();
        }
        return launcher;
    }

    private static final class Listener implements TestExecutionListener {
        private final Tally tally;
        private final Node top;
        private PlatformPlan plan;
        Throwable discoveryFault;

        Listener(Tally tally, Node top) {
            this.top = top;
            this.tally = tally;
        }

        @Override
        public void testPlanExecutionStarted(TestPlan started) {
            plan = new PlatformPlan(started, top);
        }

        @Override
        public void executionStarted(TestIdentifier test) {
            tally.started(plan.nodeOf(test));
        }

        @Override
        public void executionSkipped(TestIdentifier test, String reason) {
            tally.started(plan.nodeOf(test));
            tally.finished(plan.nodeOf(test), Status.SKIPPED, null);
        }

        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            Status status = Status.PASSED;
            if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                status = Status.FAILED;
            } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                status = Status.SKIPPED;
            }
            Throwable thrown = result.getThrowable().orElse(null);
            // From release 1.13 on, an unknown id fails its engine, where before it failed the request.
            boolean isOfDiscovery = thrown != null && thrown.getClass().getName().endsWith(".DiscoveryIssueException");
            if (isOfDiscovery && !plan.nodeOf(test).isAskedFor()) {
                discoveryFault = thrown;
            } else {
                tally.finished(plan.nodeOf(test), status, thrown);
            }
        }
    }
}
