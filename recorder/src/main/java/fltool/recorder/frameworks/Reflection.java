package fltool.recorder.frameworks;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Calls the getters of test frameworks, whose classes the boot loader cannot see. */
final class Reflection {
    private static final ClassValue<Map<String, Method>> GETTERS = new ClassValue<Map<String, Method>>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private Reflection() {}

    static Object call(Object target, String name) throws ReflectiveOperationException {
        Method getter = getter(target.getClass(), name);
        if (getter == null) {
            throw new NoSuchMethodException(target.getClass().getName() + '.' + name);
        }
        return getter.invoke(target);
    }

    /** For getters that only some versions or subclasses have. Null is never returned. */
    static Object callOr(Object target, String name, Object otherwise) throws ReflectiveOperationException {
        Method getter = target == null ? null : getter(target.getClass(), name);
        Object value = getter == null ? null : getter.invoke(target);
        return value == null ? otherwise : value;
    }

    private static Method getter(Class<?> type, String name) {
        Map<String, Method> known = GETTERS.get(type);
        Method getter = known.get(name);
        if (getter == null && (getter = mostGeneral(type, name)) != null) {
            known.put(name, getter);
        }
        return getter;
    }

    /** A module exports its interfaces and base classes, but seldom the classes behind them. */
    private static Method mostGeneral(Class<?> type, String name) {
        if (type == null) {
            return null;
        }
        Method found = mostGeneral(type.getSuperclass(), name);
        for (Class<?> implemented : type.getInterfaces()) {
            found = found == null ? mostGeneral(implemented, name) : found;
        }
        if (found != null || !Modifier.isPublic(type.getModifiers())) {
            return found;
        }
        try {
            return type.getMethod(name);
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }
}
