package fltool.replay.frameworks;

import fltool.replay.session.Node;
import fltool.replay.session.Tally;
import fltool.replay.session.Tally.Status;
import fltool.replay.session.Target;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.testng.IConfigurationListener;
import org.testng.ITestContext;
import org.testng.ITestListener;
import org.testng.ITestNGListener;
import org.testng.ITestResult;
import org.testng.TestNG;
import org.testng.annotations.Test;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlInclude;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** TestNG under its own runner. A row runs with the other rows of its method. */
final class TestNg implements Framework {
    @Override
    public void run(Class<?> entry, List<Target> targets, Tally tally) {
        Map<String, Method> methods = methodsOf(entry);
        Set<String> included = new LinkedHashSet<>();
        boolean runsAll = false;
        for (Target target : targets) {
            Method method = methods.get(target.method());
            if (target.owner.equals(entry.getName()) && (method != null || target.isWholeClass)) {
                target.isWholeClass |= method != null && isConfiguration(method);
                runsAll |= target.isWholeClass ? !methods.isEmpty() : !include(target.method(), methods, included);
            }
        }
        if (included.isEmpty() && !runsAll) {
            return;
        }
        Node root = new Node(null).ofClass(entry.getName());
        root.isClass = true;
        Listener listener = new Listener(root, tally);
        TestNG testNg = new TestNG(false);
        testNg.setVerbose(0);
        testNg.setOutputDirectory(System.getProperty("fltool.replay.reports"));
        testNg.setXmlSuites(Collections.singletonList(suiteOf(entry, runsAll ? new LinkedHashSet<>() : included)));
        testNg.addListener((ITestNGListener) listener);
        tally.started(root);
        testNg.run();
        tally.finished(root, listener.thrownInSetUp == null ? Status.PASSED : Status.FAILED, listener.thrownInSetUp);
    }

    /** The tests and configuration methods, inherited ones too. */
    private static Map<String, Method> methodsOf(Class<?> entry) {
        Map<String, Method> methods = new HashMap<>();
        boolean allAreTests = false;
        for (Class<?> type = entry; type != null; type = type.getSuperclass()) {
            allAreTests |= type.isAnnotationPresent(Test.class);
        }
        List<Method> candidates = new ArrayList<>(Arrays.asList(entry.getMethods()));
        for (Class<?> type = entry; type != null; type = type.getSuperclass()) {
            candidates.addAll(Arrays.asList(type.getDeclaredMethods()));
        }
        for (Method method : candidates) {
            if (allAreTests || method.isAnnotationPresent(Test.class) || isConfiguration(method)) {
                methods.putIfAbsent(method.getName(), method);
            }
        }
        return methods;
    }

    private static boolean isConfiguration(Method method) {
        for (Annotation annotation : method.getAnnotations()) {
            if (annotation.annotationType().getName().matches("org\\.testng\\.annotations\\.(Before|After).*")) {
                return true;
            }
        }
        return false;
    }

    /** Adds a method with those that it depends on. False if it depends on a group or pattern. */
    private static boolean include(String name, Map<String, Method> methods, Set<String> included) {
        if (!methods.containsKey(name)) {
            return false;
        }
        Test test = methods.get(name).getAnnotation(Test.class);
        if (!included.add(name) || test == null) {
            return true;
        }
        boolean isComplete = test.dependsOnGroups().length == 0;
        for (String earlier : test.dependsOnMethods()) {
            isComplete &= include(earlier, methods, included);
        }
        return isComplete;
    }

    private static XmlSuite suiteOf(Class<?> entry, Set<String> methods) {
        XmlClass xmlClass = new XmlClass(entry);
        for (String method : methods) {
            xmlClass.getIncludedMethods().add(new XmlInclude(method, xmlClass.getIncludedMethods().size()));
        }
        XmlSuite suite = new XmlSuite();
        suite.setName("fltool");
        XmlTest test = new XmlTest(suite);
        test.setName("fltool");
        test.setXmlClasses(new ArrayList<>(Collections.singletonList(xmlClass)));
        return suite;
    }

    /** Before TestNG 7, listeners have no default methods. */
    private static final class Listener implements ITestListener, IConfigurationListener {
        private final Node root;
        private final Tally tally;
        private final Map<String, Integer> rowsSoFar = new HashMap<>();
        private final ThreadLocal<Node> open = new ThreadLocal<>();
        Throwable thrownInSetUp;

        Listener(Node root, Tally tally) {
            this.root = root;
            this.tally = tally;
        }

        @Override
        public synchronized void onTestStart(ITestResult result) {
            String method = result.getMethod().getMethodName();
            int row = rowsSoFar.merge(method, 1, Integer::sum) - 1;
            String listed = Arrays.toString(result.getParameters());
            Node node = new Node(root).named(method).named(result.getName());
            node.id = root.className + "#" + method + (result.getParameters().length == 0 ? "" : "[" + row + "]");
            node.isTest = true;
            // By its number, or by its parameters, after which Surefire counts from 0 or from 1.
            node.named(method + "[row " + row + "]").named(method + listed);
            node.named(method + listed + "(" + row + ")").named(method + listed + "(" + (row + 1) + ")");
            // Since 3.6, Surefire runs TestNG on the JUnit Platform, which names a row by its types and number.
            node.named(method + parameterTypes(result) + "[" + row + "]");
            open.set(node);
            tally.started(node);
        }

        private static String parameterTypes(ITestResult result) {
            StringJoiner types = new StringJoiner(", ", "(", ")");
            for (Class<?> type : result.getMethod().getConstructorOrMethod().getParameterTypes()) {
                types.add(type.getName());
            }
            return types.toString();
        }

        @Override
        public void onTestSuccess(ITestResult result) {
            finish(result, Status.PASSED, null);
        }

        @Override
        public void onTestFailure(ITestResult result) {
            finish(result, Status.FAILED, result.getThrowable());
        }

        @Override
        public void onTestFailedButWithinSuccessPercentage(ITestResult result) {
            finish(result, Status.PASSED, null);
        }

        @Override
        public void onTestSkipped(ITestResult result) {
            if (wasRetried(result)) {
                // The next try answers for this row.
                forgetTry(result);
            } else {
                finish(result, thrownInSetUp == null ? Status.SKIPPED : Status.FAILED, thrownInSetUp);
            }
        }

        @Override
        public void onConfigurationFailure(ITestResult result) {
            if (thrownInSetUp == null) {
                thrownInSetUp = result.getThrowable();
                root.id = root.className + "#" + result.getMethod().getMethodName();
            }
        }

        @Override
        public void onConfigurationSuccess(ITestResult result) {}

        @Override
        public void onConfigurationSkip(ITestResult result) {}

        @Override
        public void onStart(ITestContext context) {}

        @Override
        public void onFinish(ITestContext context) {}

        private void finish(ITestResult result, Status status, Throwable thrown) {
            if (open.get() == null) {
                onTestStart(result);
            }
            tally.finished(open.get(), status, thrown);
            open.remove();
        }

        private synchronized void forgetTry(ITestResult result) {
            rowsSoFar.merge(result.getMethod().getMethodName(), -1, Integer::sum);
            open.remove();
        }

        private static boolean wasRetried(ITestResult result) {
            try {
                return result.wasRetried();
            } catch (NoSuchMethodError beforeTestNg7) {
                return false;
            }
        }
    }
}
