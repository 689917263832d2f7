package bank.legacy;

import static org.junit.Assert.assertEquals;

import bank.core.Fees;
import org.junit.Test;

public class OldTest {
    @Test
    public void addsTheFee() {
        assertEquals(11, Fees.withFee(10));
    }

    @Test
    public void hasTheBuildsOptions() {
        assertEquals("1,50", Fees.show(1.5));
    }
}
