package fltool.recorder.session;

/** A test, or a container of tests such as a class, from its start to its end. */
public final class Scope {
    /** The order is part of the recording format. */
    enum Outcome {
        PASSED,
        FAILED,
        SKIPPED,
        RETRIED,
        DIED
    }

    public final String className;
    /** Only the JUnit Platform has such names. */
    public String displayName = "";

    final String name;
    final String id;
    final boolean isTest;
    /** The framework's object that announces events, and its object for this scope. Dropped at the end. */
    Object announcer;

    Object key;
    int number;
    long startedNanos;
    Scope parent;
    Thread thread;
    Outcome outcome = Outcome.PASSED;
    Throwable thrown;
    boolean overlapped;
    /** What ran just before the start, where JUnit constructs the test's instance. */
    Hits preparation;

    volatile boolean open;
    volatile boolean timedOut;

    /** {@code id} is the same in each attempt at a test. */
    public Scope(Object announcer, Object key, boolean isTest, String id, String className, String name) {
        this.announcer = announcer;
        this.key = key;
        this.isTest = isTest;
        this.id = id;
        this.className = className;
        this.name = name;
    }

    boolean isWithin(Scope other) {
        return parent != null && (parent == other || parent.isWithin(other));
    }
}
