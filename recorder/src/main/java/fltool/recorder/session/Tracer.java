package fltool.recorder.session;

import java.fltool.Probes;

/** Collects first hits from every thread, until the session takes them at the edge of a test. */
public final class Tracer {
    /** The scope that a thread is in, or in which it was created. */
    static final InheritableThreadLocal<Scope> SCOPE = new InheritableThreadLocal<>();

    private static final ThreadLocal<Initializer> INITIALIZER = new ThreadLocal<>();
    private static final Object LOCK = new Object();

    private static Hits hits = new Hits();
    private static int baseStep = Probes.step;
    private static int runningInitializers;
    private static volatile boolean anyTimedOut;

    private static final class Initializer {
        final Hits hits = new Hits();
        String className;
        Initializer outer;
    }

    private Tracer() {}

    /** Loads what the probes need, since they may first run with next to no stack left. */
    public static void load() {
        new Initializer().hits.add(0, 0);
    }

    /** False if the hit does not count. */
    public static boolean firstHit(int id) {
        if (anyTimedOut && isRunaway()) {
            return false;
        }
        synchronized (LOCK) {
            if (!Probes.SEEN[id]) {
                Initializer initializer = runningInitializers == 0 ? null : INITIALIZER.get();
                (initializer == null ? hits : initializer.hits).add(id, Probes.step);
                Probes.LAST_STEP[id] = Probes.step;
                Probes.SEEN[id] = true;
            }
        }
        return true;
    }

    public static void initializerStarted(String className) {
        Initializer initializer = new Initializer();
        initializer.className = className;
        initializer.outer = INITIALIZER.get();
        INITIALIZER.set(initializer);
        synchronized (LOCK) {
            runningInitializers++;
        }
    }

    /** The lines of an initializer that throws also go to whoever caused it, because they explain its failure. */
    public static void initializerEnded(boolean threw) {
        Initializer initializer = INITIALIZER.get();
        if (initializer == null) {
            return;
        }
        INITIALIZER.set(initializer.outer);
        Hits own = initializer.hits;
        synchronized (LOCK) {
            runningInitializers--;
            for (int at = 0; at < own.size; at++) {
                if (threw) {
                    (initializer.outer == null ? hits : initializer.outer.hits).add(own.ids[at], own.firstSteps[at]);
                } else {
                    Probes.SEEN[own.ids[at]] = false;
                    Probes.LAST_STEP[own.ids[at]] = Probes.step - 1;
                }
            }
        }
        Recording.setUp(Recording.INITIALIZER, initializer.className, own);
    }

    /** All hits since the last call, with steps counted from then. */
    static Hits take() {
        synchronized (LOCK) {
            Hits taken = hits;
            hits = new Hits();
            taken.lastSteps = new int[taken.size];
            for (int at = 0; at < taken.size; at++) {
                int id = taken.ids[at];
                taken.firstSteps[at] = sinceBase(taken.firstSteps[at]);
                taken.lastSteps[at] = Math.max(taken.firstSteps[at], sinceBase(Probes.LAST_STEP[id]));
                Probes.SEEN[id] = false;
            }
            baseStep = ++Probes.step;
            return taken;
        }
    }

    /** The thread of a test that timed out may run on, and must not add its loop to every later test. */
    static void disownThreadsOf(Scope test) {
        test.timedOut = true;
        anyTimedOut = true;
    }

    private static boolean isRunaway() {
        Scope scope = SCOPE.get();
        return scope != null && scope.timedOut;
    }

    /** Threads race on the counter, so a step may lie a little before the base. */
    private static int sinceBase(int step) {
        int difference = step - baseStep;
        if (difference >= 0) {
            return difference;
        }
        return difference > Short.MIN_VALUE ? 0 : Integer.MAX_VALUE;
    }
}
