package org.gradle.launcher;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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
        // The wrapper has made a loader for Gradle's jar, and an installed Gradle has the jar on its class path.
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        List<URL> namesakes = Collections.list(usual.getResources(NAME.replace('.', '/') + ".class"));
        URL jar = ((JarURLConnection) namesakes.get(namesakes.size() - 1).openConnection()).getJarFileURL();
        GradleFirst loader = new GradleFirst(jar, usual.getParent());
        Thread.currentThread().setContextClassLoader(loader);
        try {
            loader.realMain().getMethod("main", String[].class).invoke(null, (Object) all.toArray(new String[0]));
        } catch (InvocationTargetException fromGradle) {
            throw fromGradle.getCause();
        }
    }

    private static final class GradleFirst extends URLClassLoader {
        GradleFirst(URL jar, ClassLoader parent) {
            super(new URL[] {jar}, parent);
        }

        Class<?> realMain() throws ClassNotFoundException {
            return findClass(NAME);
        }
    }
}
