package till.four;

import static org.junit.Assert.assertEquals;

import org.junit.Assume;
import org.junit.Before;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.JUnitCore;
import till.Till;

public class FourTest {
    @Before
    public void prepare() {
        Till.prepare();
    }

    @Test
    public void testAdds() {
        assertEquals(3, Till.add(1, 2));
    }

    @Test
    public void testThrows() {
        Till.third(new int[0]);
    }

    @Test
    public void assumes() {
        Assume.assumeTrue(false);
    }

    @Ignore
    @Test
    public void ignored() {}

    @Test(timeout = 60_000)
    public void runsTestsItself() {
        assertEquals(1, JUnitCore.runClasses(FailsOnPurpose.class).getFailureCount());
    }

    public static class FailsOnPurpose {
        @Test
        public void fails() {
            assertEquals(0, Till.inner());
        }
    }
}
