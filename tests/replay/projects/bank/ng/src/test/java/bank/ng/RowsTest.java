package bank.ng;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNotEquals;

import bank.core.Fees;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class RowsTest {
    private int amount;

    @DataProvider
    public Object[][] amounts() {
        return new Object[][] {{2}, {1}, {3}};
    }

    @Test(dataProvider = "amounts")
    public void rows(int each) {
        assertNotEquals(Fees.withFee(each), 0);
    }

    @Test
    public void opens() {
        amount = 10;
    }

    @Test(dependsOnMethods = "opens")
    public void withdraws() {
        assertEquals(Fees.withFee(amount), 11);
    }
}
