package fltool.recorder.frameworks;

import fltool.recorder.session.Scope;
import fltool.recorder.session.Session;

/** JUnit 3 under its own runner. */
final class JUnit3 {
    private JUnit3() {}

    static void suiteStarted(Object result, Object suite) throws ReflectiveOperationException {
        if (Session.listensTo(result)) {
            String name = nameOf(suite);
            Session.start(new Scope(result, suite, false, name, name, ""), null);
        }
    }

    static void started(Object result, Object test) throws ReflectiveOperationException {
        if (Session.listensTo(result)) {
            String className = test.getClass().getName();
            String name = nameOf(test);
            Session.start(new Scope(result, test, true, name + '(' + className + ')', className, name), null);
        }
    }

    static void failed(Object result, Object test, Throwable thrown) throws ReflectiveOperationException {
        if (Session.listensTo(result) && !Session.failed(result, test, thrown)) {
            // A TestSetup decorator has failed. The suite inside it has the name of the class.
            String className = nameOf(Reflection.callOr(test, "getTest", test));
            Session.failedOutsideTests(new Scope(result, test, false, className, className, ""), thrown);
        }
    }

    private static String nameOf(Object test) throws ReflectiveOperationException {
        return Reflection.callOr(test, "getName", "").toString();
    }
}
