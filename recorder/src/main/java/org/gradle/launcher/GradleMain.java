package org.gradle.launcher;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Stands on the boot path before Gradle's class of this name, and starts that with fltool's init script. An agent could
 * do the same, but a JVM that is given a missing agent does not start, as when a script hands GRADLE_OPTS to a container.
 */
public final class GradleMain {
    private static final String NAME = "org.gradle.launcher.GradleMain";

    private GradleMain() {}

    public static void main(String[] arguments) throws Throwable {
        List<String> all = new ArrayList<>(Arrays.asList(arguments));
        File note = new File(System.getenv("FLTOOL_RUN"), "init-script.txt");
        if (note.isFile()) {
            String script = new String(Files.readAllBytes(note.toPath()), StandardCharsets.UTF_8);
            all.addAll(0, Arrays.asList("--init-script", script));
        }
        // Gradle's wrapper starts it in the same way, so every release must allow it.
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        GradleFirst loader = new GradleFirst(pathOf(usual), usual.getParent());
        Thread.currentThread().setContextClassLoader(loader);
        try {
            loader.realMain().getMethod("main", String[].class).invoke(null, (Object) all.toArray(new String[0]));
        } catch (InvocationTargetException fromGradle) {
            throw fromGradle.getCause();
        }
    }

    /** The wrapper has made a loader for Gradle's jars. An installed Gradle has them on its class path. */
    private static URL[] pathOf(ClassLoader loader) throws MalformedURLException {
        if (loader instanceof URLClassLoader) {
            return ((URLClassLoader) loader).getURLs();
        }
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            path.add(new File(entry).getAbsoluteFile().toURI().toURL());
        }
        return path.toArray(new URL[0]);
    }

    private static final class GradleFirst extends URLClassLoader {
        GradleFirst(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        Class<?> realMain() throws ClassNotFoundException {
            return findClass(NAME);
        }
    }
}
