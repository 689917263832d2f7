package fltool.recorder.session;

import fltool.recorder.entry.Environment;
import fltool.recorder.entry.Internals;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * How this JVM was started, so that its tests can be run again in the same way. A launch holds secrets, and is
 * therefore a file of its own that never leaves the run's folder.
 */
final class Launch {
    private static final String AGENT = "fltool-agent.jar=";

    private final StringBuilder text = new StringBuilder();

    private Launch() {}

    /** Call it on the thread that runs the tests. It never throws: without a launch, the tests are still recorded. */
    static void save(File file, String task) {
        try {
            Launch launch = new Launch();
            launch.describe(task);
            launch.write(file);
        } catch (Exception | LinkageError refused) {
            file.delete();
        }
    }

    private void describe(String task) throws ReflectiveOperationException {
        add("java", "home", System.getProperty("java.home"));
        add("folder", "", new File("").getAbsolutePath());
        for (String option : options()) {
            if (!option.contains(AGENT)) {
                add("option", "", option);
            }
        }
        Properties properties = System.getProperties();
        for (String name : properties.stringPropertyNames()) {
            if (!name.endsWith(".debug") || !String.valueOf(properties.getProperty(name)).contains(AGENT)) {
                add("property", name, properties.getProperty(name));
            }
        }
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            if (!variable.getKey().equals(Environment.RUN)) {
                add("env", variable.getKey(), variable.getValue());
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
    private static List<String> options() throws ReflectiveOperationException {
        if (!Internals.hasModules()) {
            return ManagementFactory.getRuntimeMXBean().getInputArguments();
        }
        Internals.open("jdk.internal.misc");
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
