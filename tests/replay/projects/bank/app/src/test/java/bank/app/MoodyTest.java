package bank.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import bank.core.Fees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** These tests do whatever a file outside the project tells them to. */
class MoodyTest {
    private static final Path MOOD = Path.of(System.getProperty("mood"));

    @Test
    void failsUnlessTold() throws Exception {
        String mood = Files.exists(MOOD) ? Files.readString(MOOD) : "";
        assumeFalse(mood.equals("skip"));
        if (mood.equals("exit")) {
            System.exit(3);
        } else if (mood.equals("hang")) {
            new ProcessBuilder("sh", "-c", "setsid sleep 600 & echo $! $PPID > \"$0\"", MOOD + ".pids").start();
            waitForEver();
        }
        assertEquals(mood.equals("pass") ? 0 : 2 + mood.length(), Fees.withFee(1));
    }

    @Test
    void passes() {}

    private static void waitForEver() throws InterruptedException {
        new CountDownLatch(1).await();
    }
}
