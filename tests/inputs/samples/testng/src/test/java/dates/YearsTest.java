package dates;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import org.testng.IRetryAnalyzer;
import org.testng.ITestResult;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class YearsTest {
    private static int tries;

    public static class Once implements IRetryAnalyzer {
        @Override
        public boolean retry(ITestResult result) {
            return tries < 2;
        }
    }

    @DataProvider
    Object[][] years() {
        return new Object[][] {{1900, false}, {2000, true}, {2100, false}, {2023, false}};
    }

    @Test(dataProvider = "years")
    public void knowsLeapYears(int year, boolean expected) {
        assertEquals(Years.isLeap(year), expected);
    }

    @Test(retryAnalyzer = Once.class)
    public void flickers() {
        assertTrue(++tries > 1, "\u001b[31mtoo early\u001b[0m \uffff");
    }
}
