package fltool.recorder.session;

import fltool.recorder.entry.Environment;
import fltool.recorder.instrument.Project;
import fltool.recorder.session.Scope.Outcome;
import java.fltool.Probes;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** This JVM's file. It is created with the first test, and is readable after every start and end of one. */
public final class Recording {
    static final int SET_UP = 0;
    static final int INITIALIZER = 1;

    private static final byte[] MAGIC_AND_VERSION = "FLTOOLREC\1".getBytes(StandardCharsets.ISO_8859_1);
    private static final int MOST_NOTES = 50;
    private static final Set<String> NOTES = new HashSet<>();
    private static final Set<String> MODULES = new HashSet<>();

    private static File folder;
    private static String name;
    private static String gradleTask;
    private static Project project;
    /** Holds records until there is a file, and is null once writing has failed. */
    private static OutputStream out = new ByteArrayOutputStream();

    private static int[] scratch;
    private static boolean markedAsFailed;

    private Recording() {}

    public static synchronized void configure(File runFolder, Project recorded, String task) {
        gradleTask = task;
        project = recorded;
        folder = runFolder;
        write(new Record('H')
                .time(System.currentTimeMillis())
                .text(runFolder.getName())
                .text(task)
                .text(System.getProperty("java.version")));
    }

    public static synchronized void classLoaded(int firstId, String name, String fileName, String location, int[] lines) {
        write(new Record('C').number(firstId).text(name).text(fileName).text(location).numbers(lines));
    }

    /** A sentence for the user about coverage that was lost. */
    public static synchronized void note(String sentence) {
        if (NOTES.size() < MOST_NOTES && NOTES.add(sentence)) {
            write(new Record('N').text(sentence));
        }
    }

    /** If every event is lost, there is no file for the note, so it also goes to the build's log. */
    public static synchronized void eventLost(Throwable fault) {
        int before = NOTES.size();
        note("The recorder lost a test event: " + fault + ".");
        if (NOTES.size() > before && out instanceof ByteArrayOutputStream) {
            System.err.println("fltool: the recorder cannot follow this test framework: " + fault);
        }
    }

    static synchronized void setUp(int kind, String className, Hits hits) {
        if (hits.ids.size > 0) {
            write(new Record('U').number(kind).text(className).idSet(hits.ids, scratch()));
        }
    }

    static synchronized void started(Scope scope) {
        if (out instanceof ByteArrayOutputStream) {
            Environment.restore();
            createFile();
        }
        String module = scope.parent == null ? module() : "";
        if (scope.parent == null && out != null && MODULES.add(module)) {
            String suffix = MODULES.size() == 1 ? ".launch" : "." + MODULES.size() + ".launch";
            Launch.save(new File(folder, name.concat(suffix)), gradleTask);
        }
        write(new Record('S')
                .number(scope.number)
                .number(scope.parent == null ? 0 : scope.parent.number)
                .number(scope.isTest ? 1 : 0)
                .text(scope.id)
                .text(scope.className)
                .text(scope.name)
                .text(module)
                .text(scope.displayName));
        flush();
    }

    static synchronized void finished(Scope scope, Hits hits, String stackTrace) {
        boolean failed = scope.outcome != Outcome.PASSED && scope.outcome != Outcome.SKIPPED;
        int[][] steps = failed ? hits.steps() : new int[3][0];
        write(new Record('E')
                .number(scope.number)
                .number(scope.outcome.ordinal())
                .number(scope.overlapped ? 1 : 0)
                .text(stackTrace)
                .idSet(hits.ids, scratch())
                .numbers(steps[0])
                .numbers(steps[1])
                .numbers(steps[2])
                .number((int) ((System.nanoTime() - scope.startedNanos) / 1_000_000)));
        flush();
        if (failed && !markedAsFailed) {
            markedAsFailed = mark("failed");
        }
    }

    /** With forkCount=0, all modules share a JVM, and only Surefire's property tells their tests apart. */
    private static String module() {
        try {
            return project.relative(System.getProperty("basedir", new File("").getAbsolutePath()));
        } catch (SecurityException refused) {
            return "";
        }
    }

    private static void createFile() {
        try {
            File file;
            do {
                name = "jvm-" + Long.toHexString(System.nanoTime());
                file = new File(folder, name + ".flrec");
            } while (!file.createNewFile());
            OutputStream plain = new FileOutputStream(file);
            plain.write(MAGIC_AND_VERSION);
            ByteArrayOutputStream early = (ByteArrayOutputStream) out;
            out = new DeflaterOutputStream(plain, new Deflater(Deflater.BEST_SPEED), 1 << 14, true);
            early.writeTo(out);
        } catch (IOException | SecurityException fault) {
            giveUp(fault);
        }
    }

    /** An empty file, by which a green build is known without reading its recordings. */
    private static boolean mark(String marker) {
        try {
            new File(folder, marker).createNewFile();
            return true;
        } catch (IOException | SecurityException refused) {
            return false;
        }
    }

    private static void write(Record record) {
        try {
            if (out != null) {
                out.write(record.toBytes());
            }
        } catch (IOException fault) {
            giveUp(fault);
        }
    }

    private static void flush() {
        try {
            if (out != null) {
                out.flush();
            }
        } catch (IOException fault) {
            giveUp(fault);
        }
    }

    private static void giveUp(Exception fault) {
        out = null;
        System.err.println("fltool: the recording of this JVM stops here: " + fault);
    }

    private static int[] scratch() {
        if (scratch == null) {
            scratch = new int[Probes.CAPACITY / Integer.SIZE + 1];
        }
        return scratch;
    }
}
