package till.ng;

import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;
import till.Till;

public class NgSetUpTest {
    @BeforeClass
    public void jam() {
        Till.jam();
    }

    @Test
    public void neverRuns() {}
}
