package java.fltool;

import fltool.recorder.session.Tracer;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * The only class that instrumented code calls. It is in a {@code java.*} package because every class loader, those of
 * OSGi and PowerMock included, leaves such names to the boot loader.
 *
 * <p>A production line only stores the clock, since a branch on every line would double the time of hot loops. Before a
 * line can run again, its method passes a check. If the clock has moved, the tracer then reads off the stored times.
 *
 * <p>Each method has a run of ids: its slot, which holds the time of its last check, then its lines.
 */
public final class Probes {
    /**
     * The most ids in this JVM. A fixed size lets the compiler drop the bounds checks. An id takes five bytes, so the
     * tables take at most a fiftieth of the heap.
     */
    public static final int CAPACITY = (int) Math.min(1 << 20, Runtime.getRuntime().maxMemory() / 256);

    /** For each id, when it last ran. */
    public static final int[] TIME = new int[CAPACITY];

    /** For each id, what the tracer knows of it. Zero for a line that it does not have yet. */
    public static final byte[] STATE = new byte[CAPACITY];

    /** Moves with each line of test code, and when a test first enters a method. It may wrap. */
    public static int clock = 1;

    private Probes() {}

    @ForceInline
    @java.lang.invoke.ForceInline
    public static void line(int id) {
        TIME[id] = clock;
    }

    @ForceInline
    @java.lang.invoke.ForceInline
    public static void firstLine(int id) {
        if (TIME[id - 1] != clock) {
            clockMoved(id - 1);
        }
        TIME[id] = clock;
    }

    @ForceInline
    @java.lang.invoke.ForceInline
    public static void check(int slot) {
        if (TIME[slot] != clock) {
            clockMoved(slot);
        }
    }

    @ForceInline
    @java.lang.invoke.ForceInline
    public static void testLine(int id) {
        TIME[id] = ++clock;
        if (STATE[id] == 0) {
            newTestLine(id);
        }
    }

    @DontInline
    @java.lang.invoke.DontInline
    private static void clockMoved(int slot) {
        Tracer.clockMoved(slot);
    }

    @DontInline
    @java.lang.invoke.DontInline
    private static void newTestLine(int id) {
        Tracer.newTestLine(id);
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
}
