package fltool.replay.session;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** Stack traces as text, in Java's own layout. */
public final class Stacks {
    private static final int LIMIT = 512 * 1024;

    private Stacks() {}

    public static String of(Throwable thrown) {
        if (thrown == null) {
            return "";
        }
        StringWriter text = new StringWriter();
        try {
            thrown.printStackTrace(new PrintWriter(text));
        } catch (RuntimeException | StackOverflowError brokenMessage) {
            return thrown.getClass().getName() + "\n" + frames(thrown.getStackTrace());
        }
        StringBuffer whole = text.getBuffer();
        // The bulk is a huge message. The type is before it and the frames are after it.
        if (whole.length() > LIMIT) {
            whole.replace(LIMIT / 2, whole.length() - LIMIT / 2, "\n[...]\n");
        }
        return whole.toString();
    }

    /** A framework may run the test on a thread of its own, while the first thread only waits for that one. */
    public static String ofStuckThread(Thread first, String testClass) {
        StackTraceElement[] stack = first.getStackTrace();
        if (!passesThrough(stack, testClass)) {
            for (StackTraceElement[] other : Thread.getAllStackTraces().values()) {
                stack = passesThrough(other, testClass) ? other : stack;
            }
        }
        return frames(stack);
    }

    /** Empty if no thread has called {@code System.exit}. */
    public static String ofExitingThread() {
        for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
            if (passesThrough(thread.getValue(), "java.lang.Runtime")) {
                return frames(thread.getValue());
            }
        }
        return "";
    }

    private static boolean passesThrough(StackTraceElement[] stack, String className) {
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().equals(className) || frame.getClassName().startsWith(className + "$")) {
                return true;
            }
        }
        return false;
    }

    private static String frames(StackTraceElement[] stack) {
        StringBuilder text = new StringBuilder();
        for (StackTraceElement frame : stack) {
            text.append("\tat ").append(frame).append('\n');
        }
        return text.toString();
    }
}
