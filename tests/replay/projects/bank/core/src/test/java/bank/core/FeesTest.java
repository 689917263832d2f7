package bank.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FeesTest {
    @Test
    void addsTheFee() {
        assertEquals(11, Fees.withFee(10));
    }

    @Test
    void runsAsAModule() {
        assertEquals("bank.core", Fees.class.getModule().getName());
    }
}
