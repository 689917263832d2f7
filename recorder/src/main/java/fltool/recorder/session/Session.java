package fltool.recorder.session;

import fltool.recorder.session.Scope.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Follows the scopes of all frameworks, and decides whose lines are whose. */
public final class Session {
    private static final List<Scope> OPEN = new ArrayList<>();
    /** The replay jar reads it by this name. */
    private static int scopeCount;

    private static boolean nextTestHasBegun;

    private Session() {}

    public static synchronized boolean isActive() {
        return !OPEN.isEmpty();
    }

    /**
     * Within a scope only its own announcer counts. Any other is an adapter that repeats the event, as Vintage does, or
     * a test that runs tests, which may fail on purpose.
     */
    public static boolean listensTo(Object announcer) {
        Scope scope = scopeOfThread();
        return scope == null || scope.announcer == announcer;
    }

    /** The open scope for a framework's object, or null. */
    public static synchronized Scope find(Object announcer, Object key) {
        for (int at = OPEN.size() - 1; at >= 0; at--) {
            if (OPEN.get(at).announcer == announcer && OPEN.get(at).key == key) {
                return OPEN.get(at);
            }
        }
        // JUnit 4 runners may describe one test twice. Other keys are not compared, as they may be the user's objects.
        if (key != null && key.getClass().getName().equals("org.junit.runner.Description")) {
            for (Scope scope : OPEN) {
                if (scope.announcer == announcer && key.equals(scope.key)) {
                    return scope;
                }
            }
        }
        return null;
    }

    /** With a null {@code parent}, the scope lies within the one that this thread is in. */
    public static synchronized void start(Scope scope, Scope parent) {
        scope.parent = parent == null ? scopeOfThread() : parent;
        boolean inClass = scope.parent != null && !scope.parent.className.isEmpty();
        if (!nextTestHasBegun) {
            Hits before = Tracer.take();
            scope.preparation = before;
            Recording.setUp(Recording.SET_UP, inClass && !scope.isTest ? scope.parent.className : scope.className, before);
        }
        nextTestHasBegun = false;
        open(scope);
        Tracer.SCOPE.set(scope);
    }

    /** False if no such scope is open. */
    public static synchronized boolean failed(Object announcer, Object key, Throwable thrown) {
        Scope scope = find(announcer, key);
        if (scope != null && scope.outcome != Outcome.FAILED) {
            scope.outcome = Outcome.FAILED;
            scope.thrown = thrown;
        }
        return scope != null;
    }

    public static synchronized void willBeRetried(Object announcer, Object key, Throwable thrown) {
        if (failed(announcer, key, thrown)) {
            find(announcer, key).outcome = Outcome.RETRIED;
        }
    }

    public static synchronized void skipped(Object announcer, Object key) {
        Scope scope = find(announcer, key);
        if (scope != null && scope.outcome == Outcome.PASSED) {
            scope.outcome = Outcome.SKIPPED;
        }
    }

    public static void finish(Object announcer, Object key) {
        Scope scope;
        Hits hits;
        synchronized (Session.class) {
            scope = find(announcer, key);
            if (scope == null) {
                return;
            }
            hits = close(scope);
        }
        if (Tracer.SCOPE.get() == scope) {
            Tracer.SCOPE.set(scope.parent);
        }
        report(scope, hits);
    }

    /** A failure in class-level set-up or tear-down, for which the framework started nothing. */
    public static void failedOutsideTests(Scope scope, Throwable thrown) {
        Hits hits;
        synchronized (Session.class) {
            scope.parent = scopeOfThread();
            scope.outcome = Outcome.FAILED;
            scope.thrown = thrown;
            nextTestHasBegun = false;
            open(scope);
            hits = close(scope);
        }
        report(scope, hits);
    }

    /** What has run since the last event belongs to the test that starts next. */
    public static synchronized void nextTestHasBegun() {
        nextTestHasBegun = true;
    }

