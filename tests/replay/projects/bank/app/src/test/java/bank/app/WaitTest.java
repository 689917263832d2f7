package bank.app;

import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Only an option of the build bounds the set-up. */
class WaitTest {
    @BeforeEach
    void waitForEver() throws InterruptedException {
        new CountDownLatch(1).await();
    }

    @Test
    void waits() {}
}
