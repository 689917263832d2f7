package bank.app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import bank.core.Fees;
import org.junit.jupiter.api.RepeatedTest;

class ManyTest {
    @RepeatedTest(60)
    void again() {
        assertEquals(2, Fees.withFee(1));
    }
}
