package fltool.replay.frameworks;

import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.runner.JUnitCore;

/** Runs tests of our own, so that the framework is loaded and linked. No class or resource of the project is read. */
public final class WarmUp {
    private WarmUp() {}

    public static void run() {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(new WithoutResources(usual));
        try {
            // JUnit logs, and these would have the project's code or file set the logging up.
            boolean logsInItsOwnWay = System.getProperties().stringPropertyNames().stream()
                    .anyMatch(name -> name.startsWith("java.util.logging."));
            if (!Frameworks.has("org.junit.jupiter.engine.JupiterTestEngine")) {
                Four.run();
            } else if (!logsInItsOwnWay) {
                Jupiter.run();
            }
        } catch (RuntimeException | LinkageError anotherFrameworkOrAnOldRelease) {
            // The tests will run all the same, only later.
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    /** Hides the project's settings and services. */
    private static final class WithoutResources extends ClassLoader {
        WithoutResources(ClassLoader parent) {
            super(parent);
        }

        @Override
        public URL getResource(String name) {
            return null;
        }

        @Override
        public Enumeration<URL> getResources(String name) {
            return Collections.emptyEnumeration();
        }
    }

    /** A test class for JUnit 4. */
    public static final class Four {
        static void run() {
            new JUnitCore().run(Four.class);
        }

        @org.junit.Test
        public void fails() {
            org.junit.Assert.assertEquals(1, 2);
        }
    }

    static final class Jupiter {
        static void run() {
            LauncherConfig alone = LauncherConfig.builder()
                    .enableTestEngineAutoRegistration(false)
                    .addTestEngines(new JupiterTestEngine())
                    .build();
            LauncherFactory.create(alone)
                    .execute(LauncherDiscoveryRequestBuilder.request()
                            .enableImplicitConfigurationParameters(false)
                            .selectors(DiscoverySelectors.selectClass(Jupiter.class))
                            .build());
        }

        @org.junit.jupiter.api.Test
        void fails() {
            org.junit.jupiter.api.Assertions.assertEquals(1, 2);
        }
    }
}
