package fltool.recorder.entry;

import java.io.File;
import java.lang.reflect.Field;
import java.util.Map;

/** Takes the way in out of this JVM's environment, so that neither its code nor its children see it. */
public final class Environment {
    /** Names the run's folder in every process of the build. */
    public static final String RUN = "FLTOOL_RUN";

    /** The option that this JVM's agent was given. */
    public static volatile String option = "";

    private static final String[] CARRIERS = {
        "JAVA_TOOL_OPTIONS", "MAVEN_DEBUG_OPTS", "MAVEN_OPTS", "MAVEN_CMD_LINE_ARGS", "GRADLE_OPTS", "PATH"
    };
    private static final String OUR_OPTION =
            " ?(\"-[^\"]*fltool-(agent|gradle)\\.jar[^\"]*\"|-\\S*fltool-agent\\.jar\\S*)";
    private static final String OUR_PROGRAMS = "[^:]*/fltool-programs-\\w+/bin".concat(File.pathSeparator);

    private static volatile boolean restored;

    private Environment() {}

    /** If the JVM refuses, the variables stay, and its children get the same ones. */
    public static void restore() {
        try {
            for (String name : CARRIERS) {
                if (String.valueOf(System.getenv(name)).contains("fltool-")) {
                    removeFrom(writable());
                    restored = true;
                    return;
                }
            }
        } catch (ReflectiveOperationException | RuntimeException refused) {
            // Only a test that looks for these variables can tell.
        }
    }

    static void removeFrom(Map<String, String> variables) {
        for (String name : CARRIERS) {
            String value = variables.get(name);
            if (value != null && value.contains("fltool-")) {
                String original = value.replaceAll(name.equals("PATH") ? OUR_PROGRAMS : OUR_OPTION, "");
                if (original.isEmpty()) {
                    variables.remove(name);
                } else {
                    variables.put(name, original);
                }
            }
        }
    }

    /** Without this, a child would inherit the variables that the operating system still holds. */
    static void passOn(ProcessBuilder child) {
        if (restored) {
            child.environment();
        }
    }

    @SuppressWarnings("unchecked")
    private static Map<String, String> writable() throws ReflectiveOperationException {
        Internals.open("java.util");
        Field wrapped = System.getenv().getClass().getDeclaredField("m");
        wrapped.setAccessible(true);
        return (Map<String, String>) wrapped.get(System.getenv());
    }
}
