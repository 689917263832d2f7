package java.fltool;

import fltool.recorder.frameworks.Hook;
import fltool.recorder.session.Tracer;

/**
 * The only class that instrumented code calls. It is in a {@code java.*} package because every class loader, those of
 * OSGi and PowerMock included, leaves such names to the boot loader.
 */
public final class Probes {
    /** The most lines that one JVM can record. A fixed size lets the compiler drop the bounds checks. */
    public static final int CAPACITY = 1 << 20;

    /** For each line, the step in which it last ran. */
    public static final int[] LAST_STEP = new int[CAPACITY];

    /** For each line, whether the tracer has it already. */
    public static final boolean[] SEEN = new boolean[CAPACITY];

    /** Counts the lines of test code that have run. It may wrap, so only differences mean something. */
    public static int step = 1;

    private Probes() {}

    public static void line(int id) {
        if (LAST_STEP[id] != step) {
            firstInStep(id);
        }
    }

    public static void testLine(int id) {
        step++;
        firstInStep(id);
    }

    private static void firstInStep(int id) {
        if (SEEN[id] || Tracer.firstHit(id)) {
            LAST_STEP[id] = step;
        }
    }

    public static void initializerStarted(String className) {
        Tracer.initializerStarted(className);
    }

    public static void initializerReturned() {
        Tracer.initializerEnded(false);
    }

    public static void initializerThrew() {
        Tracer.initializerEnded(true);
    }

    public static void hook(int hook, Object self, Object first, Object second) {
        Hook.dispatch(hook, self, first, second);
    }
}
