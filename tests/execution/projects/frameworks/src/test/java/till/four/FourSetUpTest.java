package till.four;

import org.junit.BeforeClass;
import org.junit.Test;
import till.Till;

public class FourSetUpTest {
    @BeforeClass
    public static void jam() {
        Till.jam();
    }

    @Test
    public void neverRuns() {}
}
