package till.five;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import till.Till;

class FiveSetUpTest {
    @BeforeAll
    static void jam() {
        Till.jam();
    }

    @Test
    void neverRuns() {}
}
