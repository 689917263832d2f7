package fltool.recorder.frameworks;

import fltool.recorder.session.Recording;
import fltool.recorder.session.Scope;
import fltool.recorder.session.Session;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** TestNG under its own runner, followed by a listener that is made at run time. */
final class TestNg implements InvocationHandler {
    private final Object run;

    private TestNg(Object run) {
        this.run = run;
    }

    static void started(Object run) throws ReflectiveOperationException {
        // The JUnit Platform's engine finds its tests by a dry run, in which all pass and none runs.
        if (Boolean.getBoolean("testng.mode.dryrun") || !Session.listensTo(run)) {
            return;
        }
        ClassLoader loader = run.getClass().getClassLoader();
        Class<?>[] kinds = {
            Class.forName("org.testng.ITestListener", false, loader),
            Class.forName("org.testng.IConfigurationListener", false, loader)
        };
        Object listener = Proxy.newProxyInstance(loader, kinds, new TestNg(run));
        adder(run.getClass(), loader).invoke(run, listener);
        Session.start(new Scope(run, run, false, "testng", "", ""), null);
    }

    private static Method adder(Class<?> runner, ClassLoader loader) throws ReflectiveOperationException {
        try {
            return runner.getMethod("addListener", Class.forName("org.testng.ITestNGListener", false, loader));
        } catch (NoSuchMethodException olderRelease) {
            return runner.getMethod("addListener", Object.class);
        }
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
        String name = method.getName();
        if (name.equals("equals")) {
            return proxy == arguments[0];
        } else if (name.equals("hashCode")) {
            return System.identityHashCode(proxy);
        } else if (name.equals("toString")) {
            return "fltool";
        } else if (method.getReturnType() == boolean.class) {
            return true;
        }
        try {
            // Newer releases also call overloads with a second argument.
            if (arguments != null && arguments.length == 1) {
                handle(name, arguments[0]);
            }
        } catch (Throwable fault) {
            Recording.eventLost(fault);
        }
        return null;
    }

    private void handle(String event, Object result) throws ReflectiveOperationException {
        switch (event) {
            case "onTestStart":
                Session.start(scopeOf(result, true), null);
                break;
            case "onTestFailure":
            case "onTestFailedWithTimeout":
                Session.failed(run, result, thrownIn(result));
                Session.finish(run, result);
                break;
            case "onTestSkipped":
                if ((Boolean) Reflection.callOr(result, "wasRetried", false)) {
                    Session.willBeRetried(run, result, thrownIn(result));
                } else {
                    Session.skipped(run, result);
                }
                Session.finish(run, result);
                break;
            case "onTestSuccess":
            case "onTestFailedButWithinSuccessPercentage":
                Session.finish(run, result);
                break;
            case "onConfigurationSuccess":
                configured(result);
                break;
            case "onConfigurationFailure":
                Session.failedOutsideTests(scopeOf(result, false), thrownIn(result));
                break;
            default:
                break;
        }
    }

    /** TestNG announces a test only after its {@code BeforeMethod}, which JUnit and the corpus count as part of it. */
    private void configured(Object result) throws ReflectiveOperationException {
        Object method = Reflection.call(result, "getMethod");
        if (is(method, "isBeforeMethodConfiguration")) {
            Session.nextTestHasBegun();
        } else if (is(method, "isBeforeClassConfiguration")) {
            Session.setUpFinished(classOf(result));
        } else if (is(method, "isBeforeSuiteConfiguration")
                || is(method, "isBeforeTestConfiguration")
                || is(method, "isBeforeGroupsConfiguration")) {
            Session.setUpFinished("");
        } else {
            Session.tearDownFinished();
        }
    }

    private Scope scopeOf(Object result, boolean isTest) throws ReflectiveOperationException {
        String className = classOf(result);
        Object method = Reflection.call(result, "getMethod");
        String name = Reflection.callOr(method, "getMethodName", "").toString();
        Object[] parameters = (Object[]) Reflection.callOr(result, "getParameters", new Object[0]);
        if (isTest && parameters.length > 0) {
            Object invocation = Reflection.callOr(method, "getCurrentInvocationCount", 0);
            name += "[" + Reflection.callOr(result, "getParameterIndex", invocation) + ']';
        }
        return new Scope(run, result, isTest, className + '#' + name, className, name);
    }

    private static String classOf(Object result) throws ReflectiveOperationException {
        return ((Class<?>) Reflection.call(Reflection.call(result, "getTestClass"), "getRealClass")).getName();
    }

    private static Throwable thrownIn(Object result) throws ReflectiveOperationException {
        return (Throwable) Reflection.call(result, "getThrowable");
    }

    private static boolean is(Object method, String getter) throws ReflectiveOperationException {
        return (Boolean) Reflection.call(method, getter);
    }
}
