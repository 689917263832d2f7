package till.four;

import static org.junit.Assert.assertEquals;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import till.Till;

@RunWith(Parameterized.class)
public class FourRowsTest {
    @Parameterized.Parameter
    public int number;

    @Parameterized.Parameters(name = "same label")
    public static Object[] rows() {
        return new Object[] {1, 0};
    }

    @Test
    public void isZero() {
        assertEquals(0, Till.add(number, 0));
    }
}
