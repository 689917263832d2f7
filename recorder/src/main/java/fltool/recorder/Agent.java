package fltool.recorder;

import fltool.recorder.entry.Environment;
import fltool.recorder.entry.Internals;
import fltool.recorder.instrument.Project;
import fltool.recorder.instrument.Transformer;
import fltool.recorder.session.Recording;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URLDecoder;

/** The entry point. The option is {@code FOLDER} or {@code FOLDER,TASK}, each URL-encoded. */
public final class Agent {
    private static boolean started;

    private Agent() {}

    public static void premain(String option, Instrumentation instrumentation) {
        if (started) {
            return;
        }
        started = true;
        try {
            Internals.use(instrumentation);
            Project project = join(option);
            if (project == null) {
                return;
            }
            // Transformers that can retransform run after those that cannot, whatever the order of the agents.
            // So JaCoCo sees the original bytes, and its class ids still match.
            instrumentation.addTransformer(new Transformer(project), true);
        } catch (Throwable fault) {
            // An exception from here would end the JVM, and with it the build.
            System.err.println("fltool: this JVM is not recorded: " + fault);
        }
    }

    /** Null if this JVM has outlived the run that set the option. */
    private static Project join(String option) throws IOException {
        String[] parts = option.split(",");
        File folder = new File(URLDecoder.decode(parts[0], "UTF-8"));
        File index = new File(folder, "project.txt");
        if (!index.isFile()) {
            return null;
        }
        Project project = Project.read(index);
        Recording.configure(folder, project, parts.length > 1 ? URLDecoder.decode(parts[1], "UTF-8") : "");
        Environment.option = option;
        // Where every JVM is to inherit the agent, the environment is restored only when a test starts.
        if (!new File(folder, "every-jvm").exists()) {
            Environment.restore();
        }
        return project;
    }
}
