package fltool.recorder.entry;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;

/**
 * Decides which JVMs get the agent, for every way in. It runs in Maven, in Gradle's daemon and as a program, and so
 * uses nothing else of the recorder.
 */
public final class Admission {
    /** With one of these options, a JVM that is given an agent does not start or does not do its job. */
    private static final Pattern EXCLUDES_AGENTS = Pattern.compile("-XX:ArchiveClassesAtExit|-XX:\\+AutoCreateShared"
            + "|-XX:\\+RecordDynamicDumpInfo|-Xshare:(on|dump)|-XX:AOT(Mode|CacheOutput)|--limit-modules"
            + "|-Xmx[1-7][mM]\\b");

    private static final Pattern UNFIT_RELEASE =
            Pattern.compile("(?m)^JAVA_VERSION=\"1\\.[0-7]\\b|^MODULES=(?!.*java\\.instrument)");
    private static final Pattern FRAMEWORK_NAME = Pattern.compile("(?i)junit|testng");
    private static final List<String> FRAMEWORK_CLASSES = Arrays.asList(
            "junit/framework/TestCase.class", "org/junit/platform/launcher/Launcher.class", "org/testng/TestNG.class");

    private Admission() {}

    /**
     * Exits with 0 if this very {@code java} should get the agent. The arguments are {@code tests} or {@code build},
     * then all options and arguments that it is about to be given.
     */
    public static void main(String[] arguments) throws IOException {
        List<String> words = withFilesRead(Arrays.asList(arguments).subList(1, arguments.length));
        boolean isWanted = arguments[0].equals("build") || reachesFramework(words);
        String java = System.getProperty("java.home") + "/bin/java";
        System.exit(isWanted && takesAgent(java, String.join(" ", words)) ? 0 : 1);
    }

    /** Whether the {@code java} at this path behaves as usual when the agent is added to these options. */
    public static boolean takesAgent(String java, String options) throws IOException {
        if (EXCLUDES_AGENTS.matcher(options).find()) {
            return false;
        }
        File home = new File(java).getCanonicalFile().getParentFile().getParentFile();
        if (home == null) {
            return true;
        }
        File release = new File(home.getName().equals("jre") ? home.getParentFile() : home, "release");
        return !release.isFile() || !UNFIT_RELEASE.matcher(read(release)).find();
    }

    private static List<String> withFilesRead(List<String> arguments) throws IOException {
        List<String> words = new ArrayList<>();
        for (String argument : arguments) {
            words.add(argument);
            // A pipe can be read only once, and is left to the JVM.
            if (argument.startsWith("@") && new File(argument.substring(1)).isFile() && !argument.startsWith("@/dev/")) {
                words.addAll(Arrays.asList(read(new File(argument.substring(1))).split("[\\s\"']+")));
            }
        }
        return words;
    }

    /** Any word may be a path or a class, so there is no need to know each release's options. */
    private static boolean reachesFramework(List<String> words) {
        for (String word : words) {
            String paths = word.startsWith("-") ? word.substring(word.indexOf('=') + 1) : word;
            for (String entry : paths.split(File.pathSeparator)) {
                File file = new File(entry.endsWith("*") ? entry.substring(0, entry.length() - 1) + "." : entry);
                File[] inside = file.listFiles();
                for (File candidate : inside == null ? new File[] {file} : inside) {
                    boolean counts = inside == null || candidate.getName().endsWith(".jar");
                    if (counts && isFramework(candidate)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean isFramework(File file) {
        if (FRAMEWORK_NAME.matcher(file.getName()).find()) {
            return true;
        }
        if (!file.getName().endsWith(".jar")) {
            return false;
        }
        try (JarFile jar = new JarFile(file)) {
            for (String name : FRAMEWORK_CLASSES) {
                if (jar.getEntry(name) != null) {
                    return true;
                }
            }
            Manifest manifest = jar.getManifest();
            String others = manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
            return others != null && FRAMEWORK_NAME.matcher(others).find();
        } catch (IOException | InvalidPathException unreadable) {
            return false;
        }
    }

    static String read(File file) throws IOException {
        return new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
    }
}
