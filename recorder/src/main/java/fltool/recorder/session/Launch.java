package fltool.recorder.session;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/**
 * How this JVM was started, so that its tests can be run again in the same way. A launch holds secrets, and is
 * therefore a file of its own that never leaves the run's folder.
 */
final class Launch {
    private final StringBuilder text = new StringBuilder();

    private Launch() {}

    /** Call it on the thread that runs the tests. It never throws: without a launch, the tests are still recorded. */
    static void save(File file, String task, Instrumentation instrumentation) {
        try {
            Launch launch = new Launch();
            launch.describe(task, instrumentation);
            launch.write(file);
        } catch (Exception | LinkageError refused) {
            file.delete();
        }
    }

    private void describe(String task, Instrumentation instrumentation) throws ReflectiveOperationException {
        add("java", "home", System.getProperty("java.home"));
        add("folder", "", new File("").getAbsolutePath());
        for (String option : options(instrumentation)) {
            if (!option.contains("fltool-agent.jar=")) {
                add("option", "", option);
            }
        }
        Properties properties = System.getProperties();
        for (String name : properties.stringPropertyNames()) {
            add("property", name, properties.getProperty(name));
        }
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            String value = variable.getValue();
            if (variable.getKey().equals("JAVA_TOOL_OPTIONS")) {
                value = value.replaceAll(" ?\"-javaagent:[^\"]*fltool-agent\\.jar=[^\"]*\"", "");
                if (value.isEmpty()) {
                    continue;
                }
            }
            if (!variable.getKey().equals("FLTOOL_RUN")) {
                add("env", variable.getKey(), value);
            }
        }
        addLoader(Thread.currentThread().getContextClassLoader());
        if (!task.isEmpty()) {
            add("task", "", task);
        }
    }

    /** Parents come first, as they do in a search. */
    private void addLoader(ClassLoader loader) {
        ClassLoader system = ClassLoader.getSystemClassLoader();
        if (loader == null || loader == system || loader == system.getParent()) {
            return;
        }
        addLoader(loader.getParent());
        if (loader instanceof URLClassLoader) {
            for (URL url : ((URLClassLoader) loader).getURLs()) {
                add("loader", "", url.toString());
            }
        }
    }

    /** From Java 9 on, java.management is slow to start and may be absent, so its source is asked directly. */
    private static List<String> options(Instrumentation instrumentation) throws ReflectiveOperationException {
        if (System.getProperty("java.specification.version").startsWith("1.")) {
            return ManagementFactory.getRuntimeMXBean().getInputArguments();
        }
        Class<?> module = Class.forName("java.lang.Module");
        Object base = Class.class.getMethod("getModule").invoke(Object.class);
        Object agent = Class.class.getMethod("getModule").invoke(Launch.class);
        Map<String, Set<Object>> exports = Collections.singletonMap("jdk.internal.misc", Collections.singleton(agent));
        Set<?> none = Collections.emptySet();
        Map<?, ?> nothing = Collections.emptyMap();
        Instrumentation.class
                .getMethod("redefineModule", module, Set.class, Map.class, Map.class, Set.class, Map.class)
                .invoke(instrumentation, base, none, exports, nothing, none, nothing);
        Object options = Class.forName("jdk.internal.misc.VM").getMethod("getRuntimeArguments").invoke(null);
        return options == null ? Collections.<String>emptyList() : Arrays.asList((String[]) options);
    }

    private void add(String kind, String name, String value) {
        if (value != null && name.indexOf(0) < 0 && value.indexOf(0) < 0) {
            text.append(kind).append('\0').append(name).append('\0').append(value).append('\0');
        }
    }

    private void write(File file) throws IOException {
        try (OutputStream out = new FileOutputStream(file)) {
            file.setReadable(false, false);
            file.setWritable(false, false);
            file.setReadable(true);
            file.setWritable(true);
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        }
    }
}
