package fltool.recorder.session;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** Stack traces as text, in Java's own layout. */
final class StackTraces {
    private static final int LIMIT = 512 * 1024;

    private StackTraces() {}

    static String of(Throwable thrown) {
        if (thrown == null) {
            return "";
        }
        StringWriter text = new StringWriter();
        try {
            thrown.printStackTrace(new PrintWriter(text));
        } catch (RuntimeException | StackOverflowError brokenMessage) {
            return layOut(thrown.getClass().getName(), thrown.getStackTrace());
        }
        StringBuffer whole = text.getBuffer();
        // The bulk is a huge message. The type is before it and the frames are after it.
        if (whole.length() > LIMIT) {
            whole.replace(LIMIT / 2, whole.length() - LIMIT / 2, "\n[...]\n");
        }
        return whole.toString();
    }

    /** The thread that called System.exit, or else the test's own. */
    static String atExit(Thread testThread) {
        for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
            for (StackTraceElement frame : thread.getValue()) {
                if (frame.getClassName().equals("java.lang.System") && frame.getMethodName().equals("exit")) {
                    return layOut("fltool.JvmExit: System.exit was called during the test", thread.getValue());
                }
            }
        }
        return layOut("fltool.JvmExit: the JVM was stopped during the test", testThread.getStackTrace());
    }

    private static String layOut(String heading, StackTraceElement[] frames) {
        StringBuilder text = new StringBuilder(heading).append('\n');
        for (StackTraceElement frame : frames) {
            text.append("\tat ").append(frame).append('\n');
        }
        return text.toString();
    }
}
