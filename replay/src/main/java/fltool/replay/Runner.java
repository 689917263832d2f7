package fltool.replay;

import fltool.replay.edits.PlainTests;
import fltool.replay.edits.SwitchedRun;
import fltool.replay.frameworks.Frameworks;
import fltool.replay.frameworks.WarmUp;
import fltool.replay.session.Channel;
import fltool.replay.session.Stacks;
import fltool.replay.session.Target;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Runs the tests that fltool asks for, on the main thread. The requests are:
 *
 * <ul>
 *   <li>{@code property NAME VALUE}, which sets one as a build tool does once the JVM has started
 *   <li>{@code warm-up}
 *   <li>{@code test NUMBER OWNER LABEL ID SUITE NAMESAKES}, which adds a test to the next run
 *   <li>{@code run}, or {@code run-isolated FOLDER...} to load the classes in those folders anew
 *   <li>{@code load FOLDER...}, which loads them anew for all the switched runs that follow
 *   <li>{@code run-switched REPORTS SETTING...}, whose {@code done} also says whether it was stopped and, if it reports,
 *       which sites it visited
 *   <li>{@code stack CLASS}, which is answered with {@code stuck FRAMES} even while a test runs
 * </ul>
 *
 * <p>A run answers {@code test} or {@code set-up} with the numbers of the tests that it is busy with, {@code result
 * NUMBER STATUS NANOSECONDS ID TRACE} for each test, and then {@code done SCOPES}. Or it ends early, with
 * {@code exit FRAMES} or {@code fatal TRACE}.
 */
public final class Runner {
    private static final long MILLISECONDS_FOR_SHUTDOWN_HOOKS = 2000;
    private static final String[] END = {"end"};

    private final BlockingQueue<String[]> requests = new LinkedBlockingQueue<>();
    private final List<Target> targets = new ArrayList<>();
    private final Thread main = Thread.currentThread();
    private Frameworks frameworks;
    private Isolation loaded;
    private PlainTests plainTests;

    private Runner() {}

    public static void main(String[] arguments) {
        Channel.send("started");
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(new Discarded()));
        System.setErr(new PrintStream(new Discarded()));
        try {
            new Runner().serve();
        } catch (Throwable fatal) {
            // The JUnit Platform lets an OutOfMemoryError through.
            Channel.send("fatal", Stacks.of(fatal));
        }
        System.exit(0);
    }

    private void serve() throws Exception {
        Thread listening = new Thread("fltool") {
            @Override
            public void run() {
                listen();
            }
        };
        listening.setDaemon(true);
        listening.start();
        Runtime.getRuntime().addShutdownHook(new Thread("fltool exit") {
            @Override
            public void run() {
                Channel.send("exit", Stacks.ofExitingThread());
            }
        });
        for (String[] request = requests.take(); request != END; request = requests.take()) {
            carryOut(request);
        }
        if (frameworks != null) {
            frameworks.close();
        }
    }

    private void carryOut(String[] words) throws Exception {
        switch (words[0]) {
            case "property":
                System.setProperty(words[1], words[2]);
                break;
            case "warm-up":
                WarmUp.run();
                break;
            case "test":
                int number = Integer.parseInt(words[1]);
                targets.add(new Target(number, words[2], words[3], words[4], words[5], Integer.parseInt(words[6])));
                break;
            case "run":
                runTargets();
                Channel.send("done", 0);
                break;
            case "run-isolated":
                try (Isolation isolation = Isolation.of(Arrays.asList(words).subList(1, words.length))) {
                    isolation.run(this::runTargets);
                }
                Channel.send("done", scopesRecorded());
                break;
            case "load":
                if (loaded != null) {
                    loaded.close();
                }
                loaded = Isolation.of(Arrays.asList(words).subList(1, words.length));
                plainTests = new PlainTests(loaded);
                break;
            case "run-switched":
                runSwitched(Boolean.parseBoolean(words[1]), Arrays.copyOfRange(words, 2, words.length));
                break;
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }

    private void runSwitched(boolean reports, String[] settings) {
        boolean wasStopped = SwitchedRun.run(settings, () -> loaded.run(this::runPlainlyIfPossible));
        targets.clear();
        Channel.send("done", 0, wasStopped, reports ? SwitchedRun.visited() : "");
    }

    private void runPlainlyIfPossible() {
        if (targets.size() != 1 || !plainTests.run(targets.get(0))) {
            runTargets();
        }
    }

    private void runTargets() {
        frameworks = frameworks == null ? new Frameworks() : frameworks;
        frameworks.run(targets);
        targets.clear();
    }

    /** By this count, the one recording of many runs is cut into its parts. */
    private static int scopesRecorded() throws ReflectiveOperationException {
        try {
            Field count = Class.forName("fltool.recorder.session.Session").getDeclaredField("scopeCount");
            count.setAccessible(true);
            return count.getInt(null);
        } catch (ClassNotFoundException notRecorded) {
            return 0;
        }
    }

    /** When the channel ends, fltool is done or has been killed, and not even a stuck test keeps this JVM alive. */
    private void listen() {
        for (String[] request = Channel.receive(); request != null; request = Channel.receive()) {
            if (request[0].equals("stack")) {
                Channel.send("stuck", Stacks.ofStuckThread(main, request[1]));
            } else {
                requests.add(request);
            }
        }
        requests.add(END);
        try {
            Thread.sleep(MILLISECONDS_FOR_SHUTDOWN_HOOKS);
        } catch (InterruptedException byATest) {
            // The JVM ends sooner.
        }
        Runtime.getRuntime().halt(0);
    }

    private static final class Discarded extends OutputStream {
        @Override
        public void write(int value) {}

        @Override
        public void write(byte[] bytes, int start, int length) {}
    }
}
