package java.fltool;

import fltool.recorder.frameworks.Hook;

/** What hooked methods call. It is apart from {@link Probes}, whose tables a build tool's own JVM does not need. */
public final class Hooks {
    private Hooks() {}

    public static void hook(int hook, Object self, Object first, Object second) {
        Hook.dispatch(hook, self, first, second);
    }
}
