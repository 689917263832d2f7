package fltool.recorder.instrument;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Tells the project's own classes from libraries, and production code from tests. */
public final class Project {
    enum Role {
        MAIN,
        TEST
    }

    private static final class Source {
        String path;
        Role role;
        Source namesake;
    }

    private final String root;
    private final Map<String, Source> byFileName = new HashMap<>();
    private final Map<String, String> locations = new ConcurrentHashMap<>();

    private Project(String root) {
        this.root = root;
    }

    /** The first line is the root. Each other is {@code M} or {@code T}, then the relative path of a source file. */
    public static Project read(File index) throws IOException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(new FileInputStream(index), StandardCharsets.UTF_8))) {
            Project project = new Project(slashes(lines.readLine()));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Source source = new Source();
                source.role = line.charAt(0) == 'T' ? Role.TEST : Role.MAIN;
                source.path = "/".concat(line.substring(1));
                source.namesake = project.byFileName.put(lastPart(source.path), source);
            }
            return project;
        }
    }

    /** A path under the root without the root. Any other is left as it is. */
    public String relative(String path) {
        String slashed = slashes(path);
        if (slashed.equals(root)) {
            return "";
        }
        return isInside(slashed) ? slashed.substring(root.length() + 1) : slashed;
    }

    /** The folder or jar that a class came from, or an empty string. */
    String locationOf(ProtectionDomain domain) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        URL url = source == null ? null : source.getLocation();
        if (url == null || !"file".equals(url.getProtocol())) {
            return "";
        }
        String location = locations.get(url.getPath());
        if (location == null) {
            location = resolve(url);
            locations.put(url.getPath(), location);
        }
        return location;
    }

    /** A quick first check, so that the classes of libraries are never parsed. */
    boolean mayOwn(String className, String location) {
        return (!location.isEmpty() && !isLibrary(location)) || byFileName.containsKey(usualFileName(className));
    }

    /** Null if the class is not the project's. */
    Role roleOf(String className, String fileName, String location) {
        String ending = "/" + className.substring(0, className.lastIndexOf('/') + 1) + fileName;
        Role role = roleAmong(fileName, ending, location);
        // javac lets a file lie outside its package's folder.
        return role == null && isInside(location) && !isJar(location) ? roleAmong(fileName, "", location) : role;
    }

    static String usualFileName(String className) {
        String name = lastPart(className);
        int nested = name.indexOf('$', 1);
        return (nested < 0 ? name : name.substring(0, nested)).concat(".java");
    }

    private Role roleAmong(String fileName, String ending, String location) {
        Role role = null;
        for (Source source = byFileName.get(fileName); source != null; source = source.namesake) {
            if (source.path.endsWith(ending) && (!isLibrary(location) || wasInstalledFrom(source, location))) {
                if (role != null && role != source.role) {
                    return lastPart(location).toLowerCase(Locale.ROOT).contains("test") ? Role.TEST : Role.MAIN;
                }
                role = source.role;
            }
        }
        return role;
    }

    /** A build also loads other releases of the project itself. Maven, for one, runs on Commons Lang. */
    private boolean isLibrary(String location) {
        return isJar(location) && (!isInside(location) || location.indexOf("/.", root.length()) >= 0);
    }

    /** After {@code mvn install}, a module's tests may take its siblings from the local repository. */
    private boolean wasInstalledFrom(Source source, String jar) {
        int sourceTree = source.path.indexOf("/src/");
        if (sourceTree < 0) {
            return false;
        }
        File built = new File(root + source.path.substring(0, sourceTree) + "/target/" + lastPart(jar));
        return built.isFile() && built.length() == new File(jar).length();
    }

    private boolean isInside(String path) {
        return path.startsWith(root) && path.startsWith("/", root.length());
    }

    private static boolean isJar(String location) {
        return location.endsWith(".jar");
    }

    private static String resolve(URL url) {
        try {
            return slashes(new File(url.toURI()).getCanonicalPath());
        } catch (URISyntaxException | IOException | IllegalArgumentException | SecurityException notEncoded) {
            return slashes(new File(url.getPath()).getPath());
        }
    }

    private static String lastPart(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static String slashes(String path) {
        return path.replace(File.separatorChar, '/');
    }
}
