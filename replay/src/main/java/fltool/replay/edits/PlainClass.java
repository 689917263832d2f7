package fltool.replay.edits;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A Jupiter test class with no extension, and at most one set-up and one tear-down for each test in each superclass. */
final class PlainClass {
    private static final String API = "org.junit.jupiter.api.";
    private static final List<String> HARMLESS = Arrays.asList(API + "DisplayName", API + "Tag", "java.lang.Deprecated");

    private final Map<String, Method> tests = new HashMap<>();
    private final List<Method> setUps = new ArrayList<>();
    private final List<Method> tearDowns = new ArrayList<>();
    private final Set<String> namesInSubclasses = new HashSet<>();
    private Constructor<?> constructor;

    private PlainClass() {}

    static Optional<PlainClass> named(String name, ClassLoader loader) {
        PlainClass plain = new PlainClass();
        try {
            Class<?> entry = Class.forName(name, false, loader);
            plain.constructor = entry.getDeclaredConstructor();
            plain.constructor.setAccessible(true);
            for (Class<?> type = entry; type != null && type != Object.class; type = type.getSuperclass()) {
                if (!plain.learn(type)) {
                    return Optional.empty();
                }
            }
            return Optional.of(plain);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError leftToTheFramework) {
            return Optional.empty();
        }
    }

    boolean hasTest(String name) {
        return tests.containsKey(name);
    }

    /** What was thrown first, or null. */
    Throwable call(String test) {
        Object instance;
        try {
            instance = constructor.newInstance();
        } catch (ReflectiveOperationException | LinkageError fault) {
            return unwrapped(fault);
        }
        Throwable first = null;
        for (Method setUp : setUps) {
            first = first == null ? thrownBy(setUp, instance) : first;
        }
        first = first == null ? thrownBy(tests.get(test), instance) : first;
        for (Method tearDown : tearDowns) {
            Throwable thrown = thrownBy(tearDown, instance);
            first = first == null ? thrown : first;
        }
        return first;
    }

    /** Returns false if the type needs the framework. Subclasses come first. */
    private boolean learn(Class<?> type) {
        boolean hasMarkedField = Arrays.stream(type.getDeclaredFields()).anyMatch(field -> !marksOf(field).isEmpty());
        if (hasMarkedField || !marksOf(type).isEmpty() || type.getInterfaces().length > 0) {
            return false;
        }
        Set<String> roles = new HashSet<>();
        Method[] methods = type.getDeclaredMethods();
        for (Method method : methods) {
            List<String> marks = marksOf(method);
            boolean isSimple = marks.size() == 1 && method.getParameterCount() == 0;
            boolean canBeCalled = isSimple && !namesInSubclasses.contains(method.getName());
            method.setAccessible(true);
            if (marks.stream().anyMatch(mark -> mark.startsWith(API + "Before") || mark.startsWith(API + "After"))) {
                if (!canBeCalled || !marks.get(0).endsWith("Each") || !roles.add(marks.get(0))) {
                    return false;
                } else if (marks.contains(API + "BeforeEach")) {
                    setUps.add(0, method);
                } else {
                    tearDowns.add(method);
                }
            } else if (canBeCalled && marks.contains(API + "Test")) {
                tests.put(method.getName(), method);
            }
        }
        Arrays.stream(methods).forEach(method -> namesInSubclasses.add(method.getName()));
        return true;
    }

    /** Any other annotation may bring in an extension. */
    private static List<String> marksOf(AnnotatedElement element) {
        List<String> names = new ArrayList<>();
        for (Annotation annotation : element.getDeclaredAnnotations()) {
            names.add(annotation.annotationType().getName());
        }
        names.removeAll(HARMLESS);
        return names;
    }

    private static Throwable thrownBy(Method method, Object instance) {
        try {
            method.invoke(instance);
            return null;
        } catch (ReflectiveOperationException | LinkageError fault) {
            return unwrapped(fault);
        }
    }

    /** As the Platform does, it lets a lack of memory end the run. */
    private static Throwable unwrapped(Throwable fault) {
        Throwable thrown = fault instanceof InvocationTargetException ? fault.getCause() : fault;
        if (thrown instanceof OutOfMemoryError) {
            throw (OutOfMemoryError) thrown;
        }
        return thrown;
    }
}