    /** What has run since the last event prepared a class's tests, or all tests if the name is empty. */
    public static synchronized void setUpFinished(String className) {
        if (!anyTestIsOpen()) {
            Recording.setUp(Recording.SET_UP, className, Tracer.take());
        }
    }

    public static synchronized void tearDownFinished() {
        if (!anyTestIsOpen()) {
            Tracer.take();
        }
    }

    private static void open(Scope scope) {
        if (scopeCount == 0) {
            watchForExit();
        }
        for (Scope other : OPEN) {
            // One thread may keep several classes open and take turns between them, as TestNG does.
            if (!scope.isWithin(other) && (other.isTest || other.thread != Thread.currentThread())) {
                scope.overlapped = true;
                other.overlapped = true;
            }
        }
        scope.number = ++scopeCount;
        scope.thread = Thread.currentThread();
        scope.open = true;
        OPEN.add(scope);
        Recording.started(scope);
        scope.startedNanos = System.nanoTime();
    }

    private static void watchForExit() {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread("fltool") {
                @Override
                public void run() {
                    jvmIsExiting();
                }
            });
        } catch (SecurityException refused) {
            // The recording will still show in which test the JVM ended.
        }
    }

    private static Hits close(Scope scope) {
        // A runner that throws, or that never ends a test it began, leaves scopes open inside this one.
        for (Scope inner : new ArrayList<>(OPEN)) {
            if (inner.isWithin(scope) && inner.thread == scope.thread) {
                inner.open = false;
                OPEN.remove(inner);
                inner.outcome = inner.outcome == Outcome.PASSED ? Outcome.SKIPPED : inner.outcome;
                Recording.finished(inner, new Hits(0), StackTraces.of(inner.thrown));
            }
        }
        scope.open = false;
        OPEN.remove(scope);
        if (scope.isTest && scope.outcome != Outcome.PASSED && isTimeout(scope.thrown)) {
            Tracer.disownThreadsOf(scope);
        }
        Hits hits = Tracer.take();
        // A test that fails without running a line has failed in its constructor.
        boolean failedBefore = hits.ids.size == 0 && scope.thrown != null && scope.preparation != null;
        return failedBefore ? scope.preparation : hits;
    }

    /** Printing a throwable runs the user's code, so no lock is held, and the lines that it runs are dropped. */
    private static void report(Scope scope, Hits hits) {
        String stackTrace = StackTraces.of(scope.thrown);
        if (scope.thrown != null) {
            tearDownFinished();
        }
        Recording.finished(scope, hits, stackTrace);
        // Threads that the test created keep the scope alive.
        scope.announcer = null;
        scope.key = null;
        scope.thrown = null;
        scope.thread = null;
        scope.preparation = null;
    }

    /** On System.exit or a signal, the innermost scope is reported with its lines and with where it had got to. */
    private static synchronized void jvmIsExiting() {
        if (!OPEN.isEmpty()) {
            Scope scope = OPEN.remove(OPEN.size() - 1);
            scope.outcome = Outcome.DIED;
            Recording.finished(scope, Tracer.take(), StackTraces.atExit(scope.thread));
        }
    }

    private static boolean anyTestIsOpen() {
        for (Scope scope : OPEN) {
            if (scope.isTest) {
                return true;
            }
        }
        return false;
    }

    private static Scope scopeOfThread() {
        Scope scope = Tracer.SCOPE.get();
        while (scope != null && !scope.open) {
            scope = scope.parent;
        }
        return scope;
    }

    /** Only a framework's own timeout leaves a thread behind. One that the project's code throws does not. */
    private static boolean isTimeout(Throwable thrown) {
        if (thrown == null) {
            return false;
        }
        if (thrown.getClass() == TimeoutException.class) {
            return String.valueOf(thrown.getMessage()).contains(" timed out after ");
        }
        String type = thrown.getClass().getName();
        if (type.equals("org.opentest4j.AssertionFailedError")) {
            return String.valueOf(thrown.getMessage()).contains("execution timed out after ");
        }
        return type.equals("org.junit.runners.model.TestTimedOutException") || type.endsWith(".ThreadTimeoutException");
    }
}
