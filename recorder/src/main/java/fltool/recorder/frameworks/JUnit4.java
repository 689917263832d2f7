package fltool.recorder.frameworks;

import fltool.recorder.session.Scope;
import fltool.recorder.session.Session;

/** JUnit 4, and JUnit 3 tests that it runs. */
final class JUnit4 {
    private JUnit4() {}

    static void classStarted(Object notifier, Object runner) throws ReflectiveOperationException {
        if (Session.listensTo(notifier)) {
            Class<?> type = (Class<?>) Reflection.callOr(Reflection.call(runner, "getTestClass"), "getJavaClass", null);
            String className = type == null ? "" : type.getName();
            Session.start(new Scope(notifier, runner, false, className, className, ""), null);
        }
    }

    static void started(Object notifier, Object description) throws ReflectiveOperationException {
        if (Session.listensTo(notifier)) {
            Session.start(scopeOf(notifier, description, true), null);
        }
    }

    static void failed(Object notifier, Object failure) throws ReflectiveOperationException {
        if (!Session.listensTo(notifier)) {
            return;
        }
        Object description = Reflection.call(failure, "getDescription");
        Throwable thrown = (Throwable) Reflection.call(failure, "getException");
        if (!Session.failed(notifier, description, thrown)) {
            Session.failedOutsideTests(scopeOf(notifier, description, false), thrown);
        }
    }

    /** A description reads {@code method(class)}, or just {@code class}, in every release of JUnit 4. */
    private static Scope scopeOf(Object notifier, Object description, boolean isTest)
            throws ReflectiveOperationException {
        String text = (String) Reflection.call(description, "getDisplayName");
        int bracket = text.endsWith(")") ? text.lastIndexOf('(') : -1;
        String className = bracket < 0 ? text : text.substring(bracket + 1, text.length() - 1);
        return new Scope(notifier, description, isTest, text, className, text.substring(0, Math.max(bracket, 0)));
    }
}
