package fltool.recorder.entry;

import fltool.recorder.session.Session;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the agent to the test JVMs that a build tool forks, and keeps it from the processes that a test starts. */
public final class ChildProcesses {
    private static final String AGENT = "fltool-agent.jar";
    private static final Pattern TEST_JVM = Pattern.compile("surefirebooter|surefireargs|\\.ForkedBooter"
            + "|org\\.junit\\.|junit\\.textui\\.|org\\.testng\\.TestNG|\\.JUnitTestRunner|junit-platform-console"
            + "|org\\.scalatest\\.tools\\.Runner|tycho\\.surefire");
    private static final Pattern JAVA = Pattern.compile("(?s)(.*[/\\\\])?java(\\.exe)?");
    private static final String SHELL_WORD = "(?:'[^']*'|\"[^\"]*\"|[^ '\"])++";
    /** Surefire runs {@code sh -c "cd FOLDER && JAVA ..."}, or on Windows {@code cmd /X /C ""JAVA" ..."}. */
    private static final Pattern SH_START = Pattern.compile("(?:cd " + SHELL_WORD + " && )?(" + SHELL_WORD + ") ");

    private static final Pattern CMD_START = Pattern.compile("\"(" + SHELL_WORD + ") ");
    private static final String JDK_TOOL = "(?s).*[/\\\\]bin[/\\\\](javadoc|javac|jdeps|jlink)\\b.*";

    private ChildProcesses() {}

    public static void starting(ProcessBuilder child) throws IOException {
        Environment.passOn(child);
        String whole = String.join(" ", child.command());
        String run = System.getenv(Environment.RUN);
        if (Session.isActive()) {
            withhold(child, whole);
        } else if (run != null && new File(run, "every-jvm").exists()) {
            // The line "Picked up JAVA_TOOL_OPTIONS" would fail a build that allows no warnings.
            if (whole.matches(JDK_TOOL)) {
                Environment.removeFrom(child.environment());
            }
        } else if (run != null && !whole.contains(AGENT) && TEST_JVM.matcher(whole).find()) {
            File option = new File(run, "agent.txt");
            if (option.isFile()) {
                admit(child, Admission.read(option), whole + ' ' + optionsInEnvironment(child));
            }
        }
    }

    /** A test may start a JVM with its own JVM's options. */
    private static void withhold(ProcessBuilder child, String whole) {
        if (whole.contains(AGENT)) {
            List<String> command = new ArrayList<>();
            for (String word : child.command()) {
                if (!word.startsWith("-javaagent:") || !word.contains(AGENT) || !word.endsWith(Environment.option)) {
                    command.add(word);
                }
            }
            child.command(command);
        }
    }

    private static void admit(ProcessBuilder child, String agent, String options) throws IOException {
        List<String> command = new ArrayList<>(child.command());
        int last = command.size() - 1;
        String line = command.get(last);
        if (JAVA.matcher(command.get(0)).matches()) {
            if (Admission.takesAgent(command.get(0), options)) {
                command.add(1, agent);
            }
        } else if (last > 1 && command.get(last - 1).matches("-c|/[cC]")) {
            Matcher start = (command.get(last - 1).equals("-c") ? SH_START : CMD_START).matcher(line);
            String java = start.lookingAt() ? start.group(1).replaceAll("['\"]", "") : "";
            if (JAVA.matcher(java).matches() && Admission.takesAgent(java, options)) {
                command.set(last, start.group() + '"' + agent + "\" " + line.substring(start.end()));
            }
        }
        child.command(command);
    }

    private static String optionsInEnvironment(ProcessBuilder child) {
        return child.environment().get("JAVA_TOOL_OPTIONS") + ' ' + child.environment().get("JDK_JAVA_OPTIONS");
    }
}
