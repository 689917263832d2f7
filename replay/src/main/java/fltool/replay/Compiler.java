package fltool.replay;

import fltool.replay.session.Channel;
import fltool.replay.session.Stacks;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * A javac that stays warm. A request is {@code compile COUNT FILE... OPTION...}. It is answered with {@code error FILE
 * LINE CODE MESSAGE} for each error, and then {@code done}. On a JRE, the only answer is {@code no-compiler}.
 */
public final class Compiler {
    private Compiler() {}

    public static void main(String[] arguments) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            Channel.send("no-compiler");
            return;
        }
        for (String[] request = Channel.receive(); request != null; request = Channel.receive()) {
            List<String> words = Arrays.asList(request);
            int optionsStart = 2 + Integer.parseInt(words.get(1));
            List<String> options = new ArrayList<>(words.subList(optionsStart, words.size()));
            // From JDK 23 on, processors on the class path run only on request.
            if (javac.isSupportedOption("-proc:full") >= 0 && options.stream().noneMatch(o -> o.startsWith("-proc:"))) {
                options.add("-proc:full");
            }
            compile(javac, words.subList(2, optionsStart), options);
            Channel.send("done");
        }
        Runtime.getRuntime().halt(0);
    }

    /** A file manager remembers options and the contents of jars, so each request has its own. */
    private static void compile(JavaCompiler javac, List<String> paths, List<String> options) throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        StringWriter log = new StringWriter();
        try (StandardJavaFileManager files = javac.getStandardFileManager(diagnostics, Locale.ROOT, null)) {
            Iterable<? extends JavaFileObject> sources = files.getJavaFileObjectsFromStrings(paths);
            boolean succeeded = javac.getTask(log, files, diagnostics, options, null, sources).call();
            List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>(diagnostics.getDiagnostics());
            errors.removeIf(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.ERROR);
            for (Diagnostic<? extends JavaFileObject> error : errors) {
                String path = error.getSource() == null ? "" : new File(error.getSource().getName()).getPath();
                long line = Math.max(error.getLineNumber(), 0);
                Channel.send("error", path, line, error.getCode(), error.getMessage(Locale.ROOT));
            }
            if (!succeeded && errors.isEmpty()) {
                Channel.send("error", "", 0, "fltool.compiler.failed", log);
            }
        } catch (RuntimeException | LinkageError badOptionOrProcessor) {
            Channel.send("error", "", 0, "fltool.compiler.failed", Stacks.of(badOptionOrProcessor));
        }
    }
}
