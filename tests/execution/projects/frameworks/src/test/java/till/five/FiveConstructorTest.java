package till.five;

import org.junit.jupiter.api.Test;
import till.Till;

class FiveConstructorTest {
    private final int price = Till.third(new int[0]);

    @Test
    void cannotBeBuilt() {}
}
