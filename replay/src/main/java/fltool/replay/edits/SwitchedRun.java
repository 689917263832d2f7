package fltool.replay.edits;

import java.util.Timer;
import java.util.TimerTask;

/** One run of tests with an edit switched on, which is stopped if it takes too many steps or too long. */
public final class SwitchedRun extends TimerTask {
    private static final Timer WATCHDOG = new Timer("fltool watchdog", true);

    private final Thread thread = Thread.currentThread();
    private boolean isOver;
    private boolean wasStopped;

    private SwitchedRun() {}

    /** The words are {@code SITES SITE EDIT VISIT STEPS MILLISECONDS}. Returns whether the tests had to be stopped. */
    public static boolean run(String[] words, Runnable tests) {
        int siteCount = Integer.parseInt(words[0]);
        int site = Integer.parseInt(words[1]);
        Switch.set(siteCount, site, Integer.parseInt(words[2]), Integer.parseInt(words[3]), Long.parseLong(words[4]));
        SwitchedRun run = new SwitchedRun();
        WATCHDOG.schedule(run, Long.parseLong(words[5]));
        try {
            tests.run();
            run.end();
        } catch (Error passedOnByTheFramework) {
            run.end();
            return true;
        }
        return run.wasStopped || Switch.isOutOfSteps();
    }

    public static String visited() {
        return Switch.visited();
    }

    /** A loop in code with no edits counts no steps. Where a thread cannot be stopped, fltool ends the JVM. */
    @Override
    public synchronized void run() {
        if (isOver) {
            return;
        }
        wasStopped = true;
        Switch.useUpSteps();
        thread.interrupt();
        try {
            Thread.class.getMethod("stop").invoke(thread);
        } catch (ReflectiveOperationException fromJava20On) {
            // The interruption may be enough.
        }
    }

    private synchronized void end() {
        isOver = true;
        cancel();
        Thread.interrupted();
    }
}
