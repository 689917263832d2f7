package shop.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class PricesTest {
    @Test
    void runsInItsModuleWithThePomsArgLine() {
        assertEquals("shop.core", Prices.class.getModule().getName());
        assertEquals("on", System.getProperty("shop.flag"));
        assertEquals(5, new Prices().net(5));
    }
}
