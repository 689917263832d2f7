package fltool.recorder.frameworks;

import fltool.recorder.session.Scope;
import fltool.recorder.session.Session;
import java.util.Optional;

/** The JUnit Platform: Jupiter, Vintage and any other engine. */
final class Platform {
    private Platform() {}

    static void started(Object launcher, Object descriptor) throws ReflectiveOperationException {
        if (!Session.listensTo(launcher)) {
            return;
        }
        Object parent = optional(descriptor, "getParent");
        boolean isTest = parent != null && (Boolean) Reflection.call(descriptor, "isTest");
        Object source = optional(descriptor, "getSource");
        String className = (String) Reflection.callOr(source, "getClassName", "");
        boolean isMethod = source != null && source.getClass().getSimpleName().equals("MethodSource");
        Scope outer = Session.find(launcher, parent);
        // A test belongs to the class being run, which may have inherited the method from another.
        if (outer != null && !outer.className.isEmpty() && (isMethod || className.isEmpty())) {
            className = outer.className;
        }
        String name = "";
        if (isTest || isMethod) {
            name = Reflection.call(descriptor, "getLegacyReportingName").toString().replace("()", "");
        }
        if (isTest && className.isEmpty()) {
            className = Reflection.call(parent, "getDisplayName").toString();
        }
        String id = Reflection.call(descriptor, "getUniqueId").toString();
        Scope scope = new Scope(launcher, descriptor, isTest, id, className, name);
        scope.displayName = Reflection.callOr(descriptor, "getDisplayName", "").toString();
        Session.start(scope, outer);
    }

    static void finished(Object launcher, Object descriptor, Object result) throws ReflectiveOperationException {
        if (Session.find(launcher, descriptor) == null) {
            return;
        }
        String status = Reflection.call(result, "getStatus").toString();
        if (status.equals("FAILED")) {
            Session.failed(launcher, descriptor, (Throwable) optional(result, "getThrowable"));
        } else if (status.equals("ABORTED")) {
            Session.skipped(launcher, descriptor);
        }
        Session.finish(launcher, descriptor);
    }

    private static Object optional(Object target, String getter) throws ReflectiveOperationException {
        return ((Optional<?>) Reflection.call(target, getter)).orElse(null);
    }
}
