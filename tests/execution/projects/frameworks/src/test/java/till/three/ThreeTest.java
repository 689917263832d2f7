package till.three;

import junit.framework.TestCase;
import till.Till;

public class ThreeTest extends TestCase {
    @Override
    protected void setUp() {
        Till.prepare();
    }

    public void testAdds() {
        assertEquals(3, Till.add(1, 2));
    }

    public void testThrows() {
        Till.third(new int[0]);
    }
}
