package bank.oldng;

import static org.testng.Assert.assertTrue;

import bank.core.Fees;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class OwnRunnerTest {
    @DataProvider
    public Object[][] limits() {
        return new Object[][] {{200}, {1}, {300}};
    }

    @Test(dataProvider = "limits")
    public void staysBelow(int limit) {
        assertTrue(Fees.withFee(10) < limit);
    }
}
