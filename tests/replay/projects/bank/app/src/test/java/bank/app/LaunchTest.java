package bank.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bank.core.Fees;
import java.io.File;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

class LaunchTest {
    @RegisterExtension
    final BeforeEachCallback setting =
            test -> assertEquals("second", test.getConfigurationParameter("bank.teller").get());

    @Test
    void showsAPoint() {
        assertEquals("1.50", Fees.show(1.5));
    }

    @Test
    void hasTheBuildsLaunch() throws Exception {
        assertEquals("High Street", System.getProperty("branch"));
        assertEquals("EUR", System.getProperty("currency"));
        assertEquals("north", new ProcessBuilder().environment().get("BANK_REGION"));
        assertEquals("src", new File("").getAbsoluteFile().getName());
        assertTrue(LaunchTest.class.desiredAssertionStatus());
        String.class.getDeclaredField("value").setAccessible(true);
    }
}
