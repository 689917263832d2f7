package till.ng;

import static org.testng.Assert.assertEquals;

import org.testng.IRetryAnalyzer;
import org.testng.ITestResult;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;
import till.Till;

public class NgTest {
    private int attempts;

    @BeforeClass
    public void open() {
        Till.open();
    }

    @BeforeMethod
    public void prepare() {
        Till.prepare();
    }

    @Test
    public void testAdds() {
        assertEquals(Till.add(1, 2), 3);
    }

    @Test
    public void testThrows() {
        Till.third(new int[0]);
    }

    @DataProvider
    public Object[][] rows() {
        return new Object[][] {{1}, {0}};
    }

    @Test(dataProvider = "rows")
    public void isZero(int number) {
        assertEquals(Till.add(number, 0), 0);
    }

    @Test(retryAnalyzer = Retry.class)
    public void passesWhenRetried() {
        assertEquals(++attempts, 2);
    }

    public static class Retry implements IRetryAnalyzer {
        private int tries;

        @Override
        public boolean retry(ITestResult result) {
            return ++tries < 3;
        }
    }
}
