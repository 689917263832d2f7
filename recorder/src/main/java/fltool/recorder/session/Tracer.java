package fltool.recorder.session;

import static java.fltool.Probes.STATE;
import static java.fltool.Probes.TIME;

import java.fltool.Probes;

/** Collects first hits from every thread, until the session takes them at the edge of a test. */
public final class Tracer {
    /** The scope that a thread is in, or in which it was created. */
    static final InheritableThreadLocal<Scope> SCOPE = new InheritableThreadLocal<>();

    private static final byte NEW_LINE = 0;
    private static final byte KNOWN_LINE = 1;
    private static final byte IDLE_SLOT = 2;
    private static final byte ENTERED_SLOT = 3;

    private static final ThreadLocal<Initializer> INITIALIZER = new ThreadLocal<>();
    private static final Object LOCK = new Object();

    private static Hits hits = new Hits(Probes.clock);
    private static int runningInitializers;
    private static boolean anyTimedOut;

    private static final class Initializer {
        Hits hits;
        String className;
        Initializer outer;
    }

    private Tracer() {}

    // Loads what the probes need, since they may first run with next to no stack left.
    static {
        new Initializer();
    }

    /** {@code lines} has a zero for each slot. The id after the last is the next class's first slot. */
    public static void register(int firstId, int[] lines) {
        synchronized (LOCK) {
            for (int at = 0; at <= lines.length; at++) {
                if (at == lines.length || lines[at] == 0) {
                    STATE[firstId + at] = IDLE_SLOT;
                }
            }
        }
    }

    public static void newTestLine(int id) {
        if (!isRunaway()) {
            synchronized (LOCK) {
                noteIfNew(id);
            }
        }
    }

    public static void clockMoved(int slot) {
        // A loop in a test comes here on every round, and mostly with nothing new.
        if (STATE[slot] == ENTERED_SLOT && runningInitializers == 0 && !hasNewLine(slot)) {
            TIME[slot] = Probes.clock;
            return;
        }
        if (isRunaway()) {
            return;
        }
        synchronized (LOCK) {
            collect(slot);
            Initializer initializer = initializer();
            if (initializer != null && !initializer.hits.includes(TIME[slot])) {
                initializer.hits.slots.add(slot);
            }
            if (STATE[slot] == IDLE_SLOT) {
                hits.slots.add(slot);
                STATE[slot] = ENTERED_SLOT;
                tick();
            }
            TIME[slot] = Probes.clock;
        }
    }

    public static void initializerStarted(String className) {
        Initializer initializer = new Initializer();
        initializer.className = className;
        initializer.outer = INITIALIZER.get();
        synchronized (LOCK) {
            tick();
            initializer.hits = new Hits(Probes.clock);
            INITIALIZER.set(initializer);
            runningInitializers++;
        }
    }

    /** The lines of an initializer that throws also go to whoever caused it, because they explain its failure. */
    public static void initializerEnded(boolean threw) {
        Initializer initializer = INITIALIZER.get();
        if (initializer == null) {
            return;
        }
        Hits own = initializer.hits;
        synchronized (LOCK) {
            collectAll(own);
            INITIALIZER.set(initializer.outer);
            runningInitializers--;
            for (int at = 0; at < own.ids.size; at++) {
                if (threw) {
                    Hits outer = initializer.outer == null ? hits : initializer.outer.hits;
                    outer.add(own.ids.values[at], own.firstTimes.values[at]);
                } else {
                    forget(own.ids.values[at]);
                }
            }
            for (int at = 0; at < own.slots.size; at++) {
                TIME[own.slots.values[at]] = 0;
            }
            tick();
        }
        Recording.setUp(Recording.INITIALIZER, initializer.className, own);
    }

    /** All hits since the last call. */
    static Hits take() {
        synchronized (LOCK) {
            Hits taken = hits;
            collectAll(taken);
            taken.lastTimes = new int[taken.ids.size];
            for (int at = 0; at < taken.ids.size; at++) {
                taken.lastTimes[at] = TIME[taken.ids.values[at]];
                forget(taken.ids.values[at]);
            }
            for (int at = 0; at < taken.slots.size; at++) {
                STATE[taken.slots.values[at]] = IDLE_SLOT;
            }
            tick();
            hits = new Hits(Probes.clock);
            return taken;
        }
    }

    /** The thread of a test that timed out may run on, and must not add its loop to every later test. */
    static void disownThreadsOf(Scope test) {
        test.timedOut = true;
        anyTimedOut = true;
    }

    static int slotOf(int id) {
        int slot = id;
        while (STATE[slot] < IDLE_SLOT) {
            slot--;
        }
        return slot;
    }

    private static boolean hasNewLine(int slot) {
        for (int id = slot + 1; STATE[id] < IDLE_SLOT; id++) {
            if (STATE[id] == NEW_LINE && TIME[id] != 0) {
                return true;
            }
        }
        return false;
    }

    private static void collectAll(Hits entered) {
        for (int at = 0; at < entered.slots.size; at++) {
            collect(entered.slots.values[at]);
        }
    }

    private static void collect(int slot) {
        for (int id = slot + 1; STATE[id] < IDLE_SLOT; id++) {
            if (STATE[id] == NEW_LINE && TIME[id] != 0) {
                noteIfNew(id);
            }
        }
    }

    private static void noteIfNew(int id) {
        int time = TIME[id];
        Initializer initializer = initializer();
        while (initializer != null && !initializer.hits.includes(time)) {
            initializer = initializer.outer;
        }
        Hits owner = initializer == null ? hits : initializer.hits;
        if (!owner.includes(time)) {
            // Left by a method that was still running when an earlier test ended.
            TIME[id] = 0;
        } else if (STATE[id] == NEW_LINE) {
            owner.add(id, time);
            STATE[id] = KNOWN_LINE;
        }
    }

    private static void forget(int id) {
        TIME[id] = 0;
        STATE[id] = NEW_LINE;
    }

    private static void tick() {
        Probes.clock += Probes.clock == -1 ? 2 : 1;
        hits.extraTicks.add(Probes.clock);
    }

    private static Initializer initializer() {
        return runningInitializers == 0 ? null : INITIALIZER.get();
    }

    private static boolean isRunaway() {
        Scope scope = anyTimedOut ? SCOPE.get() : null;
        return scope != null && scope.timedOut;
    }
}
