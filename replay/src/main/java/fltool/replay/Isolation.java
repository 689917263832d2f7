package fltool.replay;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** Gives runs their own copy of the project's classes, and so of their static state, while libraries stay warm. */
final class Isolation extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private Isolation(URL[] folders) {
        super(folders, ClassLoader.getSystemClassLoader());
    }

    static Isolation of(List<String> folders) throws IOException {
        URL[] urls = new URL[folders.size()];
        for (int at = 0; at < urls.length; at++) {
            urls[at] = new File(folders.get(at)).toURI().toURL();
        }
        return new Isolation(urls);
    }

    /** A test that fails halfway may leave the JVM's defaults changed, so they are put back. */
    void run(Runnable tests) {
        Properties properties = (Properties) System.getProperties().clone();
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        PrintStream out = System.out;
        PrintStream err = System.err;
        try {
            Thread.currentThread().setContextClassLoader(this);
            tests.run();
        } finally {
            Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
            System.setProperties(properties);
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
            System.setOut(out);
            System.setErr(err);
        }
    }

    /** The project's classes win over any copy of them in a library, as they do in the build. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            boolean isOwn = !name.startsWith("java.") && findResource(name.replace('.', '/') + ".class") != null;
            return isOwn ? findClass(name) : getParent().loadClass(name);
        }
    }

    @Override
    public URL getResource(String name) {
        URL own = findResource(name);
        return own == null ? getParent().getResource(name) : own;
    }
}
