package till.odd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import java.io.File;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;
import till.Till;
import till.four.FourTest;

/** Each of these is started by itself. */
class Cases {
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Halts {
        @Test
        void first() {
            assertEquals(0, Till.add(1, 2));
        }

        @Test
        void halts() {
            Runtime.getRuntime().halt(9);
        }
    }

    static class Exits {
        @Test
        void exits() {
            Till.quit();
        }
    }

    static class Hangs {
        @Test
        void hangs() throws Exception {
            // Neither a signal nor the end of its parent ends this JVM.
            Runtime.getRuntime().addShutdownHook(new Thread(Hangs::sleep));
            assertTrue(new File("hanging").createNewFile());
            sleep();
        }

        private static void sleep() {
            try {
                Thread.sleep(120_000);
            } catch (InterruptedException ended) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Execution(CONCURRENT)
    static class Parallel {
        private static final CyclicBarrier BOTH = new CyclicBarrier(2);

        @Test
        void passes() throws Exception {
            BOTH.await(60, TimeUnit.SECONDS);
            Till.add(1, 2);
        }

        @Test
        void fails() throws Exception {
            BOTH.await(60, TimeUnit.SECONDS);
            Till.jam();
        }
    }

    static class Green {
        @RepeatedTest(3)
        void adds() {
            Till.add(1, 2);
        }
    }

    /** As Surefire does for skipAfterFailureCount. */
    static class StopsEarly {
        public static void main(String[] unused) {
            RunNotifier notifier = new RunNotifier();
            notifier.pleaseStop();
            try {
                Request.aClass(FourTest.class).getRunner().run(notifier);
            } catch (StoppedByUserException expected) {
                System.out.println("stopped");
            }
        }
    }

    /** Announces many tests and keeps nothing of them, so any growth of the heap is the recorder's. */
    static class Many {
        public static void main(String[] count) {
            RunNotifier notifier = new RunNotifier();
            for (int number = 0; number < Integer.parseInt(count[0]); number++) {
                Description test = Description.createTestDescription(Many.class, "test" + number);
                notifier.fireTestStarted(test);
                Till.add(number, 1);
                notifier.fireTestFinished(test);
            }
            System.gc();
            System.out.println(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        }
    }
}
