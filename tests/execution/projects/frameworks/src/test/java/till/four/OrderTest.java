package till.four;

import static org.junit.Assert.assertFalse;

import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class OrderTest {
    private static boolean polluted;

    @Test
    public void first() {
        polluted = true;
    }

    @Test
    public void second() {
        assertFalse(polluted);
    }
}
