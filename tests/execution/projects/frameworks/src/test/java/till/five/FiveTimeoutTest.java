package till.five;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import till.Till;

@TestMethodOrder(MethodOrderer.MethodName.class)
class FiveTimeoutTest {
    @Test
    @Timeout(value = 500, unit = MILLISECONDS, threadMode = SEPARATE_THREAD)
    void hangs() {
        Till.spin();
    }

    @Test
    @Timeout(value = 60, threadMode = SEPARATE_THREAD)
    void runsBesideTheRunaway() throws Exception {
        Thread.sleep(100);
        Till.add(1, 2);
    }

    @AfterAll
    static void stop() {
        System.setProperty("till.stop", "true");
    }
}
