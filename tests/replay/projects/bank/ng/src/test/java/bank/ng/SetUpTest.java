package bank.ng;

import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

public class SetUpTest {
    @BeforeClass
    public void connect() {
        throw new IllegalStateException("not connected");
    }

    @Test
    public void neverRuns() {}
}
