package fltool.replay.edits;

import fltool.replay.session.Channel;
import fltool.replay.session.Stacks;
import fltool.replay.session.Tally.Status;
import fltool.replay.session.Target;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs Jupiter tests without the JUnit Platform, where they need nothing of it. For a quick test, the Platform takes many
 * times as long as the test itself, and a search runs it thousands of times.
 */
public final class PlainTests {
    private static final String LISTENERS = "META-INF/services/org.junit.platform.launcher.";

    private final Map<String, Optional<PlainClass>> classes = new HashMap<>();
    private final ClassLoader loader;
    private final boolean isConfigured;

    public PlainTests(ClassLoader loader) {
        this.loader = loader;
        isConfigured = Boolean.getBoolean("junit.jupiter.extensions.autodetection.enabled")
                || Stream.of("junit-platform.properties", LISTENERS + "LauncherSessionListener", LISTENERS + "LauncherInterceptor")
                        .anyMatch(name -> loader.getResource(name) != null);
    }

    /** Returns false, and runs nothing, if the test needs its framework. */
    public boolean run(Target target) {
        String name = target.label.replace("()", "");
        String id = "[engine:junit-jupiter]/[class:" + target.owner + "]/[method:" + name + "()]";
        if (isConfigured || !(target.uniqueId.isEmpty() || target.uniqueId.equals(id))) {
            return false;
        }
        Optional<PlainClass> plain = classes.computeIfAbsent(target.owner, owner -> PlainClass.named(owner, loader));
        if (!plain.isPresent() || !plain.get().hasTest(name)) {
            return false;
        }
        Throwable thrown = plain.get().call(name);
        Channel.send("result", target.number, thrown == null ? Status.PASSED : Status.FAILED, 0, id, Stacks.of(thrown));
        Thread.interrupted();
        return true;
    }
}
