package fltool.recorder.entry;

import java.lang.instrument.Instrumentation;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** Opens packages of the JDK to the agent, and not to the class path. */
public final class Internals {
    private static Instrumentation instrumentation;

    private Internals() {}

    public static void use(Instrumentation given) {
        instrumentation = given;
    }

    public static boolean hasModules() {
        return !System.getProperty("java.specification.version").startsWith("1.");
    }

    /** By reflection, since the agent is compiled for Java 8. */
    public static void open(String packageName) throws ReflectiveOperationException {
        if (!hasModules()) {
            return;
        }
        Object base = Class.class.getMethod("getModule").invoke(Object.class);
        Object agent = Class.class.getMethod("getModule").invoke(Internals.class);
        Map<String, Set<Object>> opened = Collections.singletonMap(packageName, Collections.singleton(agent));
        Set<?> none = Collections.emptySet();
        Map<?, ?> nothing = Collections.emptyMap();
        Instrumentation.class
                .getMethod("redefineModule", base.getClass(), Set.class, Map.class, Map.class, Set.class, Map.class)
                .invoke(instrumentation, base, none, nothing, opened, none, nothing);
    }
}
