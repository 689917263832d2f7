package fltool.recorder.frameworks;

import fltool.recorder.session.Session;
import java.util.Map;

/**
 * Keeps the recorder out of processes that run none of the build's tests. A JVM announces JAVA_TOOL_OPTIONS on standard
 * error, which would fail a test that checks its child's output, or a build that allows no Javadoc warnings.
 */
final class ChildProcesses {
    private static final String VARIABLE = "JAVA_TOOL_OPTIONS";
    private static final String OUR_OPTION = " ?\"-javaagent:[^\"]*fltool-agent\\.jar=[^\"]*\"";
    private static final String JDK_TOOL = "(?s).*[/\\\\]bin[/\\\\](javadoc|javac|jdeps|jlink)\\b.*";

    private ChildProcesses() {}

    static void starting(ProcessBuilder builder) {
        if (!Session.isActive() && !String.join(" ", builder.command()).matches(JDK_TOOL)) {
            return;
        }
        Map<String, String> environment = builder.environment();
        String options = environment.get(VARIABLE);
        String others = options == null ? "" : options.replaceAll(OUR_OPTION, "");
        if (others.isEmpty()) {
            environment.remove(VARIABLE);
        } else {
            environment.put(VARIABLE, others);
        }
    }
}
