import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles one file and runs some tests, again and again. Its arguments are the CPU seconds that a test may take, then
 * the project's class folders. Libraries are on its own class path, so they stay warm.
 *
 * <p>A request is a line of URL-encoded words: {@code compile SOURCE FOLDER}, or {@code run FOLDER ID...}. The answer is
 * any number of {@code failed ID}, {@code slow ID} and {@code error}, then {@code done SCOPES}. JUnit is called by
 * reflection, because a project has only one of its two interfaces.
 */
public final class FaultRunner {
    private static final String PLATFORM = "org.junit.platform.";
    private static final int SLOW_SHARE_OF_LIMIT = 8;
    private static final int WALL_SECONDS_PER_CPU_SECOND = 10;
    private static final int COLD_START_FACTOR = 3;
    private static final PrintStream ANSWERS = System.out;
    private static final OperatingSystemMXBean SYSTEM = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    private final List<File> folders = new ArrayList<>();
    private final long limit;
    private Object launcher;
    private boolean warm;

    private volatile String currentTest = "";
    private volatile long cpuAtStart;
    private volatile long wallAtStart;

    private FaultRunner(String[] arguments) throws Exception {
        limit = (long) (Double.parseDouble(arguments[0]) * 1e9);
        for (int at = 1; at < arguments.length; at++) {
            folders.add(new File(arguments[at]));
        }
        List<File> classPath = new ArrayList<>(folders);
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator)) {
            classPath.add(new File(jar));
        }
        files.setLocation(StandardLocation.CLASS_PATH, classPath);
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        FaultRunner runner = new FaultRunner(arguments);
        answer("done", "0");
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            List<String> words = new ArrayList<>();
            for (String word : line.split(" ")) {
                words.add(URLDecoder.decode(word, StandardCharsets.UTF_8));
            }
            if (words.get(0).equals("compile")) {
                runner.compile(new File(words.get(1)), new File(words.get(2)));
            } else {
                runner.run(new File(words.get(1)), words.subList(2, words.size()));
            }
            answer("done", String.valueOf(scopesRecorded()));
        }
        Runtime.getRuntime().halt(0);
    }

    private void compile(File source, File output) throws Exception {
        files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(output));
        List<String> options = List.of("-g", "-parameters", "-proc:none", "-nowarn", "-XDstringConcat=inline");
        if (!compiler.getTask(Writer.nullWriter(), files, null, options, null, files.getJavaFileObjects(source)).call()) {
            answer("error", "");
        }
    }

    /** A test that fails halfway may leave the JVM's defaults changed, so they are put back. */
    private void run(File overlay, List<String> ids) throws Exception {
        Properties properties = (Properties) System.getProperties().clone();
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        try (URLClassLoader loader = projectLoader(overlay)) {
            Thread tests = new Thread(() -> runAll(loader, ids), "main");
            tests.setContextClassLoader(loader);
            begin("");
            tests.start();
            watch(tests);
        }
        warm = true;
        System.setProperties(properties);
        Locale.setDefault(locale);
        TimeZone.setDefault(zone);
    }

    /** A thread cannot be stopped safely, so a hang ends the JVM. CPU time makes the limit hold on a busy machine. */
    private void watch(Thread tests) throws InterruptedException {
        long allowed = warm ? limit : limit * COLD_START_FACTOR;
        for (tests.join(100); tests.isAlive(); tests.join(100)) {
            if (tookOver(allowed)) {
                answer("slow", currentTest);
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private boolean tookOver(long nanoseconds) {
        return SYSTEM.getProcessCpuTime() - cpuAtStart > nanoseconds
                || System.nanoTime() - wallAtStart > nanoseconds * WALL_SECONDS_PER_CPU_SECOND;
    }

    private void begin(String id) {
        cpuAtStart = SYSTEM.getProcessCpuTime();
        wallAtStart = System.nanoTime();
        currentTest = id;
    }

    private void end(String id, boolean failed) {
        if (failed) {
            answer("failed", id);
        } else if (warm && tookOver(limit / SLOW_SHARE_OF_LIMIT)) {
            answer("slow", id);
        }
        begin("");
    }

    /** The project's classes win over any copy of them in a library, as they do under Surefire. */
    private URLClassLoader projectLoader(File overlay) throws Exception {
        List<URL> urls = new ArrayList<>(List.of(overlay.toURI().toURL()));
        for (File folder : folders) {
            urls.add(folder.toURI().toURL());
        }
        return new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getSystemClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) {
                    return loaded;
                }
                boolean isOwn = !name.startsWith("java.") && findResource(name.replace('.', '/') + ".class") != null;
                return isOwn ? findClass(name) : getParent().loadClass(name);
            }
        };
    }

    private void runAll(ClassLoader loader, List<String> ids) {
        try {
            List<Object> selectors = new ArrayList<>();
            for (String id : ids) {
                if (id.startsWith("[engine:")) {
                    Class<?> selecting = type(PLATFORM + "engine.discovery.DiscoverySelectors");
                    selectors.add(selecting.getMethod("selectUniqueId", String.class).invoke(null, id));
                } else {
                    runOnJUnit4(loader, id);
                }
            }
            if (!selectors.isEmpty()) {
                runOnPlatform(selectors);
            }
        } catch (Exception | LinkageError fault) {
            answer("error", String.valueOf(fault.getCause() == null ? fault : fault.getCause()));
        }
    }

    /** The id reads {@code method(class)}. */
    private void runOnJUnit4(ClassLoader loader, String id) throws Exception {
        int bracket = id.lastIndexOf('(');
        Class<?> testClass = loader.loadClass(id.substring(bracket + 1, id.length() - 1));
        Class<?> requests = type("org.junit.runner.Request");
        Class<?> core = type("org.junit.runner.JUnitCore");
        begin(id);
        Object request = requests.getMethod("method", Class.class, String.class).invoke(null, testClass, id.substring(0, bracket));
        Object result = core.getMethod("run", requests).invoke(core.getConstructor().newInstance(), request);
        end(id, !(Boolean) get(result, "wasSuccessful"));
    }

    private void runOnPlatform(List<Object> selectors) throws Exception {
        Class<?> builders = type(PLATFORM + "launcher.core.LauncherDiscoveryRequestBuilder");
        Object builder = builders.getMethod("request").invoke(null);
        builders.getMethod("selectors", List.class).invoke(builder, selectors);
        builders.getMethod("configurationParameter", String.class, String.class)
                .invoke(builder, "junit.jupiter.execution.parallel.enabled", "false");
        if (launcher == null) {
            launcher = type(PLATFORM + "launcher.core.LauncherFactory").getMethod("create").invoke(null);
        }
        Class<?> listenerType = type(PLATFORM + "launcher.TestExecutionListener");
        Object[] listeners = (Object[]) java.lang.reflect.Array.newInstance(listenerType, 1);
        listeners[0] = Proxy.newProxyInstance(listenerType.getClassLoader(), new Class<?>[] {listenerType}, listener());
        type(PLATFORM + "launcher.Launcher")
                .getMethod("execute", type(PLATFORM + "launcher.LauncherDiscoveryRequest"), listeners.getClass())
                .invoke(launcher, get(builder, "build"), listeners);
    }

    private InvocationHandler listener() {
        return (proxy, method, arguments) -> {
            if (method.getName().equals("executionStarted")) {
                begin((String) get(arguments[0], "getUniqueId"));
            } else if (method.getName().equals("executionFinished")) {
                end((String) get(arguments[0], "getUniqueId"), get(arguments[1], "getStatus").toString().equals("FAILED"));
            }
            return method.getDeclaringClass() == Object.class ? method.invoke(this, arguments) : null;
        };
    }

    /** By this count, the one recording of this JVM is cut into runs. */
    private static int scopesRecorded() throws ReflectiveOperationException {
        Field count = type("fltool.recorder.session.Session").getDeclaredField("scopeCount");
        count.setAccessible(true);
        return count.getInt(null);
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return ClassLoader.getSystemClassLoader().loadClass(name);
    }

    private static Object get(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }

    /** The JVM itself may write here too, so an answer has a line and a mark of its own. */
    private static void answer(String kind, String text) {
        ANSWERS.print("\nfltool " + kind + " " + URLEncoder.encode(text, StandardCharsets.UTF_8) + "\n");
        ANSWERS.flush();
    }
}
